package filtersmith.spark;

import filtersmith.Size;
import filtersmith.cli.CommandSteps;
import filtersmith.io.PageShape;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Gives the command's tasks whole files, or the parts of one raster. Its methods return whether every file was done. */
final class CommandJob {
    private final JavaSparkContext spark;
    private final ClusterFiles cluster;
    private final CommandSteps steps;
    private final List<Path> inputs;
    private final FileTasks byFiles;
    private final RasterTasks byParts;
    private final JobReport report;

    CommandJob(
            JavaSparkContext spark,
            CommandSteps steps,
            List<String> names,
            TaskDevice.Rule rule,
            @Nullable Size part,
            OutputStream out,
            PrintWriter err)
            throws IOException {
        this.spark = spark;
        this.steps = steps;
        cluster = ClusterFiles.of(spark);
        inputs = cluster.qualified(names);
        TaskRunner runner = TaskRunner.of(spark, rule);
        byFiles = FileTasks.of(cluster, runner, steps, inputs.subList(1, inputs.size()));
        byParts = new RasterTasks(
                spark,
                new RasterSetting(
                        cluster,
                        runner,
                        inputs,
                        steps.page().orElse(null),
                        part,
                        steps.budget().orElse(null)),
                steps);
        report = new JobReport(cluster, out, err);
    }

    boolean apply(String name) throws IOException {
        Path output = cluster.qualified(name);
        FileListing files = FileListing.of(cluster, inputs.get(0));
        if (!ClusterFiles.isStore(output)) {
            return report.ofOutputs(byFiles.apply(spark, files, output));
        }
        if (!files.isSingle()) {
            throw new IllegalArgumentException("A store is written from one input, but " + inputs.get(0)
                    + " is a folder or a pattern. Name one file, or a folder for the output.");
        }
        RasterOutcome<PageShape> outcome = byParts.apply(output);
        report.ofStore(inputs.get(0), output, outcome);
        return true;
    }

    /** Without a name, the table goes to standard output. */
    boolean measure(@Nullable String name) throws IOException {
        Path table = name == null ? null : cluster.qualified(name);
        FileListing files = FileListing.of(cluster, inputs.get(0));
        if (table != null) {
            for (Path input : byFiles.inputsOf(new Path(files.paths().get(0)))) {
                cluster.checkApart(input, table);
            }
        }
        return report.ofMeasurements(
                () -> files.isSingle() && byParts.canMeasure()
                        ? List.of(byParts.measure()).iterator()
                        : JobReport.inOrder(byFiles.measure(spark, files)),
                steps.columns(),
                table);
    }
}
