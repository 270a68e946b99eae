package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.cli.internal.measure.TableKind;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.steps.Steps;
import filtersmith.io.CsvTable;
import filtersmith.io.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "measure",
        description = "Print a CSV table of an image, a video or a folder, after any steps.",
        customSynopsis = "filtersmith measure [OPTION...] -i IN [-i IN...] [-o TABLE] [STEP...]",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  filtersmith measure -i photo.jpg --percentiles 1/50/99",
            "  filtersmith measure -i cells.tif --objects --outlines look.png",
            "      gaussian:sigma=2 threshold:level=otsu fillholes label",
            "  filtersmith measure -i cells.tif -i labels.tif --objects",
            "  filtersmith measure -i scans -o scans.csv --histogram gray",
            "  filtersmith measure -i coded.y4m -i original.y4m --planes luma",
            "  filtersmith measure -i photo.jpg gray Bright.java:level=200"
        })
final class MeasureCommand implements Callable<Integer> {
    @Mixin
    MeasureOptions what = new MeasureOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "TABLE",
            description = "A file for the table. Default: standard output.")
    Path output = FileJob.PIPE;

    @Mixin
    RunOptions run = new RunOptions();

    private final Terminal terminal;

    MeasureCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        run.files.check();
        Failure.during(output, this::checkOutput);
        MeasureSteps steps = MeasureSteps.of(run, new Steps(terminal.err()));
        try (Device device = run.deviceChoice.open()) {
            Pipeline pipeline = run.pipeline(steps.filtering(), device);
            TableKind tableKind = what.choose(steps.kernel(), steps.spare(), pipeline);
            List<String> columns = Stream.of(
                            run.takesFolder() ? List.of("file") : List.<String>of(),
                            List.of("page"),
                            tableKind.columns())
                    .flatMap(List::stream)
                    .toList();
            try (CsvTable table = new CsvTable(columns)) {
                MeasureJob job = new MeasureJob(pipeline, tableKind, run.files, terminal, table::add);
                boolean allDone = run.takesFolder() ? measureFolder(job, table) : measureFile(job);
                write(table, allDone);
                RunOptions.report(pipeline, terminal.err());
                return allDone ? 0 : Failure.FAILED;
            }
        }
    }

    /** The table is written last, so what would stop that is looked for first. */
    private void checkOutput() throws IOException {
        if (output.equals(FileJob.PIPE)) {
            return;
        }
        if (Files.isDirectory(output) || FileFormat.ofName(output).isPresent()) {
            throw Failure.usage(
                    "The output of measure is one table. Name a .csv file. For a picture of the objects, give --outlines.");
        }
        if (!Files.isDirectory(output.resolveSibling(""))) {
            throw new Failure("Its folder does not exist. Create that first.");
        }
        for (Path input : run.inputs) {
            Replacement.of(input, output).check(List.of("A table would take its place."));
        }
    }

    private boolean measureFile(MeasureJob job) {
        Path input = run.inputs.get(0);
        if (FileJob.PIPE.equals(what.outlines)) {
            throw Failure.usage("The outlines need a file. Name one, such as look.png.");
        }
        job.run(input, run.further(), Map.of(), what.outlines)
                .forEach(notice -> terminal.err().println(Terminal.note(OpenInputs.nameOf(input), notice)));
        return true;
    }

    private boolean measureFolder(MeasureJob job, CsvTable table) {
        run.further().forEach(other -> Failure.during(other, () -> FolderFiles.checkFurther(other)));
        FolderFiles folder = FolderFiles.of(run.inputs.get(0));
        Optional<FolderTargets> pictures =
                Optional.ofNullable(what.outlines).map(target -> outlineTargets(folder, target));
        return folder.forEach(
                run.further(),
                terminal,
                (file, further) -> {
                    Optional<Path> picture = pictures.map(targets -> targets.claim(file));
                    List<String> notes = Failure.about(file, () -> {
                        try {
                            List<String> said =
                                    job.run(file, further, Map.of("file", nameOf(file)), picture.orElse(null));
                            table.keep();
                            return said;
                        } finally {
                            table.revert();
                        }
                    });
                    picture.ifPresent(written -> pictures.orElseThrow().wrote(written));
                    return notes;
                },
                files -> "Measured " + files);
    }

    /** A URI has the bytes of a name even if the locale cannot decode them, and reads them as UTF-8. */
    private static String nameOf(Path file) {
        String plain = String.valueOf(file.getFileName());
        return plain.matches("(?s).*[?\\uFFFD].*") ? file.toUri().getPath().replaceFirst("(?s).*/", "") : plain;
    }

    /** PNG opens anywhere, but holds no stack. */
    private FolderTargets outlineTargets(FolderFiles folder, Path target) {
        run.further().forEach(other -> Failure.during(other, () -> FolderJob.checkFurther(other, target)));
        FolderJob.checkOutput(target);
        FolderJob.create(target);
        boolean mayHaveStacks = folder.files().stream()
                .flatMap(file -> FileFormat.ofName(file).stream())
                .anyMatch(FileFormat::holdsSeveral);
        return new FolderTargets(
                folder.files(),
                target,
                Objects.requireNonNullElse(run.files.format, mayHaveStacks ? FileFormat.TIFF : FileFormat.PNG));
    }

    /** A file that lacks some rows would pass for the whole table. */
    private void write(CsvTable table, boolean allDone) {
        if (allDone && !output.equals(FileJob.PIPE)) {
            Failure.during(output, () -> table.writeTo(output));
            terminal.err().println("Wrote " + output);
            return;
        }
        Failure.during("standard output", () -> table.writeTo(terminal.out()));
        if (!output.equals(FileJob.PIPE)) {
            terminal.err()
                    .println(output
                            + " is not written, since it would lack files. The other rows went to standard output.");
        }
    }
}
