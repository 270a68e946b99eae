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

/** The memory that a tile of one visit takes on one device. */
record TileBytes(Visit visit, Backend backend) {
    /** A back end may gather a measurement in scratch memory of the same size. */
    static final int TALLY_COPIES = 2;

    /** A reduction's first pass keeps at most a double for each sample, in a few more rows. */
    private static final int SCRATCH_ROWS = 4;

    private static final int SCRATCH_PADDING = 1024;

    private Dataflow flow() {
        return visit.flow();
    }

    /** Returns whether tiles of one size may differ in cost, as under a declared footprint. */
    boolean dependsOnPlace() {
        return flow().kernels().stream().anyMatch(KernelNode::declaresAnyReads);
    }

    /** Returns the most that a tile of this size takes at the corners, edges and middle of an output. */
    long usual(Area output, long width, long height) {
        return usual(output, width, height, backend.grouping());
    }

    /** Returns what the smallest tile takes, even if it is too small for steps to be joined. */
    long least(Area output) {
        return Math.max(usual(output, 2, 2), usual(output, 2, 2, Grouping.APART));
    }

    private long usual(Area output, long width, long height, Grouping<?> grouping) {
        Area first = new Area(0, 0, width, height).within(atOrigin(output));
        if (!dependsOnPlace()) {
            return inner(first, grouping);
        }
        long most = 0;
        for (int place = 0; place < 9; place++) {
            long left = output.left() + (output.width() - first.right()) * (place % 3) / 2;
            long top = output.top() + (output.height() - first.bottom()) * (place / 3) / 2;
            most = Math.max(most, inner(first.moved(left, top), grouping));
        }
        return most;
    }

    /** Returns what just this tile takes. */
    long exact(Area tile) {
        Plan plan = Plan.ofTile(backend, flow(), tile);
        return total(tile, plan.bounds(), plan.peak(node -> intermediate(node, plan.bounds())));
    }

    /** Returns the part of any tile's bytes that all tiles share: the images that samplers may read anywhere. */
    long shared() {
        double sum = sharedWithin();
        for (Node input : flow().inputs()) {
            sum += visit.isSampled(input) ? image(input, input.domain().extent()) : 0;
        }
        return (long) sum;
    }

    /** Returns how much of that belongs to the visits which compute its inputs. */
    long sharedWithin() {
        long sum = 0;
        for (Visit.Supply supply : visit.supplies()) {
            sum += supply.visit() == null ? 0 : new TileBytes(supply.visit(), backend).shared();
        }
        return sum;
    }

    /** Returns the part that holds the results. */
    long results(Area tile) {
        double sum = 0;
        for (Node result : flow().results()) {
            sum += result instanceof KernelNode kernel && kernel.measures()
                    ? (double) TALLY_COPIES * kernel.tally().bytes()
                    : image(result, tile);
        }
        return (long) sum;
    }

    /** Returns what an outer visit sets aside for computing an area of its input with this one. */
    long asInput(Area extent, Area area) {
        return Math.max(least(extent), usual(extent, area.right() - area.left(), area.bottom() - area.top()));
    }

    private long inner(Area tile, Grouping<?> grouping) {
        Bounds bounds = Bounds.ofInnerTile(flow(), tile);
        return total(tile, bounds, Plan.usualPeak(grouping, flow(), node -> intermediate(node, bounds)));
    }

    private double intermediate(Node node, Bounds bounds) {
        return flow().results().stream().anyMatch(result -> result.id() == node.id())
                ? 0
                : image(node, sizeOf(node, bounds));
    }

    /** Bounds the device memory for one tile, whose inputs and results are there throughout. */
    private long total(Area tile, Bounds bounds, double intermediates) {
        double sum = intermediates + results(tile) + sharedWithin();
        long innerVisit = 0;
        for (int i = 0; i < flow().inputs().size(); i++) {
            Node input = flow().inputs().get(i);
            Visit.Supply supply = visit.supplies().get(i);
            sum += image(input, sizeOf(input, bounds));
            if (supply.visit() != null) {
                TileBytes own = new TileBytes(supply.visit(), backend);
                innerVisit = Math.max(innerVisit, own.asInput(supply.extent(), bounds.of(input)) - own.shared());
            }
        }
        for (Node result : flow().results()) {
            // It is computed aside, with the neighbours that another result reads.
            boolean aside = result instanceof KernelNode && !result.measures() && !tile.equals(bounds.of(result));
            sum += aside ? image(result, sizeOf(result, bounds)) : 0;
        }
        // All kernels share one scratch buffer.
        double scratch = 0;
        for (KernelNode kernel : flow().kernels()) {
            scratch = Math.max(scratch, scratch(kernel, sizeOf(kernel, bounds)));
        }
        return (long) (sum + scratch + innerVisit);
    }

    private double scratch(KernelNode kernel, Area computed) {
        double sum = 0;
        for (Reduction reduction : kernel.kernel().reductions()) {
            if (kernel.binding().footprint(reduction.input()) instanceof Footprint.Around window && !window.isPoint()) {
                int channels =
                        kernel.inputs().get(reduction.input()).shape().layout().channels();
                // A first pass also covers what lies beyond the edges.
                Area read = window.reads(computed, Area.EVERYWHERE);
                sum += SCRATCH_PADDING + image(Double.BYTES * channels, read, SCRATCH_ROWS);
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

    double image(Node node, Area area) {
        return image(node.shape().pixelBytes(), area, 0);
    }

    private double image(int pixelBytes, Area area, int moreRows) {
        return (double) backend.stepFor(pixelBytes * (area.right() - area.left()))
                * (area.bottom() - area.top() + moreRows);
    }
}
