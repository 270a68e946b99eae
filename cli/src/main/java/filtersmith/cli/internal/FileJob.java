package filtersmith.cli.internal;

import filtersmith.cli.internal.files.Format;
import filtersmith.cli.internal.files.OutputFile;
import filtersmith.cli.internal.files.Picture;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.stills.Page;
import filtersmith.cli.internal.stills.PageReader;
import filtersmith.cli.internal.stills.PageWriter;
import filtersmith.cli.internal.video.Frame;
import filtersmith.cli.internal.video.FrameReader;
import filtersmith.cli.internal.video.FrameWriter;
import filtersmith.cli.internal.video.RawReader;
import filtersmith.cli.internal.video.RawWriter;
import filtersmith.cli.internal.video.Y4mReader;
import filtersmith.cli.internal.video.Y4mWriter;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Takes one file through the steps, a page or a frame at a time. A failure names the file that it concerns. */
final class FileJob {
    static final Path PIPE = Path.of("-");

    private final Path input;
    private final Path output;
    private final String inputName;
    private final String outputName;
    private final Pipeline pipeline;
    private final FileOptions options;
    private final Terminal terminal;
    private final Set<String> notices = new LinkedHashSet<>();

    private interface Writing {
        String to(Path draft) throws IOException;
    }

    FileJob(Path input, Path output, Pipeline pipeline, FileOptions options, Terminal terminal) {
        this.input = input;
        this.output = output;
        this.inputName = input.equals(PIPE) ? "standard input" : input.toString();
        this.outputName = output.equals(PIPE) ? "standard output" : output.toString();
        this.pipeline = pipeline;
        this.options = options;
        this.terminal = terminal;
    }

    /** Returns a line that says what was written. */
    String run() {
        return Failure.about(inputName, () -> {
            try (BufferedInputStream in = new BufferedInputStream(openInput())) {
                Format from = isRaw() ? Format.RAW : Format.ofContent(in);
                Format to = Failure.about(outputName, () -> outputFormat(from));
                return "Wrote " + outputName + ": " + (from.isVideo() ? video(in, from, to) : still(in, from, to));
            }
        });
    }

    /** Returns what the user should know about a run that succeeded. */
    List<String> notices() {
        return notices.stream()
                .map(notice -> "Note on " + inputName + ": " + notice)
                .toList();
    }

    private InputStream openInput() throws IOException {
        if (input.equals(PIPE)) {
            return terminal.in();
        }
        input.getFileSystem().provider().checkAccess(input, AccessMode.READ);
        // Files.newInputStream seeks, which a named pipe refuses.
        return new FileInputStream(input.toFile());
    }

    private boolean isRaw() {
        return Format.ofName(input).map(format -> format == Format.RAW).orElse(options.size != null);
    }

    private Format outputFormat(Format from) {
        if (output.equals(PIPE) && !from.isVideo()) {
            throw Failure.usage("Only video goes into a pipe. Name an image file.");
        }
        Format to = Optional.ofNullable(options.format)
                .or(() -> output.equals(PIPE) ? Optional.of(from) : Format.ofName(output))
                .orElseThrow(() -> Failure.usage("The name does not say which format to write."
                        + " End it in .png, .jpg, .tif, .bmp, .pgm, .ppm, .y4m or .yuv, or give --format."));
        if (to.isVideo() != from.isVideo()) {
            throw Failure.usage(
                    from.isVideo()
                            ? "The input is video, so the output must be .y4m or .yuv. ffmpeg can make images of its frames."
                            : "The input is a still image, so the output cannot be video.");
        }
        return to;
    }

    private String still(BufferedInputStream in, Format from, Format to) throws IOException {
        if (input.equals(PIPE)) {
            throw new Failure("Only video comes from a pipe, but this is " + from + ". Name the file.");
        }
        return write(draft -> {
            try (PageReader reader = Failure.about(inputName, () -> PageReader.open(from, input, in, notices::add));
                    PageWriter writer = PageWriter.open(to, draft, options.quality, notices::add)) {
                int[] pages = Failure.about(inputName, () -> pages(reader.count(), to));
                String last = "";
                for (int index : pages) {
                    Page filtered = Failure.about(inputName, () -> {
                        Page page = reader.read(index);
                        return page.with(pipeline.apply(page.picture()));
                    });
                    Picture fitted = to.fit(filtered.picture());
                    writer.write(filtered.with(fitted));
                    last = fitted.toString();
                }
                return pages.length == 1 ? last : pages.length + " pages";
            }
        });
    }

    private int[] pages(int count, Format to) {
        Integer page = options.page;
        if (page != null && page > count) {
            throw new Failure("It has no page " + page + ". The last is " + count + ".");
        }
        if (page == null && count > 1 && to != Format.TIFF) {
            throw new Failure(
                    "It has " + count + " pages, but " + to + " holds one. Write a .tif file, or give --page.");
        }
        return page == null ? IntStream.range(0, count).toArray() : new int[] {page - 1};
    }

    private String video(BufferedInputStream in, Format from, Format to) throws IOException {
        FrameReader reader = from == Format.Y4M ? new Y4mReader(in) : rawReader(in);
        if (from != to) {
            notices.add(
                    to == Format.RAW
                            ? "Raw video does not keep the frame rate, aspect ratio or colour range."
                            : "Raw video has no frame rate, so the header says 25 frames a second.");
        }
        if (output.equals(PIPE)) {
            return Failure.about(outputName, () -> copyFrames(reader, to, terminal.out()));
        }
        return write(draft -> {
            // Windows cannot replace a file that is still open, and the input may be the output.
            try (in;
                    OutputStream out = Files.newOutputStream(draft)) {
                return copyFrames(reader, to, out);
            }
        });
    }

    private RawReader rawReader(BufferedInputStream in) throws IOException {
        RawReader reader = new RawReader(in, options.rawSize(), options.rawLayout());
        if (!input.equals(PIPE) && Files.isRegularFile(input)) {
            reader.checkLength(Files.size(input));
        }
        return reader;
    }

    private String copyFrames(FrameReader reader, Format to, OutputStream stream) throws IOException {
        OutputStream out = new BufferedOutputStream(stream);
        FrameWriter writer = to == Format.Y4M
                ? new Y4mWriter(out, reader, notices::add)
                : new RawWriter(out, reader.shape(), options.rawLayout());
        for (long frames = 0; ; frames++) {
            Optional<Frame> frame =
                    Failure.about(inputName, () -> reader.next().map(next -> next.map(pipeline::apply)));
            if (frame.isPresent()) {
                writer.write(frame.get());
            }
            out.flush();
            if (frame.isEmpty()) {
                return frames + (frames == 1 ? " frame of " : " frames of ") + reader.shape();
            }
        }
    }

    private String write(Writing writing) {
        return Failure.about(outputName, () -> {
            try (OutputFile file = OutputFile.open(output)) {
                String written = writing.to(file.draft());
                file.commit();
                return written;
            }
        });
    }
}
