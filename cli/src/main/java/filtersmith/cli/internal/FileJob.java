package filtersmith.cli.internal;

import filtersmith.cli.internal.VideoArguments.Planes;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.io.FileFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes the inputs of one output to that, and finds its format. A failure names the file that it concerns. */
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
    private final Set<String> notices = Collections.synchronizedSet(new LinkedHashSet<>());

    FileJob(Path input, List<Path> further, Path output, Pipeline pipeline, FileOptions options, Terminal terminal) {
        this.input = input;
        this.further = further;
        this.output = output;
        this.inputName = OpenInputs.nameOf(input);
        this.outputName = output.equals(PIPE) ? "standard output" : output.toString();
        this.pipeline = pipeline;
        this.options = options;
        this.terminal = terminal;
    }

    /** Returns a line that says what was written. */
    String run() {
        return Failure.about(inputName, () -> {
            try (OpenInputs inputs = new OpenInputs(options, Planes.RGB, terminal, pipeline.device(), notices::add)) {
                further.forEach(path -> Failure.during(OpenInputs.nameOf(path), () -> checkFurther(path)));
                Transfer.Source source = inputs.open(input, further);
                return "Wrote " + outputName + ": " + Failure.about(outputName, () -> write(source, inputs.further()));
            }
        });
    }

    private void checkFurther(Path path) throws IOException {
        if (Replacement.of(path, output).destroysInput()) {
            throw new Failure("It is also the output, which takes only the first input's metadata and pages."
                    + " Nothing was changed. Write to another name.");
        }
    }

    /** Returns what the user should know about a run that succeeded. */
    List<String> notices() {
        return List.copyOf(notices);
    }

    private String write(Transfer.Source source, FurtherInputs others) throws IOException {
        FileFormat format = outputFormat(source.format());
        if (output.equals(PIPE) && terminal.outIsScreen()) {
            throw Failure.usage("It is a terminal, which cannot show " + format + ". Add a pipe, or name a file.");
        }
        Replacement replacement = Replacement.of(input, output);
        replacement.checkVideo(source.format(), format, options.page != null);
        Transfer.Target target =
                new Transfer.Target(output.equals(PIPE) ? null : output, terminal.out(), format, replacement);
        try (Timelines timelines = new Timelines(pipeline, notices::add);
                PassBar bar = new PassBar(terminal)) {
            return new Transfer(
                            source,
                            others,
                            target,
                            pipeline,
                            timelines,
                            options,
                            options.streaming(pipeline.device(), bar),
                            notices::add)
                    .run();
        }
    }

    /** Steps may turn gray into colour, GIF and WebP are only read, and Zarr is a folder. */
    private static FileFormat pipedAs(FileFormat from) {
        return switch (from) {
            case PBM, PGM, PPM -> FileFormat.PNM;
            case GIF, WEBP -> FileFormat.PNG;
            case ZARR -> FileFormat.TIFF;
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
                .or(() -> Optional.of(FileFormat.ZARR).filter(store -> FileFormat.isZarr(output)))
                .orElseThrow(
                        () -> Failure.usage(
                                "The name does not say which format to write."
                                        + " End it in .png, .jpg, .tif, .zarr, .bmp, .pgm, .ppm, .y4m or .yuv, give --format, or name an existing folder."));
    }
}
