package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;

/**
 * The shared memory in which a block does a separable convolution in one pass; see bands.cuh.
 *
 * @param rows those of the band
 * @param pixels those of one run
 */
public record BandLayout(int rows, int pixels, int channels, Scalar accumulator) implements RunShape.Method {
    private static final int WARP = 32;
    private static final int FURTHER_WEIGHTS = 8;

    /** A kernel for a batch, or a lead-in's table, may want a little shared memory of its own. */
    private static final int MOST_BYTES = 47 << 10;

    /** Loading, converting and counting, for each tap of a column. */
    private static final double COLUMN_TAP_OVERHEAD = 7;

    private static final double ROW_TAP = 1.15;
    private static final int SAMPLE_OVERHEAD = 12;

    /** Returns how many runs of a row fit, up to one for each lane. It may be 0. */
    int workers(Mask mask) {
        return Math.max(0, Math.min(WARP, Math.floorDiv(MOST_BYTES - bytes(mask, 0), runBytes())));
    }

    int bytes(Mask mask, int workers) {
        int down = ceilDiv(mask.height() - 1, rows) * rows;
        int haloRuns = ceilDiv(mask.width() - 1, pixels);
        int weightBytes = accumulator == Scalar.DOUBLE ? Double.BYTES : Integer.BYTES;
        return (rows + down) * Long.BYTES
                + (down + haloRuns * pixels + FURTHER_WEIGHTS) * weightBytes
                + (workers + haloRuns) * runBytes();
    }

    private int runBytes() {
        return rows * pixels * channels * accumulator.bytes() + (channels == 3 ? 48 : 16);
    }

    @Override
    public double cost(Mask mask) {
        double columns = mask.height() * (1 + COLUMN_TAP_OVERHEAD / rows) + SAMPLE_OVERHEAD / 2.0;
        double along = mask.width() * ROW_TAP + SAMPLE_OVERHEAD / 2.0;
        return columns * columnsForEachResult(mask) + along * WARP / workers(mask);
    }

    @Override
    public double readsOfEachSample(Mask mask) {
        return (1 + ceilDiv(mask.height() - 1, rows)) * columnsForEachResult(mask);
    }

    private double columnsForEachResult(Mask mask) {
        return 1 + (mask.width() - 1.0) / (workers(mask) * pixels);
    }
}
