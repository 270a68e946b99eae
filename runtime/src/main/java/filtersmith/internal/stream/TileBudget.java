package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.spi.Reduction;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The bytes that the tiles of one visit may take on one device, and what they do take. */
record TileBudget(Dataflow flow, Backend backend, long bytes) {
    /** A reduction's first pass keeps at most a double for each sample, in a few more rows. */
    private static final int SCRATCH_ROWS = 4;

    private static final int SCRATCH_PADDING = 1024;
    /** A back end may gather a measurement in scratch memory of the same size. */
    private static final int TALLY_COPIES = 2;

    /** Returns whether tiles of one size may differ in cost, as under a declared footprint. */
    boolean dependsOnPlace() {
        return flow.kernels().stream().anyMatch(KernelNode::declaresAnyReads);
    }

    /** Returns the most that a tile of this size takes at the corners, edges and middle of an output. */
    long usualCost(Area output, int width, int height) {
        return usualCost(output, width, height, backend.grouping());
    }

    /** Returns what the smallest tile takes, even if it is too small for steps to be joined. */
    long leastCost(Area output) {
        int width = Math.min(2, output.width());
        int height = Math.min(2, output.height());
        return Math.max(usualCost(output, width, height), usualCost(output, width, height, Grouping.APART));
    }

    private long usualCost(Area output, int width, int height, Grouping<?> grouping) {
        Area first = new Area(0, 0, width, height);
        if (!dependsOnPlace()) {
            return innerCost(first, grouping);
        }
        long most = 0;
        for (int place = 0; place < 9; place++) {
            long left = output.left() + (long) (output.width() - width) * (place % 3) / 2;
            long top = output.top() + (long) (output.height() - height) * (place / 3) / 2;
            most = Math.max(most, innerCost(first.moved(left, top), grouping));
        }
        return most;
    }

    /** Returns the tile, or parts of it that each fit, if it takes more than the usual. */
    List<Area> split(Area tile) {
        Plan plan = Plan.ofTile(backend, flow, tile);
        long cost = cost(plan.bounds(), plan.peak(node -> intermediateBytes(node, plan.bounds())));
        if (cost <= bytes) {
            return List.of(tile);
        }
        if (tile.width() <= 2 && tile.height() <= 2) {
            throw tooSmall(cost);
        }
        boolean wide = tile.width() > tile.height();
        // Parts start on whole pixels of any half-size input.
        long middle = ((wide ? tile.left() + tile.right() : tile.top() + tile.bottom()) + 2) >> 2 << 1;
        return Stream.of(
                        new Area(tile.left(), tile.top(), wide ? middle : tile.right(), wide ? tile.bottom() : middle),
                        new Area(wide ? middle : tile.left(), wide ? tile.top() : middle, tile.right(), tile.bottom()))
                .flatMap(part -> split(part).stream())
                .toList();
    }

    IllegalArgumentException tooSmall(long least) {
        return new IllegalArgumentException("A budget of " + bytes + " bytes on " + backend.name()
                + " is too small: the smallest tile, with what " + readers() + ", takes " + least
                + ". Raise the budget.");
    }

    private String readers() {
        for (KernelNode kernel : flow.kernels()) {
            if (kernel.measures() && (long) TALLY_COPIES * kernel.tally().bytes() > bytes) {
                return kernel.name() + " keeps in its bins";
            }
        }
        for (KernelNode kernel : flow.kernels()) {
            if (IntStream.range(0, kernel.inputs().size()).anyMatch(kernel::samples)) {
                return kernel.name() + " may sample";
            }
        }
        return (flow.kernels().isEmpty() ? "the steps" : flow.kernels().get(0).name() + " and later steps")
                + " read around it";
    }

    private long innerCost(Area tile, Grouping<?> grouping) {
        Bounds bounds = Bounds.ofInnerTile(flow, tile);
        return cost(bounds, Plan.usualPeak(grouping, flow, node -> intermediateBytes(node, bounds)));
    }

    private double intermediateBytes(Node node, Bounds bounds) {
        return flow.results().stream().anyMatch(result -> result.id() == node.id())
                ? 0
                : imageBytes(node.shape().pixelBytes(), sizeOf(node, bounds), 0);
    }

    /** Bounds the device memory for one tile, whose inputs and results are there throughout. */
    private long cost(Bounds bounds, double intermediates) {
        double sum = intermediates;
        for (Node node :
                Stream.concat(flow.inputs().stream(), flow.results().stream()).toList()) {
            sum += node instanceof KernelNode kernel && kernel.measures()
                    ? (double) TALLY_COPIES * kernel.tally().bytes()
                    : imageBytes(node.shape().pixelBytes(), sizeOf(node, bounds), 0);
        }
        // All kernels share one scratch buffer.
        double scratch = 0;
        for (KernelNode kernel : flow.kernels()) {
            scratch = Math.max(scratch, scratchBytes(kernel, sizeOf(kernel, bounds)));
        }
        return (long) (sum + scratch);
    }

    private double scratchBytes(KernelNode kernel, Area computed) {
        double sum = 0;
        for (Reduction reduction : kernel.kernel().reductions()) {
            if (kernel.binding().footprint(reduction.input()) instanceof Footprint.Around window && !window.isPoint()) {
                int channels =
                        kernel.inputs().get(reduction.input()).shape().layout().channels();
                // A first pass also covers what lies beyond the edges.
                Area read = window.reads(computed, Area.EVERYWHERE);
                sum += SCRATCH_PADDING + imageBytes(Double.BYTES * channels, read, SCRATCH_ROWS);
            }
        }
        return sum;
    }

    private static Area sizeOf(Node node, Bounds bounds) {
        return atOrigin(bounds.of(node)).within(atOrigin(node.domain().extent()));
    }

    private static Area atOrigin(Area area) {
        return area.moved(-area.left(), -area.top());
    }

    private double imageBytes(int pixelBytes, Area area, int moreRows) {
        return (double) backend.stepFor(pixelBytes * (area.right() - area.left()))
                * (area.bottom() - area.top() + moreRows);
    }
}
