package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;

/**
 * How a block does a separable convolution in one pass; see bands.cuh.
 *
 * @param rows those of the band
 * @param pixels those of one run
 * @param mostColumns the size class of the mask's width, or 0 if one kernel serves every width
 * @param mostRows the same for its height
 * @param residentBlocks those that a multiprocessor should have registers for
 */
public record BandLayout(int rows, int pixels, int channels, int mostColumns, int mostRows, int residentBlocks)
        implements RunShape.Method {
    /** One sample of all of a thread's rows. */
    static final int CELL_BYTES = 16;

    private static final int WARP = 32;
    private static final int WARPS = RunShape.THREADS / WARP;
    private static final int LANES = 2;
    private static final int MOST_BYTES = 48 << 10;

    /** Longer loops would take too long to compile, and gain little by it. */
    private static final int MOST_UNROLLED_TAPS = 35;

    // Instructions for a sample.
    private static final double COLUMN_TAP = 1.9;
    private static final double ROW_TAP = 1.65;
    private static final double OVERHEAD = 6;

    /**
     * Takes the shape of a thread's run.
     *
     * @param allTaps the widths and heights of all the kernel's bands together
     */
    static BandLayout of(ReductionKind reduction, Mask mask, int runPixels, int runRows, int allTaps) {
        // Taps that skip zeros, or multiply into 64 bits, are several instructions each.
        boolean unrolls = !reduction.skipsZeros().contains(true)
                && reduction.accumulator() != Scalar.LONG
                && (allTaps == mask.width() + mask.height() || allTaps <= 2 * MOST_UNROLLED_TAPS);
        PixelFormat format = reduction.input().format();
        boolean fewRegisters =
                reduction.pixelBytes() == Integer.BYTES && format.type().isInteger();
        return new BandLayout(
                WARPS * runRows,
                runPixels,
                format.channels(),
                unrolls ? sizeClass(mask.width()) : 0,
                unrolls ? sizeClass(mask.height()) : 0,
                fewRegisters ? 5 : 4);
    }

    /** Four sizes share a kernel, so that a slider soon stops compiling. */
    private static int sizeClass(int taps) {
        return taps <= MOST_UNROLLED_TAPS ? taps | 3 : 0;
    }

    /** Returns the cheapest number of runs in a row, up to one for each lane. It is 0 if the mask is too wide. */
    int workers(Mask mask) {
        int most = Math.min(WARP, MOST_BYTES / runBytes() - ceilDiv(mask.width() - 1, pixels));
        int best = Math.max(0, most);
        for (int workers = most - 1; workers >= WARP * 3 / 4; workers--) {
            best = cost(mask, workers) < cost(mask, best) ? workers : best;
        }
        return best;
    }

    /** Includes those before the first, in an image whose rows are aligned. */
    private int samples(Mask mask, int workers) {
        return (workers * pixels + mask.width() - 1) * channels + Math.floorMod(-mask.anchorX() * channels, LANES);
    }

    int bytes(Mask mask, int workers) {
        return (workers + ceilDiv(mask.width() - 1, pixels)) * runBytes();
    }

    private int runBytes() {
        return (WARPS * pixels * channels + 1) * CELL_BYTES;
    }

    @Override
    public double cost(Mask mask) {
        return cost(mask, workers(mask));
    }

    private double cost(Mask mask, int workers) {
        // A warp that has no columns left waits for the others, and other blocks make up for about half of that.
        int warps = ceilDiv(samples(mask, workers), (long) WARP * LANES);
        double columns = (warps + ceilDiv(warps, WARPS) * WARPS) / 2.0 * WARP * LANES;
        return (mask.height() * COLUMN_TAP + OVERHEAD) * columns / (workers * pixels * channels)
                + (mask.width() * ROW_TAP + OVERHEAD) * WARP / workers;
    }

    @Override
    public double readsOfEachSample(Mask mask) {
        return (1 + ceilDiv(mask.height() - 1, rows)) * columnsForEachResult(mask);
    }

    private double columnsForEachResult(Mask mask) {
        return 1 + (mask.width() - 1.0) / (workers(mask) * pixels);
    }
}
