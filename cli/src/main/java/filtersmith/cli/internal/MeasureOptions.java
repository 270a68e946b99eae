package filtersmith.cli.internal;

import filtersmith.MeasuringFilter;
import filtersmith.cli.internal.measure.HistogramRows;
import filtersmith.cli.internal.measure.KernelRows;
import filtersmith.cli.internal.measure.ObjectRows;
import filtersmith.cli.internal.measure.StatisticsRows;
import filtersmith.cli.internal.measure.TableKind;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.steps.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what {@code measure} reports. */
final class MeasureOptions {
    private static final int MOST_BINS = 1 << 20;

    @Option(names = "--objects", description = "A row for each label of the steps' result, or of one more input.")
    boolean objects;

    @Option(
            names = "--outlines",
            paramLabel = "PICTURE",
            description = "With --objects: draw their outlines on the input, into a file or folder.")
    @Nullable
    Path outlines;

    @Option(
            names = "--percentiles",
            paramLabel = "P/P/...",
            description = "Add a column for each percentile, as in 5/50/95.")
    @Nullable
    String percentiles;

    @Option(names = "--histogram", description = "A row for each value, or for each of 256 bins of floating samples.")
    boolean histogram;

    @Option(names = "--bins", paramLabel = "N", description = "A histogram of this many bins.")
    @Nullable
    Integer bins;

    /**
     * Returns what is measured, or refuses options that do not go together.
     *
     * @param spare how many inputs the steps leave over
     */
    TableKind choose(Optional<MeasuringFilter<?>> kernel, int spare, Pipeline pipeline) {
        boolean counts = histogram || bins != null;
        if (Stream.of(objects, counts, percentiles != null, kernel.isPresent())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw Failure.usage(
                    "--objects, --histogram, --percentiles and a measuring kernel each make a table of their own. Give one.");
        }
        if (outlines != null && !objects) {
            throw Failure.usage("--outlines draws the objects. Add --objects.");
        }
        if (bins != null && (bins < 1 || bins > MOST_BINS)) {
            throw Failure.usage("--bins must be 1 to " + MOST_BINS + ", but is " + bins + ".");
        }
        if (kernel.isPresent()) {
            int taken = kernel.get().definition().inputs().size();
            if (taken != spare + 1) {
                throw Failure.usage(kernel.get().definition().name() + " takes "
                        + (taken == 1 ? "one image" : taken + " images") + ", but gets " + (spare + 1)
                        + ". It gets the steps' result, and then each -i that the first step leaves.");
            }
            return new KernelRows(pipeline.border()
                    .<MeasuringFilter<?>>map(kernel.get()::withBorder)
                    .orElse(kernel.get()));
        }
        if (spare > (counts ? 0 : 1)) {
            throw Failure.usage("There are more inputs than the first step takes. One more is compared with the result,"
                    + " or holds the labels for --objects; a histogram takes none.");
        }
        if (objects) {
            return new ObjectRows();
        }
        return counts ? new HistogramRows(Optional.ofNullable(bins)) : new StatisticsRows(percents());
    }

    private List<Double> percents() {
        if (percentiles == null) {
            return List.of();
        }
        String list = percentiles.replace(',', '/');
        double[] percents = Failure.about("--percentiles", () -> (double[]) Values.parse(list, double[].class));
        if (!DoubleStream.of(percents).allMatch(percent -> percent >= 0 && percent <= 100)) {
            throw Failure.usage("--percentiles must be 0 to 100, but are " + percentiles + ".");
        }
        return DoubleStream.of(percents).boxed().toList();
    }
}
