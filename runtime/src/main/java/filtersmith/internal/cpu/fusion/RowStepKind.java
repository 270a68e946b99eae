package filtersmith.internal.cpu.fusion;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.cpu.measure.ByteCensus;
import filtersmith.internal.cpu.reduce.ColumnReducers;
import filtersmith.internal.cpu.reduce.Reducers;
import filtersmith.internal.cpu.strip.Route;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.Reduction;
import filtersmith.spi.Reduction.Operation;
import filtersmith.spi.RowLoop;
import java.util.ArrayList;
import java.util.List;

/**
 * What decides whether a step joins others.
 *
 * @param route how it runs by itself
 * @param joins whether it can be in a group at all
 * @param work the time that it takes for a pixel, loads and stores apart, in the unit of {@link GroupCost}
 * @param tileRows the least rows in a tile of its image, as a power of two, or 0 if one tile has them all
 * @param isWide whether its image may be cut into strips
 */
record RowStepKind(
        Route route,
        boolean joins,
        Role role,
        Samples result,
        List<Input> inputs,
        int work,
        int tileRows,
        boolean isWide) {
    /** Larger floating sums round by the width of their strip, and larger masks leave loads and stores no weight. */
    private static final int LONGEST_SIDE = ColumnReducers.WHOLE_BLOCK_HEIGHT;

    /** A tile keeps its own tally. */
    private static final int MOST_CELLS = 4096;

    /** What is not known to be short is taken for this long, so that no halo of it is computed twice. */
    private static final int UNKNOWN_WORK = 10_000;

    enum Role {
        FILTERS,
        /** Its alpha is its destination's, so no ring has it. */
        KEEPS_ALPHA,
        MEASURES,
        /** It reads its one input by one {@code resample} alone. */
        RESIZES
    }

    record Samples(PixelType type, int channels) {
        static Samples of(Shape shape) {
            return new Samples(shape.type(), shape.layout().channels());
        }
    }

    /** @param takesRing whether the step can read it as it is being computed */
    record Input(Samples samples, Margins reach, boolean takesRing) {}

    static RowStepKind of(KernelNode node, int threads) {
        Shape shape = node.shape();
        RowLoop loop = node.kernel().rowLoop().get();
        long pixels = (long) shape.width() * shape.height();
        Route route = node.measures() ? Route.CHANNELS : Route.of(node, loop, pixels);
        Role role = roleOf(node);
        boolean joins = loop.channelsAtOnce(1) > 0
                && (route == Route.CHANNELS || route == Route.LANES || route == Route.FLOATING)
                && (role != Role.MEASURES || (node.tally().cells() <= MOST_CELLS && !ByteCensus.suits(node, pixels)));
        List<Input> inputs = new ArrayList<>(node.inputs().size());
        for (int i = 0; i < node.inputs().size(); i++) {
            Mask mask = node.binding().masks().get(i);
            joins &= Math.max(mask.width(), mask.height()) <= LONGEST_SIDE && !node.samplesPart(i);
            inputs.add(new Input(
                    Samples.of(node.inputs().get(i).shape()),
                    Margins.of(node, i),
                    role == Role.RESIZES || takesRing(node, i)));
        }
        return new RowStepKind(
                route,
                joins,
                role,
                Samples.of(shape),
                inputs,
                workOf(node, loop),
                GroupTiling.leastRows(shape, threads),
                shape.width() > GroupTiling.NARROWEST_STRIP);
    }

    private static Role roleOf(KernelNode node) {
        if (node.measures()) {
            return Role.MEASURES;
        }
        List<Reduction> reductions = node.kernel().reductions();
        Shape source = node.inputs().get(0).shape();
        // A resize wants channels side by side, and integers packed, so only one floating channel is spared a store.
        if (node.inputs().size() == 1
                && reductions.size() == 1
                && reductions.get(0).resamples()
                && node.kernel().traits().reads() == 0
                && source.layout() == Layout.C1
                && !source.type().isInteger()) {
            return Role.RESIZES;
        }
        return node.alpha() == Alpha.KEPT ? Role.KEEPS_ALPHA : Role.FILTERS;
    }

    private static boolean takesRing(KernelNode node, int input) {
        return node.binding().footprint(input) instanceof Footprint.Around
                && !node.seesOnlyRegion(input)
                && node.kernel().reductions().stream()
                        .noneMatch(reduction -> reduction.input() == input && searches(node, reduction));
    }

    /** Such a percentile reads far ahead, and takes far longer than any load. */
    private static boolean searches(KernelNode node, Reduction reduction) {
        return reduction.operation() == Operation.PERCENTILE
                && node.binding().masks().get(reduction.input()).count() > Reducers.NETWORK_CELLS;
    }

    private static int workOf(KernelNode node, RowLoop loop) {
        KernelTraits traits = node.kernel().traits();
        double work = traits.hasOpenLoop() ? UNKNOWN_WORK : traits.cost();
        for (int i = 0; i < node.inputs().size(); i++) {
            work += (double) traits.costPerCell()
                    * node.binding().masks().get(i).count();
            // A sampler's reads are not vectorised.
            work += node.samples(i) ? 30.0 * traits.reads() : 0;
        }
        for (Reduction reduction : node.kernel().reductions()) {
            Mask mask = node.binding().masks().get(reduction.input());
            boolean isRectangle = mask.count() == (long) mask.width() * mask.height();
            work += switch (reduction.operation()) {
                case SUM, MEAN, SUM_OF_SQUARES -> isRectangle ? 20 : 4.0 * (mask.width() + mask.height());
                case MIN, MAX -> isRectangle ? 40 : 8.0 * (mask.width() + mask.height());
                case PERCENTILE -> 20.0 * mask.count();
                case CONVOLVE -> 2.0 * mask.count();
                case CONVOLVE_SEPARABLE -> 2.0 * (mask.width() + mask.height());
                case RESAMPLE -> 50;
            };
        }
        return ((int) Math.min(UNKNOWN_WORK, work * (loop.loopsInPixels() ? 8 : 1))) * node.computedChannels();
    }
}
