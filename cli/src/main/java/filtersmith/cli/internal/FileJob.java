package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.io.FileFormat;
import filtersmith.io.PageReader;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Opens the inputs of one output, and that, and finds their formats. A failure names the file that it concerns. */
final class FileJob {
    static final Path PIPE = Path.of("-");

    private final Path input;
    private final List<Path> further;
    private final Path output;
    private final String inputName;
    private final String outputName;
    private final Pipeline pipeline;
    private final FileOptions options;
    private final Terminal terminal;
    private final Set<String> notices = new LinkedHashSet<>();

    FileJob(Path input, List<Path> further, Path output, Pipeline pipeline, FileOptions options, Terminal terminal) {
        this.input = input;
        this.further = further;
        this.output = output;
        this.inputName = nameOf(input);
        this.outputName = output.equals(PIPE) ? "standard output" : output.toString();
        this.pipeline = pipeline;
        this.options = options;
        this.terminal = terminal;
    }

    /** Returns a line that says what was written. */
    String run() {
        return Failure.about(inputName, () -> {
            try (BufferedInputStream in = open(input);
                    FurtherInputs others = new FurtherInputs(options, pipeline.device())) {
                Transfer.Source source = source(input, in);
                further.forEach(path -> Failure.during(nameOf(path), () -> add(path, others)));
                return "Wrote " + outputName + ": " + Failure.about(outputName, () -> write(source, others));
            }
        });
    }

    private void add(Path path, FurtherInputs others) throws IOException {
        if (Files.isDirectory(path) && !path.equals(PIPE)) {
            throw Failure.usage("It is a folder, so the first input must be one too.");
        }
        if (Replacement.of(path, output).destroysInput()) {
            throw new Failure("It is also the output, which takes only the first input's metadata and pages."
                    + " Nothing was changed. Write to another name.");
        }
        BufferedInputStream in = open(path);
        try {
            others.add(source(path, in));
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    private Transfer.Source source(Path path, BufferedInputStream in) throws IOException {
        Path file = !path.equals(PIPE) && Files.isRegularFile(path) ? path : null;
        return new Transfer.Source(nameOf(path), file, in, inputFormat(path, in));
    }

    private static String nameOf(Path input) {
        return input.equals(PIPE) ? "standard input" : input.toString();
    }

    /** Returns what the user should know about a run that succeeded. */
    List<String> notices() {
        return List.copyOf(notices);
    }

    String inputName() {
        return inputName;
    }

    private String write(Transfer.Source source, FurtherInputs others) throws IOException {
        FileFormat format = outputFormat(source.format());
        if (output.equals(PIPE) && terminal.outIsScreen()) {
            throw Failure.usage("It is a terminal, which cannot show " + format + ". Add a pipe, or name a file.");
        }
        Replacement replacement = Replacement.of(input, output);
        replacement.checkVideo(source.format(), format, options.page != null);
        Transfer.Target target = new Transfer.Target(
                outputName, output.equals(PIPE) ? null : output, terminal.out(), format, replacement);
        return new Transfer(source, others, target, pipeline, options, notices::add).run();
    }

    private BufferedInputStream open(Path file) throws IOException {
        if (file.equals(PIPE)) {
            return new BufferedInputStream(terminal.in());
        }
        file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
        // Files.newInputStream seeks, which a named pipe refuses. A File loses a name that the locale cannot decode.
        return new BufferedInputStream(
                Files.isRegularFile(file) ? Files.newInputStream(file) : new FileInputStream(file.toFile()));
    }

    /** Raw samples can look like any short signature, so there the name and the options come before the content. */
    private FileFormat inputFormat(Path path, BufferedInputStream in) throws IOException {
        Optional<FileFormat> content = FileFormat.ofContent(in);
        boolean isRaw = FileFormat.ofName(path).map(FileFormat.RAW::equals).orElse(options.video.size != null);
        if (isRaw && !content.equals(Optional.of(FileFormat.Y4M))) {
            return FileFormat.RAW;
        }
        if (options.video.size != null && further.isEmpty()) {
            notices.add("--size is not used. It describes raw video, and resizes nothing.");
        }
        return content.isPresent() ? content.get() : stillFormat(in);
    }

    /** Lets the library say what it makes of content that has no known signature. */
    private static FileFormat stillFormat(InputStream in) throws IOException {
        try (PageReader reader = PageReader.open(in)) {
            return reader.format();
        }
    }

    /** Steps may turn gray into colour, and GIF and WebP are only read. */
    private static FileFormat pipedAs(FileFormat from) {
        return switch (from) {
            case PBM, PGM, PPM -> FileFormat.PNM;
            case GIF, WEBP -> FileFormat.PNG;
            default -> from;
        };
    }

    private FileFormat outputFormat(FileFormat from) {
        Optional<FileFormat> named = FileFormat.ofName(output);
        if (options.format != null && named.isPresent() && named.get() != options.format) {
            throw Failure.usage(
                    "The name says " + named.get() + ", but --format says " + options.format + ". Leave --format out.");
        }
        return Optional.ofNullable(options.format)
                .or(() -> output.equals(PIPE) ? Optional.of(pipedAs(from)) : named)
                .orElseThrow(
                        () -> Failure.usage(
                                "The name does not say which format to write."
                                        + " End it in .png, .jpg, .tif, .bmp, .pgm, .ppm, .y4m or .yuv, give --format, or name an existing folder."));
    }
}
