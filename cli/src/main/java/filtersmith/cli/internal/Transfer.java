package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.ConvertAdvice;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.steps.RasterSteps;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.PageWriter;
import filtersmith.io.Raster;
import filtersmith.io.Streaming;
import filtersmith.io.VideoLayout;
import filtersmith.io.VideoOptions;
import filtersmith.io.VideoReader;
import filtersmith.io.VideoWriter;
import filtersmith.io.WriteOptions;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves the pixels of one input through the steps into one output, a page or a frame at a time. */
record Transfer(
        Source source,
        FurtherInputs further,
        Target target,
        Pipeline pipeline,
        Timelines timelines,
        FileOptions options,
        Streaming streaming,
        Consumer<String> notices) {
    /** An input, which is a regular file or else a stream. Failures that carry no other name are the output's. */
    record Source(String name, @Nullable Path file, InputStream stream, FileFormat format) {
        PageReader pages() throws IOException {
            return file == null ? PageReader.open(stream) : PageReader.open(file);
        }

        VideoReader video(FileOptions options) throws IOException {
            VideoOptions described = format == FileFormat.RAW
                    ? options.video.optionsOfRaw(VideoLayout.ofName(Path.of(name)))
                    : options.video.options();
            return file == null ? VideoReader.open(stream, described) : VideoReader.open(file, described);
        }
    }

    record Target(@Nullable Path file, OutputStream stream, FileFormat format, Replacement replacement) {}

    /** Gives filtered pages. */
    interface Pages {
        Optional<Page> next() throws IOException;
    }

    /** A filtered page, which has no pixels if its samples are still to be computed. */
    private record Outgoing(Page page, Optional<Raster> samples) {
        Outgoing(Page page) {
            this(page, Optional.empty());
        }

        Outgoing stripped() {
            Metadata rest = page.metadata().stripped();
            return new Outgoing(page.with(rest), samples.map(raster -> raster.with(rest)));
        }
    }

    private interface Results {
        Optional<Outgoing> next() throws IOException;
    }

    private interface Sink {
        void write(Outgoing page) throws IOException;
    }

    /** Returns what was written, in words. */
    String run() throws IOException {
        if (source.format.isVideo()) {
            try (VideoReader reader = reading(() -> source.video(options))) {
                if (target.format.isVideo()) {
                    return copyFrames(reader);
                }
                Pages frames = video().pages(reader);
                return copyPages(() -> frames.next().map(Outgoing::new), reader);
            }
        }
        try (PageReader reader = reading(source::pages)) {
            boolean holdsAll =
                    target.format.holdsSeveral() || (reader.isAnimation() && target.format == FileFormat.PNG);
            boolean asStill = reader.isAnimation() && options.page == null && !holdsAll;
            Iterator<Integer> chosen = reading(
                    () -> choosePages(asStill ? 1 : reader.count(), holdsAll).iterator());
            if (options.page != null) {
                int earlier = options.page - 1;
                Failure.during(
                        source.name,
                        () -> timelines.catchUp(
                                reader,
                                earlier,
                                pipeline.device(),
                                (page, index) -> filtered(page, index).close()));
            }
            String written = copyPages(
                    () -> {
                        if (!chosen.hasNext()) {
                            if (options.page == null && !asStill) {
                                further.checkEnded();
                            }
                            return Optional.empty();
                        }
                        int index = chosen.next();
                        return Optional.of(
                                asStill
                                        ? new Outgoing(filtered(reader.readStill(pipeline.device()), index))
                                        : filtered(reader.raster(index), index));
                    },
                    reader);
            reader.notes().forEach(notices);
            return written;
        }
    }

    private Outgoing filtered(Raster stored, int index) throws IOException {
        // A single picture has no timing to lose.
        Raster page =
                options.page == null ? stored : stored.with(stored.metadata().withAnimation(null));
        Device device = pipeline.device();
        RasterSteps steps = new RasterSteps(pipeline, streaming);
        List<Raster> all = further.beside(page, index);
        if (!steps.suit(all, target.format)) {
            return new Outgoing(filtered(page.read(device), index));
        }
        Raster result = steps.apply(all, notices);
        return target.format.streams()
                ? new Outgoing(result.outline(device), Optional.of(result))
                : new Outgoing(result.read(device));
    }

    private Page filtered(Page page, int index) throws IOException {
        return timelines.next(page, index, () -> pipeline.apply(page, further.pagesFor(index), notices));
    }

    private VideoTransfer video() {
        return new VideoTransfer(source, further, target, pipeline, timelines, options, notices);
    }

    private String copyFrames(VideoReader reader) throws IOException {
        try (VideoWriter writer = video().writer()) {
            long frames = video().copy(reader, writer);
            release(reader);
            writer.commit().forEach(notices);
            return frames(frames) + " of " + writer;
        }
    }

    private String copyPages(Results pages, Closeable reader) throws IOException {
        if (target.format.isVideo()) {
            try (VideoWriter writer = video().writer()) {
                String written = copy(pages, frame -> writer.write(frame.page));
                video().noteFrames(writer);
                release(reader);
                writer.commit().forEach(notices);
                return frames(writer.count()) + " from " + written;
            }
        }
        WriteOptions settings = options.writing(target.format);
        try (PageWriter writer = target.file == null
                ? PageWriter.create(target.stream, settings)
                : PageWriter.create(target.file, settings)) {
            String written = copy(pages, page -> {
                if (page.samples.isPresent()) {
                    writer.write(page.samples.get());
                } else {
                    writer.write(page.page);
                }
                target.replacement.check(writer.losses());
            });
            target.replacement.check(writer.finish());
            release(reader);
            writer.commit().forEach(notices);
            return written;
        }
    }

    /** Windows cannot replace a file that is still open, and the input may be the output. */
    private void release(Closeable reader) throws IOException {
        reader.close();
        source.stream.close();
    }

    private String copy(Results pages, Sink sink) throws IOException {
        String last = "";
        for (long count = 0; ; count++) {
            Optional<Outgoing> next = reading(pages::next);
            if (next.isEmpty() && count == 0) {
                throw new Failure("The input has no frame to write.");
            }
            if (next.isEmpty()) {
                return target.format.isVideo() || count == 1 ? last : count + " pages";
            }
            try (Page filtered = next.get().page) {
                write(options.strip ? next.get().stripped() : next.get(), sink);
                last = filtered.toString();
            }
        }
    }

    /** Adds the advice that depends on the page. */
    private void write(Outgoing outgoing, Sink sink) throws IOException {
        Page page = outgoing.page;
        try {
            sink.write(outgoing);
        } catch (ImageFileException refusal) {
            List<PixelType> types = target.format.types();
            String step = switch (refusal.reason()) {
                case PIXEL_TYPE -> ConvertAdvice.forPage(page, types.get(types.size() - 1));
                case GRAY_LEVELS ->
                    "threshold:level="
                            + page.metadata().white().orElse(page.image().type().opaque()) / 2;
                default -> throw refusal;
            };
            throw new Failure(refusal.getMessage() + " Or add a last step such as " + step + ".");
        }
    }

    private static String frames(long count) {
        return count + (count == 1 ? " frame" : " frames");
    }

    private <T> T reading(Failure.Work<T> work) {
        return Failure.about(source.name, work);
    }

    private IntStream choosePages(int count, boolean holdsAll) {
        Integer page = options.page;
        if (page != null && page > count) {
            throw new Failure("It has no page " + page + ". The last is " + count + ".");
        }
        if (page == null && count > 1 && !holdsAll) {
            throw new Failure("It has " + count + " pages, but " + target.format
                    + " holds one. Write a .tif file, or give --page.");
        }
        target.replacement.checkPages(page == null ? count : 1, count);
        return page == null ? IntStream.range(0, count) : IntStream.of(page - 1);
    }
}
