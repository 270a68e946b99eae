package filtersmith.cli.internal;

import filtersmith.cli.internal.files.Format;
import filtersmith.cli.internal.files.InputFile;
import filtersmith.cli.internal.files.OutputFile;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Opens one input and its output, and finds their formats. A failure names the file that it concerns. */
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
            try (InputFile in = input.equals(PIPE) ? InputFile.of(terminal.in()) : InputFile.open(input)) {
                Transfer.Source source = new Transfer.Source(inputName, in, inputFormat(in));
                return "Wrote " + outputName + ": " + Failure.about(outputName, () -> write(source));
            }
        });
    }

    /** Returns what the user should know about a run that succeeded. */
    List<String> notices() {
        return notices.stream()
                .map(notice -> "Note on " + inputName + ": " + notice)
                .toList();
    }

    private String write(Transfer.Source source) throws IOException {
        Format format = outputFormat(source.format());
        if (output.equals(PIPE) && terminal.outIsScreen()) {
            throw Failure.usage("It is a terminal, which cannot show " + format + ". Add a pipe, or name a file.");
        }
        try (OutputFile out = output.equals(PIPE) ? OutputFile.of(terminal.out()) : OutputFile.open(output)) {
            String written = new Transfer(
                            source, new Transfer.Target(outputName, out, format), pipeline, options, notices::add)
                    .run();
            // Windows cannot replace a file that is still open, and the input may be the output.
            source.file().close();
            out.commit();
            return written;
        }
    }

    /** Raw samples can look like any short signature, so there the name and the options come before the content. */
    private Format inputFormat(InputFile in) throws IOException {
        Optional<Format> content = Format.ofContent(in.stream());
        boolean isRaw = Format.ofName(input).map(Format.RAW::equals).orElse(options.size != null);
        if (isRaw && !content.equals(Optional.of(Format.Y4M))) {
            return Format.RAW;
        }
        if (options.size != null) {
            notices.add("--size is not used. It describes raw video, and resizes nothing.");
        }
        return content.orElseThrow(() -> new Failure("This is not a PNG, JPEG, TIFF, BMP, Netpbm or Y4M file."
                + " For raw video, give --size and --pixel-format. Pipe other video in from ffmpeg -f yuv4mpegpipe."));
    }

    private Format outputFormat(Format from) {
        Optional<Format> named = Format.ofName(output);
        if (options.format != null && named.isPresent() && named.get() != options.format) {
            throw Failure.usage(
                    "The name says " + named.get() + ", but --format says " + options.format + ". Leave --format out.");
        }
        return Optional.ofNullable(options.format)
                .or(() -> output.equals(PIPE)
                        ? Optional.of(from.isNetpbm() && from != Format.PAM ? Format.PNM : from)
                        : named)
                .orElseThrow(
                        () -> Failure.usage(
                                "The name does not say which format to write."
                                        + " End it in .png, .jpg, .tif, .bmp, .pgm, .ppm, .y4m or .yuv, give --format, or name an existing folder."));
    }
}
