package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.spi.Reduction;
import java.util.function.IntPredicate;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;

/** The size of the parts into which an output is cut. Sides are even, or the output's own. */
record TileSize(int width, int height) {
    /** Whole rows copy fastest, and are chosen if the halo then adds at most one row in this many. */
    private static final int LEAST_ROWS_PER_HALO_ROW = 4;

    /** Larger tiles are no faster, and their parts would fit no array or buffer on the host. */
    private static final long MOST_BYTES_BEYOND_LEAST = 1L << 30;

    /** A reduction's first pass keeps at most a double for each sample, in a few more rows. */
    private static final int SCRATCH_ROWS = 4;

    private static final int SCRATCH_PADDING = 1024;

    /** Returns the largest tile for which a visit stays within the budget, and at least one tile for each device. */
    static TileSize choose(Dataflow flow, Area output, Backend backend, long budget, int devices) {
        ToLongBiFunction<Integer, Integer> cost = (width, height) ->
                bytes(flow, backend, Math.min(width, output.width()), Math.min(height, output.height()));
        long least = cost.applyAsLong(2, 2);
        if (least > budget) {
            throw new IllegalArgumentException("A budget of " + budget + " bytes on " + backend.name()
                    + " is too small: the smallest tile, with what " + readers(flow) + ", takes " + least
                    + ". Raise the budget.");
        }
        long spent = least + Math.min(budget - least, MOST_BYTES_BEYOND_LEAST);
        int width = output.width();
        int mostRows = (output.height() - 1) / devices + 1;
        int rows = largestEven(mostRows, side -> cost.applyAsLong(width, side) <= spent);
        if (rows >= mostRows || (rows > 0 && rows >= LEAST_ROWS_PER_HALO_ROW * haloRows(flow))) {
            return new TileSize(width, rows);
        }
        int side = largestEven(width, each -> cost.applyAsLong(each, Math.min(each - 1, mostRows) + 1) <= spent);
        return new TileSize(side, largestEven(mostRows, each -> cost.applyAsLong(side, each) <= spent));
    }

    private static String readers(Dataflow flow) {
        for (KernelNode kernel : flow.kernels()) {
            if (IntStream.range(0, kernel.inputs().size()).anyMatch(kernel::samples)) {
                return kernel.name() + " may sample";
            }
        }
        return (flow.kernels().isEmpty() ? "the steps" : flow.kernels().get(0).name() + " and later steps")
                + " read around it";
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

    /** Bounds the device memory for one tile, as if no step were fused and no intermediate freed. */
    private static long bytes(Dataflow flow, Backend backend, int width, int height) {
        Bounds bounds = Bounds.ofInnerTile(flow, new Area(0, 0, width, height));
        // An input that is returned as it is takes a second image.
        int copies = flow.kernels().isEmpty() ? 2 : 1;
        double bytes = 0;
        for (Node node : flow.nodes()) {
            bytes += copies * bytes(backend, node.shape().pixelBytes(), sizeOf(node, bounds), 0);
        }
        // All kernels share one scratch buffer.
        double scratch = 0;
        for (KernelNode kernel : flow.kernels()) {
            scratch = Math.max(scratch, scratchBytes(backend, kernel, sizeOf(kernel, bounds)));
        }
        return (long) (bytes + scratch);
    }

    private static double scratchBytes(Backend backend, KernelNode kernel, Area computed) {
        double bytes = 0;
        for (Reduction reduction : kernel.kernel().reductions()) {
            if (kernel.binding().footprint(reduction.input()) instanceof Footprint.Around window && !window.isPoint()) {
                int channels =
                        kernel.inputs().get(reduction.input()).shape().layout().channels();
                // A first pass also covers what lies beyond the edges.
                Area read = window.reads(computed, Area.EVERYWHERE);
                bytes += SCRATCH_PADDING + bytes(backend, Double.BYTES * channels, read, SCRATCH_ROWS);
            }
        }
        return bytes;
    }

    private static Area sizeOf(Node node, Bounds bounds) {
        return atOrigin(bounds.of(node)).within(atOrigin(node.domain().extent()));
    }

    private static Area atOrigin(Area area) {
        return area.moved(-area.left(), -area.top());
    }

    private static double bytes(Backend backend, int pixelBytes, Area area, int moreRows) {
        return (double) backend.stepFor(pixelBytes * (area.right() - area.left()))
                * (area.bottom() - area.top() + moreRows);
    }
}
