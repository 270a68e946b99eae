package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.internal.cpu.rows.Words;

/**
 * Finds a rank in a rectangle. The tile's order is cut into 256 buckets, and histograms find the bucket at a constant
 * cost. Only the few samples in that one are then tested for lying in the window.
 */
final class BucketWindow implements SortedTileRank.Sweep {
    private static final int BUCKETS = 256;

    /** A word holds four columns or lines. */
    private static final long LANES = 0x0001_0001_0001_0001L;

    private static final long TOPS = LANES << 15;

    private final int width;
    private final int height;
    private final int rank;
    private final int stride;
    private final ColumnHistograms histograms;

    /** Each sample's bucket, row by row. */
    private final int[] buckets;

    /** The column and the line of each place in the order, as shorts. */
    private final byte[] columns;

    private final byte[] lines;

    private int bucketSize;

    BucketWindow(Mask mask, int rank, int stride, int samples) {
        this.width = mask.width();
        this.height = mask.height();
        this.rank = rank;
        this.stride = stride;
        this.histograms = new ColumnHistograms(mask.width(), stride);
        this.buckets = new int[samples];
        this.columns = new byte[Short.BYTES * samples + Long.BYTES];
        this.lines = new byte[columns.length];
    }

    @Override
    public void start(int[] order, int samples) {
        // Until the buckets are known, their array spares a division for each point.
        for (int line = 0; line < samples / stride; line++) {
            for (int column = 0; column < stride; column++) {
                buckets[line * stride + column] = (line << Short.SIZE) | column;
            }
        }
        bucketSize = (samples - 1) / BUCKETS + 1;
        for (int bucket = 0, place = 0; place < samples; bucket++) {
            for (int end = Math.min(samples, place + bucketSize); place < end; place++) {
                int point = buckets[order[place]];
                SampleBytes.putShort(columns, Short.BYTES * place, point);
                SampleBytes.putShort(lines, Short.BYTES * place, point >> Short.SIZE);
                buckets[order[place]] = bucket;
            }
        }
        histograms.clear();
        for (int line = 0; line < height - 1; line++) {
            histograms.count(buckets, line * stride, 1);
        }
    }

    @Override
    public void find(int line, int[] found) {
        histograms.count(buckets, (line + height - 1) * stride, 1);
        for (int x = 0; x < found.length; x++) {
            int first = histograms.value(x, rank) * bucketSize;
            found[x] = inWindow(first, histograms.rankInValue(), x, line);
        }
        histograms.count(buckets, line * stride, -1);
    }

    /** Returns the first place whose sample lies in the window, after skipping some that do. */
    private int inWindow(int first, int skipped, int x, int y) {
        // Each of the four bounds leaves a lane's top bit set if it holds.
        long left = TOPS - x * LANES;
        long right = TOPS + (x + width - 1) * LANES;
        long top = TOPS - y * LANES;
        long bottom = TOPS + (y + height - 1) * LANES;
        for (int at = Short.BYTES * first, toSkip = skipped; ; at += Long.BYTES) {
            long across = Words.longAt(columns, at);
            long down = Words.longAt(lines, at);
            long inside = (across + left) & (right - across) & (down + top) & (bottom - down) & TOPS;
            if (Long.bitCount(inside) > toSkip) {
                for (; toSkip > 0; toSkip--) {
                    inside &= inside - 1;
                }
                return at / Short.BYTES + Long.numberOfTrailingZeros(inside) / Short.SIZE;
            }
            toSkip -= Long.bitCount(inside);
        }
    }
}
