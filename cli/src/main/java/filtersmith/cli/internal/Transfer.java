package filtersmith.cli.internal;

import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.ConvertAdvice;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.PageWriter;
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
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
            PageTransfer pages = new PageTransfer(further, target, pipeline, timelines, options, streaming, notices);
            String written = copyPages(reading(() -> pages.chosenOf(reader)), reader);
            reader.notes().forEach(notices);
            return written;
        }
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

    private String copyPages(Outgoing.Results pages, Closeable reader) throws IOException {
        if (target.format.isVideo()) {
            try (VideoWriter writer = video().writer()) {
                String written = copy(pages, frame -> writer.write(frame.page()));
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
                if (page.samples().isPresent()) {
                    writer.write(page.samples().get());
                } else {
                    writer.write(page.page());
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

    private String copy(Outgoing.Results pages, Sink sink) throws IOException {
        String last = "";
        for (long count = 0; ; count++) {
            Optional<Outgoing> next = reading(pages::next);
            if (next.isEmpty() && count == 0) {
                throw new Failure("The input has no frame to write.");
            }
            if (next.isEmpty()) {
                return target.format.isVideo() || count == 1 ? last : count + " pages";
            }
            try (Page filtered = next.get().page()) {
                write(options.strip ? next.get().stripped() : next.get(), sink);
                last = filtered.toString();
            }
        }
    }

    /** Adds the advice that depends on the page. */
    private void write(Outgoing outgoing, Sink sink) throws IOException {
        Page page = outgoing.page();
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
}
