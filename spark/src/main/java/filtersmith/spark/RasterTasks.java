package filtersmith.spark;

import filtersmith.cli.CommandSteps;
import filtersmith.io.FileFormat;
import filtersmith.io.PageShape;
import filtersmith.io.Raster;
import filtersmith.io.RasterPlan;
import filtersmith.io.Streaming;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;

/** The command's steps on one raster, which many tasks share. */
record RasterTasks(JavaSparkContext spark, RasterSetting setting, CommandSteps steps) {
    RasterOutcome<PageShape> apply(Path store) throws IOException {
        if (steps.format().filter(format -> format != FileFormat.ZARR).isPresent()) {
            throw new IllegalArgumentException("The name says Zarr, but --format does not. Leave --format out.");
        }
        CommandSteps sent = steps;
        return StoreJob.write(
                spark,
                setting,
                (pages, index, streaming, notes) -> sent.apply(pages, streaming, notes),
                store,
                steps.writing(FileFormat.ZARR));
    }

    /** Returns whether the input is larger than a part, and can be measured part by part. */
    boolean canMeasure() {
        Path input = setting.inputs().get(0);
        if (ClusterFiles.storeOf(input).isEmpty()
                && FileListing.formatOf(input.getName())
                        .filter(FileFormat.TIFF::equals)
                        .isEmpty()) {
            return false;
        }
        try (RasterInputs inputs = RasterInputs.open(setting)) {
            int first = inputs.chosen().get(0);
            List<Raster> pages = inputs.pages(first);
            PageShape shape = pages.get(0).shape();
            // So small a budget refuses a step that needs the whole image, which every task would then run.
            long budget = Math.max(Streaming.LEAST_BUDGET, shape.bytes());
            RasterPlan.of(
                    setting.streaming(TaskDevice.ofDriver(), 1).withBudget(budget),
                    List.of(),
                    within -> steps.measure(pages, first, within, note -> {}));
            return setting.shares((double) shape.size().width()
                    * shape.size().height()
                    * inputs.chosen().size());
        } catch (IOException | IllegalArgumentException refused) {
            // One task either measures it whole, or says in a row what is wrong.
            return false;
        }
    }

    FileReport measure() {
        String path = setting.inputs().get(0).toString();
        try {
            RasterJob<List<Map<String, Object>>> job = new RasterJob<>(spark, setting, steps::measure);
            RasterOutcome<List<Map<String, Object>>> outcome =
                    job.outcome(job.results().stream().flatMap(List::stream).toList(), List.of());
            return new FileReport(path, outcome.devices(), outcome.result(), outcome.notes(), null);
        } catch (Exception problem) { // Scala throws the checked SparkException without declaring it.
            return FileReport.failed(path, Map.of(), TaskProblems.explain(problem));
        }
    }
}
