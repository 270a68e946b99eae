package filtersmith.internal.cpu.threads;

import filtersmith.Mask;
import filtersmith.Resampling;
import filtersmith.Size;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.Reduction;

/** How an output is cut into strips of columns and bands of rows, and how many threads are worth waking. */
public record Tiling(int threads, int stripWidth, int strips, int bandHeight, int bands) {
    /** Long enough to hide a vector loop's scalar ends, short enough for the row buffers to stay in cache. */
    private static final int STRIP_WIDTH = 2048;

    /** A short measuring loop has few buffers, and waits for memory at the start of each row. */
    private static final int MEASURED_STRIP_WIDTH = 4096;

    /** Nothing can interrupt a generated loop within a row, so rows that may be slow are short. */
    private static final int OPEN_LOOP_STRIP_WIDTH = 256;

    /** A costly kernel makes many passes over many rows, which must stay in the first cache. */
    private static final int COSTLY_STRIP_WIDTH = 1024;

    private static final int NARROWEST_RESAMPLED = 64;
    private static final int COSTLY = 60;
    private static final long MOST_WORK_IN_A_ROW = 1 << 26;

    /** Roughly the operations that take as long as waking a thread several times over. */
    private static final double WORK_PER_THREAD = 500_000;

    private static final int LOAD_AND_STORE_COST = 10;

    /** Spare bands let the other threads take over from one that is slow to start. */
    private static final int BANDS_PER_THREAD = 4;

    public static Tiling of(Call call, int maxThreads) {
        View output = call.output();
        int maskHeight = 1;
        for (Mask mask : call.binding().masks()) {
            maskHeight = Math.max(maskHeight, mask.height());
        }
        double work = costOf(call)
                * output.width()
                * output.height()
                * output.layout().channels();
        int threads = (int) Math.max(1, Math.min(maxThreads, work / WORK_PER_THREAD));
        int stripWidth = parts(output.width(), parts(output.width(), widestStrip(call)));
        int strips = parts(output.width(), stripWidth);
        // Each band loads a mask's height of rows before its first result, so tall masks get fewer bands.
        long spare = Math.max(1, Math.min(BANDS_PER_THREAD, output.height() / (8L * maskHeight * threads)));
        int wanted = threads == 1 ? 1 : (int) Math.min(output.height(), threads * spare);
        int bandHeight = parts(output.height(), wanted);
        int bands = parts(output.height(), bandHeight);
        return new Tiling(Math.min(threads, strips * bands), stripWidth, strips, bandHeight, bands);
    }

    private static double costOf(Call call) {
        double cost = LOAD_AND_STORE_COST + (double) call.kernel().traits().cost() + (double) cellsOf(call);
        for (Reduction reduction : call.kernel().reductions()) {
            if (reduction.resamples()) {
                Resampling how = call.binding().resampling(reduction);
                Size source = call.inputs().get(reduction.input()).shape().size();
                cost += shrinking(call, reduction) * how.down(source).mostTaps()
                        + how.across(source).mostTaps();
            }
        }
        return cost;
    }

    public static int widestStrip(Call call) {
        int maskWidth = 1;
        for (Mask mask : call.binding().masks()) {
            maskWidth = Math.max(maskWidth, mask.width());
        }
        double shrinking = 1;
        for (Reduction reduction : call.kernel().reductions()) {
            shrinking = reduction.resamples() ? Math.max(shrinking, shrinking(call, reduction)) : shrinking;
        }
        return (int) Math.min(
                Math.max(resampledWidth(usualWidth(call), shrinking), maskWidth),
                1 + MOST_WORK_IN_A_ROW / (1 + call.kernel().traits().costPerCell() * cellsOf(call)));
    }

    /** Returns the source's columns under one of the result's. */
    private static double shrinking(Call call, Reduction resample) {
        Size source = call.inputs().get(resample.input()).shape().size();
        return Math.min(call.binding().resampling(resample).across(source).step(), source.width());
    }

    private static long cellsOf(Call call) {
        long cells = 0;
        for (Mask mask : call.binding().masks()) {
            cells += mask.count();
        }
        return cells;
    }

    /** A resampling's rows are as long as the source under the strip, and strips repeat a few pixels' worth of that. */
    private static int resampledWidth(int usual, double shrinking) {
        return Math.max(NARROWEST_RESAMPLED, (int) (usual / shrinking));
    }

    private static int usualWidth(Call call) {
        KernelTraits traits = call.kernel().traits();
        if (traits.hasOpenLoop()) {
            return call.kernel().rowLoop().get().loopsInPixels() ? OPEN_LOOP_STRIP_WIDTH : COSTLY_STRIP_WIDTH;
        }
        if (traits.cost() > COSTLY || traits.costPerCell() > 0) {
            return COSTLY_STRIP_WIDTH;
        }
        return call.binding().definition().measures() ? MEASURED_STRIP_WIDTH : STRIP_WIDTH;
    }

    public int tiles() {
        return strips * bands;
    }

    private static int parts(int whole, int part) {
        return (whole - 1) / part + 1;
    }
}
