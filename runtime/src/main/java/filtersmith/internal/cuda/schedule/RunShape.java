package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the run schedule lays out its threads. What a method takes masks for is settled only at launch.
 *
 * @param pixels those of one thread in each of its rows
 * @param slides whether folds slide along a block of one row; otherwise each warp visits the taps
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

    /** A kernel that reduces into a temporary image, which the runs then read. */
    public sealed interface FirstPass permits ColumnPass, ShapePass {
        /** Returns how often it reads a sample, where the reads of a long walk count for more. */
        double readsOfEachSample(Mask mask);
    }

    /**
     * How one reduction is done. It and its input are given by their indexes in the stage.
     *
     * @param finished whether the first pass leaves nothing to do
     * @param oneRow whether what is left is a single row of cells
     * @param slidingBytes the accumulators' bytes for one pixel, if it slides
     */
    public record Route(
            int reduction,
            int input,
            @Nullable FirstPass firstPass,
            boolean finished,
            boolean oneRow,
            int slidingBytes) {}

    /** Returns null if no reduction is large. */
    static @Nullable RunShape choose(List<ReductionKind> reductions, List<Mask> masks) {
        List<Route> routes = new ArrayList<>();
        boolean allSlide = true;
        boolean anyPaired = false;
        boolean oneRow = true;
        int slidingBytes = 0;
        int pixelBytes = 0;
        for (int i = 0; i < reductions.size(); i++) {
            ReductionKind reduction = reductions.get(i);
            if (reduction.isLarge()) {
                Mask mask = masks.get(reduction.source().input());
                Route route = route(i, reduction, mask);
                routes.add(route);
                allSlide &= route.finished
                        || (reduction.isFold() && reduction.input().full() && mask.width() > WIDE);
                anyPaired |= reduction.runAccumulator(true) == Scalar.PAIR;
                oneRow &= route.oneRow;
                slidingBytes += route.slidingBytes;
                pixelBytes += reduction.input().format().channels()
                        * reduction.accumulator().bytes();
            }
        }
        if (routes.isEmpty()) {
            return null;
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

    private static Route route(int index, ReductionKind reduction, Mask mask) {
        InputKind input = reduction.input();
        boolean byColumns = reduction.separable() || (input.full() && mask.width() == 1);
        FirstPass pass = byColumns
                ? ColumnPass.of(reduction, mask)
                : reduction.isExtreme() && !input.full() ? ShapePass.of(reduction) : null;
        Scalar lanes = reduction.runAccumulator(true);
        return new Route(
                index,
                reduction.source().input(),
                pass,
                pass != null && !reduction.separable(),
                pass != null || mask.height() == 1,
                input.format().channels() * (lanes == Scalar.PAIR ? Short.BYTES : lanes.bytes()));
    }

    public int blockColumns() {
        return slides ? THREADS : WARP;
    }

    public int sharedBytes(List<Mask> masks) {
        int shared = 0;
        for (int i = 0; slides && i < routes.size(); i++) {
            Route route = routes.get(i);
            int runs = THREADS + 1 + (masks.get(route.input).width() - 1) / WIDE;
            shared = Math.max(
                    shared, route.finished ? 0 : (WIDE * (THREADS + 1) + runs + runs / 8) * rows * route.slidingBytes);
        }
        return shared;
    }

    /** Returns the threads of a block's row that have results. The others only feed them. */
    public int workers(List<Mask> masks) {
        int widest = 1;
        for (int i = 0; !slides && i < routes.size(); i++) {
            widest = Math.max(
                    widest,
                    routes.get(i).finished ? 1 : masks.get(routes.get(i).input).width());
        }
        return slides ? THREADS : WARP - ceilDiv(Math.min(widest, MOST_FEEDERS * pixels) - 1, pixels);
    }

    /** Returns how often the large reductions read a sample. */
    double readsOfEachSample(List<Mask> masks) {
        double reads = 0;
        for (Route route : routes) {
            Mask mask = masks.get(route.input);
            if (route.firstPass != null) {
                reads += route.firstPass.readsOfEachSample(mask);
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
