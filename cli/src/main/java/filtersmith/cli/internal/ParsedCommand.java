package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.cli.internal.measure.PlaceInStack;
import filtersmith.cli.internal.measure.Subject;
import filtersmith.cli.internal.measure.TableKind;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.CompiledFiles;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.steps.RasterSteps;
import filtersmith.cli.internal.steps.Steps;
import filtersmith.io.FileFormat;
import filtersmith.io.Raster;
import filtersmith.io.Streaming;
import filtersmith.io.WriteOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The options and steps of a command whose files and device come later. */
public final class ParsedCommand {
    /** All that another process needs to parse the same. */
    public record Text(boolean measures, List<String> words, int inputs, Map<String, CompiledFiles> compiled)
            implements Serializable {}

    private final RunOptions run = new RunOptions();
    private final MeasureOptions what = new MeasureOptions();
    private final Terminal terminal;
    private final MeasureSteps steps;
    private final Text text;

    public ParsedCommand(Text text, PrintWriter diagnostics) {
        terminal =
                new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), diagnostics, false, false);
        CommandLine line = new CommandLine(run)
                .setExpandAtFiles(false)
                .setCommandName(text.measures ? "filtersmith measure" : "filtersmith apply");
        if (text.measures) {
            line.addMixin("what", what);
        }
        OptionValues.register(line);
        try {
            line.parseArgs(
                    Stream.concat(Collections.nCopies(text.inputs, "--input=later").stream(), text.words.stream())
                            .toArray(String[]::new));
        } catch (ParameterException problem) {
            throw RootCommand.misuse(problem);
        }
        run.files.check();
        if (what.outlines != null) {
            throw Failure.usage("--outlines draws on one machine. Leave it out, or run 'filtersmith measure'.");
        }
        Steps known = new Steps(diagnostics, text.compiled);
        steps = text.measures
                ? MeasureSteps.of(run, known)
                : new MeasureSteps(run.stepsOfAllInputs(known), Optional.empty(), 0);
        this.text = new Text(text.measures, text.words, text.inputs, known.outputs());
    }

    public Text text() {
        return text;
    }

    public Optional<FileFormat> format() {
        return Optional.ofNullable(run.files.format);
    }

    public WriteOptions writing(FileFormat format) {
        return run.files.writing(format);
    }

    public Optional<Integer> page() {
        return Optional.ofNullable(run.files.page);
    }

    public Optional<Long> budget() {
        return Optional.ofNullable(run.files.budget).map(FileOptions::bytes);
    }

    public boolean strips() {
        return run.files.strip;
    }

    public List<String> columns() {
        try (Device device = Device.reference()) {
            return Stream.concat(Stream.of("page"), table(pipeline(device)).columns().stream())
                    .toList();
        }
    }

    public List<String> apply(List<Path> inputs, Path output, Device device) {
        FileJob job = new FileJob(
                inputs.get(0), inputs.subList(1, inputs.size()), output, pipeline(device), run.files, terminal);
        job.run();
        return job.notices();
    }

    public List<String> measure(List<Path> inputs, Device device, Consumer<Map<String, Object>> rows) {
        Pipeline pipeline = pipeline(device);
        return new MeasureJob(pipeline, table(pipeline), run.files, terminal, rows::accept)
                .run(inputs.get(0), inputs.subList(1, inputs.size()), Map.of(), null);
    }

    public Raster apply(List<Raster> pages, Streaming streaming, Consumer<String> notes) throws IOException {
        RasterSteps.Prepared prepared = new RasterSteps(inParts(streaming), streaming).prepare(pages);
        return prepared.filter().apply(prepared.pages(), streaming, notes);
    }

    public List<Map<String, Object>> measure(List<Raster> pages, int index, Streaming streaming, Consumer<String> notes)
            throws IOException {
        Pipeline pipeline = inParts(streaming);
        Map<String, Object> place = PlaceInStack.of(pages.get(0).outline(streaming.device()), index);
        List<Map<String, Object>> rows = new ArrayList<>();
        try (Subject subject = Subject.ofRasters(pages, pipeline, streaming, notes)) {
            table(pipeline)
                    .measure(subject, Optional.empty(), own -> rows.add(MeasureJob.row(Map.of(), index, own, place)));
        }
        return rows;
    }

    private Pipeline inParts(Streaming streaming) {
        Pipeline pipeline = pipeline(streaming.device());
        if (pipeline.looksBack() || pipeline.leavesTones() || what.objects) {
            throw new Failure(
                    "Steps that take earlier frames, label objects or measure distances cannot run part by part."
                            + " Write a .tif file, which one machine does.");
        }
        return pipeline;
    }

    private Pipeline pipeline(Device device) {
        return run.pipeline(steps.filtering(), device);
    }

    private TableKind table(Pipeline pipeline) {
        return what.choose(steps.kernel(), steps.spare(), pipeline);
    }
}
