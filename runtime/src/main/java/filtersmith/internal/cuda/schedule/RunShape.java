package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the run schedule lays out its threads. What a method takes masks for is settled only at launch.
 *
 * @param pixels those of one thread in each of its rows
 * @param slides whether folds slide along a block of one row; otherwise each warp has rows of its own
 * @param routes one for each large reduction
 */
public record RunShape(int pixels, int rows, boolean slides, List<Route> routes) {
    public static final int THREADS = 128;
    public static final int MOST_ROWS = 4;
    private static final int WARP = 32;
    private static final int WIDE = 8;
    private static final int NARROW = 4;
    private static final int MOST_FEEDERS = 4;
    private static final int MOST_SHARED_BYTES = 48 << 10;

    // The registers that a thread may spend on its results.
    private static final int SLIDING_PIXEL_BYTES = 16;
    private static final int ROW_ACCUMULATOR_BYTES = 64;
    private static final int TALL_ACCUMULATOR_BYTES = 256;

    // Instructions for a sample.
    private static final double VISITED_CELL = 3;
    private static final double RUN_OVERHEAD = 20;

    /** What spares a run from visiting every cell. All but a band are kernels that fill a temporary image. */
    public sealed interface Method permits BandLayout, ColumnPass, ShapePass, OutlinePass, PlanePass, HistogramPass {
        /** Returns roughly the instructions for one sample. */
        double cost(Mask mask);

        /** Returns how often it reads a sample, where the reads of a long walk count for more. */
        double readsOfEachSample(Mask mask);
    }

    /**
     * How one reduction is done. It and its input are given by their indexes in the stage.
     *
     * @param finished whether the method leaves nothing to do
     * @param oneRow whether what is left is a single row of cells
     * @param slidingBytes the accumulators' bytes for one pixel, if it slides
     */
    public record Route(
            int reduction, int input, @Nullable Method method, boolean finished, boolean oneRow, int slidingBytes) {}

    /** Returns the cheapest shape, or null if no reduction is large. */
    static @Nullable RunShape choose(List<ReductionKind> reductions, List<Mask> masks) {
        List<Route> routes = IntStream.range(0, reductions.size())
                .filter(i -> reductions.get(i).isLarge())
                .mapToObj(i -> route(
                        i,
                        reductions.get(i),
                        masks.get(reductions.get(i).source().input())))
                .toList();
        if (routes.isEmpty()) {
            return null;
        }
        RunShape plain = withoutBands(routes, reductions, masks);
        RunShape banded = withBands(routes, reductions, masks);
        return banded != null && banded.workers(masks) > 0 && banded.cost(masks) < plain.cost(masks) ? banded : plain;
    }

    private static RunShape withoutBands(List<Route> routes, List<ReductionKind> reductions, List<Mask> masks) {
        boolean allSlide = true;
        boolean anyPaired = false;
        boolean oneRow = true;
        int slidingBytes = 0;
        int pixelBytes = 0;
        for (Route route : routes) {
            ReductionKind reduction = reductions.get(route.reduction);
            allSlide &= route.finished
                    || (reduction.isFold()
                            && reduction.input().full()
                            && masks.get(route.input).width() > WIDE);
            anyPaired |= reduction.runAccumulator(true) == Scalar.PAIR;
            oneRow &= route.oneRow;
            slidingBytes += route.slidingBytes;
            pixelBytes += reduction.pixelBytes();
        }
        int rows = Integer.highestOneBit(Math.min(MOST_ROWS, SLIDING_PIXEL_BYTES / slidingBytes));
        RunShape sliding = new RunShape(WIDE, Math.max(anyPaired ? 2 : 1, rows), true, routes);
        if (allSlide && sliding.sharedBytes(masks) <= MOST_SHARED_BYTES) {
            return sliding;
        }
        // Rows share loads under a tall mask; under a single row, only a longer run saves shuffles.
        int pixels = pixelBytes <= (oneRow ? 16 : 8) ? WIDE : NARROW;
        rows = (oneRow ? ROW_ACCUMULATOR_BYTES : TALL_ACCUMULATOR_BYTES) / (pixels * pixelBytes);
        return new RunShape(pixels, Math.max(1, Math.min(MOST_ROWS, rows)), false, routes);
    }

    /** Gives each separable convolution a band. Returns null if there is none. */
    private static @Nullable RunShape withBands(List<Route> routes, List<ReductionKind> reductions, List<Mask> masks) {
        Predicate<Route> fitsBand = route -> reductions.get(route.reduction).isSeparableConvolution()
                && masks.get(route.input).width() > 1
                && masks.get(route.input).height() > 1;
        if (routes.stream().noneMatch(fitsBand)) {
            return null;
        }
        List<ReductionKind> large =
                routes.stream().map(route -> reductions.get(route.reduction)).toList();
        boolean wide = large.stream().anyMatch(each -> each.accumulator().bytes() == Long.BYTES);
        boolean colour = large.stream().anyMatch(each -> each.input().format().channels() > 1);
        int pixels = colour ? NARROW : WIDE;
        int rows = BandLayout.CELL_BYTES / (wide ? Long.BYTES : Integer.BYTES);
        int allTaps = routes.stream()
                .filter(fitsBand)
                .map(route -> masks.get(route.input))
                .mapToInt(mask -> mask.width() + mask.height())
                .sum();
        List<Route> banded = new ArrayList<>();
        for (Route route : routes) {
            Method band = BandLayout.of(reductions.get(route.reduction), masks.get(route.input), pixels, rows, allTaps);
            banded.add(fitsBand.test(route) ? new Route(route.reduction, route.input, band, true, true, 0) : route);
        }
        return new RunShape(pixels, rows, false, banded);
    }

    private static Route route(int index, ReductionKind reduction, Mask mask) {
        Method method = methodFor(reduction, mask);
        Scalar lanes = reduction.runAccumulator(true);
        return new Route(
                index,
                reduction.source().input(),
                method,
                method != null && !reduction.separable(),
                method != null || mask.height() == 1,
                reduction.input().format().channels() * (lanes == Scalar.PAIR ? Short.BYTES : lanes.bytes()));
    }

    private static @Nullable Method methodFor(ReductionKind reduction, Mask mask) {
        if (reduction.isPercentile()) {
            Method planes = PlanePass.of(reduction.input().format().type(), mask);
            Method histograms = HistogramPass.of(reduction, mask);
            return planes != null && planes.cost(mask) <= histograms.cost(mask) ? planes : histograms;
        } else if (reduction.separable() || (reduction.input().full() && mask.width() == 1)) {
            return ColumnPass.of(reduction, mask);
        } else if (reduction.isIntegerSum() && !reduction.input().full()) {
            Method outline = new OutlinePass();
            return outline.cost(mask) < costOfVisiting(mask) ? outline : null;
        }
        return reduction.isExtreme() && !reduction.input().full() ? ShapePass.of(reduction) : null;
    }

    private static double costOfVisiting(Mask mask) {
        return VISITED_CELL * mask.width() * mask.height();
    }

    /** Returns the blocks that a multiprocessor should have registers for, or 0 to leave that to the compiler. */
    public int residentBlocks() {
        return routes.size() == 1 && routes.get(0).method instanceof BandLayout band ? band.residentBlocks() : 0;
    }

    public int blockColumns() {
        return slides ? THREADS : WARP;
    }

    public int sharedBytes(List<Mask> masks) {
        int shared = 0;
        for (int i = 0; i < routes.size(); i++) {
            Route route = routes.get(i);
            Mask mask = masks.get(route.input);
            if (route.method instanceof BandLayout band) {
                shared = Math.max(shared, band.bytes(mask, workers(masks)));
            } else if (slides && !route.finished) {
                int runs = THREADS + 1 + (mask.width() - 1) / WIDE;
                shared = Math.max(shared, (WIDE * (THREADS + 1) + runs + runs / 8) * rows * route.slidingBytes);
            }
        }
        return shared;
    }

    /** Returns the threads of a block's row that have results. The others only feed them. */
    public int workers(List<Mask> masks) {
        int workers = blockColumns();
        for (int i = 0; !slides && i < routes.size(); i++) {
            Route route = routes.get(i);
            Mask mask = masks.get(route.input);
            if (route.method instanceof BandLayout band) {
                workers = Math.min(workers, band.workers(mask));
            } else if (!route.finished) {
                workers = Math.min(workers, WARP - ceilDiv(Math.min(mask.width(), MOST_FEEDERS * pixels) - 1, pixels));
            }
        }
        return workers;
    }

    /** Returns roughly the instructions that the large reductions take for one sample. */
    double cost(List<Mask> masks) {
        double cost = RUN_OVERHEAD;
        for (Route route : routes) {
            Mask mask = masks.get(route.input);
            cost += route.method != null ? route.method.cost(mask) : slides ? RUN_OVERHEAD : costOfVisiting(mask);
        }
        return cost;
    }

    /** Returns how often the large reductions read a sample. */
    double readsOfEachSample(List<Mask> masks) {
        double reads = 0;
        for (Route route : routes) {
            Mask mask = masks.get(route.input);
            if (route.method != null) {
                reads += route.method.readsOfEachSample(mask);
            } else if (slides) {
                reads += 1 + (double) mask.width() / (THREADS * pixels);
            } else {
                double across = (double) ceilDiv(mask.width(), (long) MOST_FEEDERS * pixels) * WARP / workers(masks);
                reads += across * (mask.height() + rows - 1) / rows;
            }
        }
        return reads;
    }
}
