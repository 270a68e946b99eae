package filtersmith.internal.stream;

import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import java.util.function.IntPredicate;
import java.util.function.ToLongBiFunction;

/** The size of the parts into which an output is cut. Sides are even, or the output's own. */
record TileSize(int width, int height) {
    /** Whole rows copy fastest, and are chosen if the halo then adds at most one row in this many. */
    private static final int LEAST_ROWS_PER_HALO_ROW = 4;

    /** Larger tiles are no faster, and their parts would fit no array or buffer on the host. */
    private static final long MOST_BYTES_BEYOND_LEAST = 1L << 30;

    /** Under declared footprints, they are chosen if they hold this much of what a square would. */
    private static final double LEAST_SHARE_OF_SQUARE = 0.75;

    /** Returns the largest tile for which a visit stays within the budget, and at least one tile for each device. */
    static TileSize choose(TileBudget budget, Area output, int devices) {
        ToLongBiFunction<Integer, Integer> cost = (width, height) ->
                budget.usualCost(output, Math.min(width, output.width()), Math.min(height, output.height()));
        long least = budget.leastCost(output);
        if (least > budget.bytes()) {
            throw budget.tooSmall(least);
        }
        long spent = least + Math.min(budget.bytes() - least, MOST_BYTES_BEYOND_LEAST);
        int width = output.width();
        int mostRows = (output.height() - 1) / devices + 1;
        TileSize rows = new TileSize(width, largestEven(mostRows, side -> cost.applyAsLong(width, side) <= spent));
        int side = largestEven(width, each -> cost.applyAsLong(each, Math.min(each - 1, mostRows) + 1) <= spent);
        TileSize square = new TileSize(side, largestEven(mostRows, each -> cost.applyAsLong(side, each) <= spent));
        boolean rowsPay = budget.dependsOnPlace()
                ? rows.pixels() >= LEAST_SHARE_OF_SQUARE * square.pixels()
                : rows.height >= LEAST_ROWS_PER_HALO_ROW * haloRows(budget.flow());
        return rows.height >= mostRows || (rows.height > 0 && rowsPay) ? rows : square;
    }

    private long pixels() {
        return (long) width * height;
    }

    private static long haloRows(Dataflow flow) {
        Bounds bounds = Bounds.ofInnerTile(flow, new Area(0, 0, 2, 2));
        long rows = 0;
        for (KernelNode kernel : flow.kernels()) {
            for (int i = 0; i < kernel.inputs().size(); i++) {
                Area read = bounds.of(kernel.inputs().get(i));
                rows = Math.max(rows, kernel.samples(i) ? 0 : read.bottom() - read.top() - 2);
            }
        }
        return rows;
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
}
