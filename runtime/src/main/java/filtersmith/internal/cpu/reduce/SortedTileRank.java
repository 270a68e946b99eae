package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.cpu.rows.RowCache;
import java.util.Arrays;

/**
 * A rank in a large window of samples that have too many values for a histogram. The samples under a tile of results
 * are sorted once, and a {@link Sweep} then works with their places in that order.
 */
final class SortedTileRank implements RowReducer {
    interface Sweep {
        /** Takes the indexes of a tile's samples, counted row by row, from the least to the greatest. */
        void start(int[] order, int samples);

        /** Gives the place of each result in a line of the tile. Lines come in order. */
        void find(int line, int[] found);
    }

    /** A winding window changes two cells for each line, which is less work under this height. */
    private static final int BUCKET_HEIGHT = 20;

    private final RowCache cache;
    private final int maskHeight;
    private final int count;
    private final int outputHeight;
    private final int stride;
    private final KeySorter sorter;
    private final Sweep sweep;
    private final long[] keys;
    private final int[] found;
    private final Object[] results;
    private final Cancellation cancellation = Cancellation.current();
    private int top;
    private int height;

    /** Takes a cache of ints or longs that holds {@link #rowsNeeded}. */
    SortedTileRank(RowCache cache, Mask mask, int rank, int count, int outputHeight) {
        int tiles = (count - 1) / tileSide(mask.width()) + 1;
        this.cache = cache;
        this.maskHeight = mask.height();
        this.count = count;
        this.outputHeight = outputHeight;
        this.found = new int[(count - 1) / tiles + 1];
        this.stride = found.length + mask.width() - 1;
        this.results = new Object[Math.min(outputHeight, tileSide(maskHeight))];
        Arrays.setAll(results, unused -> cache.newRow());
        int samples = Math.multiplyExact(stride, results.length + maskHeight - 1);
        this.sorter = new KeySorter(samples);
        this.keys = new long[samples];
        this.sweep = ColumnHistograms.suit(mask) && maskHeight >= BUCKET_HEIGHT
                ? new BucketWindow(mask, rank, stride, samples)
                : new WindingWindow(mask, rank, found.length, samples);
    }

    /** A larger tile sorts fewer samples twice, and a smaller one stays in the cache. */
    private static int tileSide(int maskSide) {
        return Math.max(48, Math.min(256, 2 * maskSide));
    }

    static int rowsNeeded(Mask mask) {
        return tileSide(mask.height()) + mask.height();
    }

    @Override
    public Object reduce(int y) {
        if (y < top || y >= top + height) {
            top = y;
            height = Math.min(results.length, outputHeight - y);
            Object[] rows = new Object[height + maskHeight - 1];
            cache.window(y, rows);
            for (int x = 0; x < count; x += found.length) {
                // The last tile overlaps the one before, so that all have one width.
                tile(rows, Math.min(x, count - found.length));
            }
        }
        return results[y - top];
    }

    private void tile(Object[] rows, int firstX) {
        for (int line = 0; line < rows.length; line++) {
            if (rows[line] instanceof int[] ints) {
                for (int i = 0; i < stride; i++) {
                    keys[line * stride + i] = ints[firstX + i];
                }
            } else {
                System.arraycopy(rows[line], firstX, keys, line * stride, stride);
            }
        }
        int samples = rows.length * stride;
        int[] order = sorter.sort(keys, samples);
        sweep.start(order, samples);
        for (int line = 0; line < height; line++) {
            cancellation.check();
            sweep.find(line, found);
            for (int x = 0; x < found.length; x++) {
                long key = keys[order[found[x]]];
                if (results[line] instanceof int[] ints) {
                    ints[firstX + x] = (int) key;
                } else {
                    ((long[]) results[line])[firstX + x] = key;
                }
            }
        }
    }
}
