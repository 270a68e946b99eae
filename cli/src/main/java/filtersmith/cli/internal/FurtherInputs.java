package filtersmith.cli.internal;

import static java.util.Objects.requireNonNull;

import filtersmith.Device;
import filtersmith.cli.internal.VideoArguments.Planes;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.Raster;
import filtersmith.io.VideoReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inputs after the first. One that has a single page goes with every page or frame of the first. Any other needs as
 * many, and they are taken in step.
 */
final class FurtherInputs implements Closeable {
    private final List<OneInput> all = new ArrayList<>();
    private final FileOptions options;
    private final Planes planes;
    private final Device device;

    FurtherInputs(FileOptions options, Planes planes, Device device) {
        this.planes = planes;
        this.options = options;
        this.device = device;
    }

    /** Takes an input that has just been opened. */
    void add(Transfer.Source source) throws IOException {
        OneInput input = new OneInput(source);
        all.add(input);
        input.open();
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    /** Returns what goes with a page, counted from 0, until the next call. The numbers may not fall. */
    List<Page> pagesFor(long index) {
        return pagesFor(index, 0);
    }

    /** Does the same for one plane of a frame. An input that has just one gives it for all. */
    List<Page> pagesFor(long index, int plane) {
        return all.stream()
                .map(input -> Failure.about(input.source.name(), () -> input.planes(index)))
                .map(pages -> pages.get(Math.min(plane, pages.size() - 1)))
                .toList();
    }

    /** Returns the first input's page, and the same as {@link #pagesFor} with their samples left in the files. */
    List<Raster> beside(Raster first, long index) {
        return Stream.concat(
                        Stream.of(first),
                        all.stream().map(input -> Failure.about(input.source.name(), () -> input.raster(index))))
                .toList();
    }

    /** Refuses an input of which only a part was used, once the first has ended. */
    void checkEnded() {
        all.forEach(input -> Failure.during(input.source.name(), () -> {
            if (input.hasMore()) {
                throw uneven("more pages or frames than the first input, which has " + input.taken);
            }
        }));
    }

    private static Failure uneven(String has) {
        return new Failure("It has " + has + ". Give as many, or one for all.");
    }

    @Override
    public void close() throws IOException {
        for (OneInput input : all) {
            input.close();
        }
    }

    private final class OneInput implements Closeable {
        private final Transfer.Source source;
        private @Nullable PageReader pages;
        private @Nullable VideoReader frames;
        private List<Page> current = List.of();
        private @Nullable Raster stored;
        private long taken;

        OneInput(Transfer.Source source) {
            this.source = source;
        }

        void open() throws IOException {
            if (source.format().isVideo()) {
                frames = source.video(options);
            } else {
                pages = source.pages();
            }
        }

        boolean hasMore() throws IOException {
            return pages != null
                    ? taken < pages.count()
                    : requireNonNull(frames).hasNext();
        }

        Raster raster(long index) throws IOException {
            moveTo(index);
            return stored != null ? stored : Raster.of(current.get(0));
        }

        List<Page> planes(long index) throws IOException {
            moveTo(index);
            if (stored != null && current.isEmpty()) {
                current = List.of(stored.read(device));
            }
            return current;
        }

        private void moveTo(long index) throws IOException {
            while (taken <= index && (taken != 1 || hasMore())) {
                if (!hasMore()) {
                    throw uneven("only " + taken + " pages or frames, and the first input has more");
                }
                closePage();
                if (pages != null) {
                    taken = Math.min(index, pages.count() - 1);
                    current = List.of();
                    stored = pages.raster((int) taken);
                } else {
                    current = planes.next(requireNonNull(frames), device);
                }
                taken++;
            }
        }

        private void closePage() {
            current.forEach(Page::close);
        }

        @Override
        public void close() throws IOException {
            closePage();
            Closeable reader = pages != null ? pages : frames;
            if (reader != null) {
                reader.close();
            }
        }
    }
}
