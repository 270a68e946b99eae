package filtersmith.internal.pipeline;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.Backend;
import filtersmith.internal.Binding;
import filtersmith.internal.View;
import filtersmith.spi.InputDefinition.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The size of the parts into which an output is cut. Sides are even, or the output's own. */
record TileSize(int width, int height) {
    /** Whole rows copy fastest, and are chosen if the halo then adds at most one row in this many. */
    private static final int LEAST_ROWS_PER_HALO_ROW = 4;
    /** Larger tiles are no faster, and their parts would fit no array or buffer on the host. */
    private static final long MOST_BYTES_BEYOND_LEAST = 1L << 30;

    /** A reduction's first pass keeps at most a double for each sample, in a few more rows. */
    private static final int SCRATCH_ROWS = 4;

    private static final int SCRATCH_PADDING = 1024;

    /** Returns the largest tile for which a stretch stays within the budget, and at least one tile for each device. */
    static TileSize choose(Stretch stretch, List<View> inputs, View output, Backend backend, long budget, int devices) {
        Cost cost = new Cost(stretch, inputs, output, backend);
        long least = cost.bytes(2, 2);
        if (least > budget) {
            throw new IllegalArgumentException("A budget of " + budget + " bytes on " + backend.name()
                    + " is too small: the smallest tile, with what "
                    + stretch.first().name()
                    + (stretch.first().has(Kind.SAMPLER) ? " may sample" : " and later steps read around it")
                    + ", takes " + least + ". Raise the budget.");
        }
        long spent = least + Math.min(budget - least, MOST_BYTES_BEYOND_LEAST);
        int width = output.width();
        int mostRows = (output.height() - 1) / devices + 1;
        int rows = largestEven(mostRows, side -> cost.bytes(width, side) <= spent);
        long haloRows =
                2 * (stretch.laterHalo().rows() + stretch.first().haloOf(0).rows());
        if (rows >= mostRows || (rows > 0 && rows >= LEAST_ROWS_PER_HALO_ROW * haloRows)) {
            return new TileSize(width, rows);
        }
        int side = largestEven(width, each -> cost.bytes(each, Math.min(each - 1, mostRows) + 1) <= spent);
        return new TileSize(side, largestEven(mostRows, each -> cost.bytes(side, each) <= spent));
    }

    /** Returns the largest even number that fits, up to the first that covers {@code most}; or 0. */
    private static int largestEven(int most, IntPredicate fits) {
        int low = 0;
        for (int high = Math.min(most - most / 2, Integer.MAX_VALUE / 2); low < high; ) {
            int middle = high - (high - low) / 2;
            if (fits.test(2 * middle)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return 2 * low;
    }

    /** Bounds the device memory for one tile, as if no step were fused and no intermediate freed. */
    private static final class Cost {
        private final Stretch stretch;
        private final List<View> inputs;
        private final View output;
        private final Backend backend;
        private final List<View> results = new ArrayList<>();

        Cost(Stretch stretch, List<View> inputs, View output, Backend backend) {
            this.stretch = stretch;
            this.inputs = inputs;
            this.output = output;
            this.backend = backend;
            List<Step> steps = stretch.pipeline().steps();
            for (int end = 1; end < steps.size(); end++) {
                results.add(requireNonNull(new Pipeline(steps.subList(0, end)).outline(inputs, null)));
            }
            results.add(output);
        }

        long bytes(int tileWidth, int tileHeight) {
            long width =
                    Math.min(output.width(), tileWidth + 2 * stretch.laterHalo().columns());
            long height = Math.min(
                    output.height(), tileHeight + 2 * stretch.laterHalo().rows());
            double images = 0;
            double scratch = 0;
            for (int i = 0; i < results.size(); i++) {
                Step step = stretch.pipeline().steps().get(i);
                List<View> read = i == 0 ? inputs : results.subList(i - 1, i);
                images += bytes(results.get(i).pixelBytes(), width, height);
                for (int input = 0; input < read.size(); input++) {
                    View view = read.get(input);
                    boolean sampled = step.kindOf(input) == Kind.SAMPLER;
                    long columns = sampled
                            ? view.parentWidth()
                            : width + 2 * step.haloOf(input).columns();
                    long rows = sampled
                            ? view.parentHeight()
                            : height + 2 * step.haloOf(input).rows();
                    // A composite has an intermediate of its own.
                    int copies = (i == 0 ? 1 : 0) + (step.binding() == null ? 1 : 0);
                    images += copies * bytes(view.pixelBytes(), columns, rows);
                    double reduced = bytes(Double.BYTES * view.layout().channels(), columns, rows + SCRATCH_ROWS);
                    scratch += sampled ? 0 : largeReductions(step, input) * (reduced + SCRATCH_PADDING);
                }
            }
            return (long) (images + scratch);
        }

        private double bytes(int pixelBytes, long width, long height) {
            return (double) backend.stepFor(pixelBytes * width) * height;
        }

        private static long largeReductions(Step step, int input) {
            Binding binding = step.binding();
            if (step.haloOf(input).columns() + step.haloOf(input).rows() == 0) {
                return 0;
            }
            return binding == null
                    ? 1
                    : binding.definition().kernels().stream()
                            .mapToLong(kernel -> kernel.reductions().stream()
                                    .filter(reduction -> reduction.input() == input)
                                    .count())
                            .max()
                            .orElse(0);
        }
    }
}
