package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;

/**
 * Finds a rank in a rectangle. The tile's order is cut into 256 buckets, and histograms find the bucket at a constant
 * cost. Only the few samples in that one are then tested for lying in the window.
 */
final class BucketWindow implements SortedTileRank.Sweep {
    private static final int BUCKETS = 256;

    /** The signs of a point's line and column. */
    private static final int SIGNS = 0x8000_8000;

    private final int height;
    private final int rank;
    private final int stride;
    private final int farCorner;
    private final ColumnHistograms histograms;

    /** Each sample's bucket, row by row. */
    private final int[] buckets;

    /** The point of each place in the order. */
    private final int[] points;

    private int bucketSize;

    BucketWindow(Mask mask, int rank, int stride, int samples) {
        this.height = mask.height();
        this.rank = rank;
        this.stride = stride;
        this.farCorner = point(mask.width() - 1, height - 1);
        this.histograms = new ColumnHistograms(mask.width(), stride);
        this.buckets = new int[samples];
        this.points = new int[samples];
    }

    private static int point(int column, int line) {
        return (line << 16) | column;
    }

    @Override
    public void start(int[] order, int samples) {
        // Until the buckets are known, their array spares a division for each point.
        for (int line = 0; line < samples / stride; line++) {
            for (int column = 0; column < stride; column++) {
                buckets[line * stride + column] = point(column, line);
            }
        }
        bucketSize = (samples - 1) / BUCKETS + 1;
        for (int bucket = 0, place = 0; place < samples; bucket++) {
            for (int end = Math.min(samples, place + bucketSize); place < end; place++) {
                points[place] = buckets[order[place]];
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
            found[x] = inWindow(first, histograms.rankInValue(), point(x, line));
        }
        histograms.count(buckets, line * stride, -1);
    }

    /** Returns the first place whose sample lies in the window, after skipping some that do. */
    private int inWindow(int first, int skipped, int corner) {
        int opposite = corner + farCorner;
        int left = skipped;
        for (int place = first; place < points.length; place++) {
            left -= Integer.numberOfLeadingZeros(((points[place] - corner) | (opposite - points[place])) & SIGNS) >> 5;
            if (left < 0) {
                return place;
            }
        }
        throw new IllegalStateException("The histograms count a sample that the window lacks.");
    }
}
