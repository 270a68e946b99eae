package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.cpu.rows.RowCache;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A rank in a large window of samples that have too many values for a histogram. The samples under a tile of results
 * are sorted once. A window is then a set of bits, one for each place in that order, and it winds through the tile,
 * changing only the cells at its edges.
 */
final class SortedTileRank implements RowReducer {
    /** The cells that a step adds and removes, as offsets from the window's corner before the step. */
    private record Step(int distance, int[] entering, int[] leaving) {}

    private final RowCache cache;
    private final Mask mask;
    private final int rank;
    private final int count;
    private final int outputHeight;
    private final int tileWidth;
    private final int stride;
    private final MaskRun[] runs;
    private final Step right;
    private final Step left;
    private final Step down;
    private final KeySorter sorter;
    private final long[] keys;
    private final int[] places;
    private final long[] window;
    private final Object[] results;
    private final Cancellation cancellation = Cancellation.current();
    private int top;
    private int height;

    /** The word in which the last result was found, and the bits that are set before it. */
    private int word;

    private int below;

    /** Takes a cache of ints or longs that holds {@link #rowsNeeded}. */
    SortedTileRank(RowCache cache, Mask mask, int rank, int count, int outputHeight) {
        this.cache = cache;
        this.mask = mask;
        this.rank = rank;
        this.count = count;
        this.outputHeight = outputHeight;
        this.tileWidth = Math.min(count, tileSide(mask.width()));
        this.stride = tileWidth + mask.width() - 1;
        this.runs = MaskRun.of(mask);
        this.right = step(1, 0);
        this.left = step(-1, 0);
        this.down = step(0, 1);
        this.results = new Object[Math.min(outputHeight, tileSide(mask.height()))];
        Arrays.setAll(results, unused -> cache.newRow());
        int samples = Math.multiplyExact(stride, results.length + mask.height() - 1);
        this.sorter = new KeySorter(samples);
        this.keys = new long[samples];
        this.places = new int[samples];
        this.window = new long[samples / Long.SIZE + 1];
    }

    /** A larger tile sorts fewer samples twice, and a smaller one stays in the cache. */
    private static int tileSide(int maskSide) {
        return Math.max(48, Math.min(256, 2 * maskSide));
    }

    static int rowsNeeded(Mask mask) {
        return tileSide(mask.height()) + mask.height();
    }

    private Step step(int dx, int dy) {
        int distance = dy * stride + dx;
        return new Step(distance, edge(dx, dy).map(cell -> cell + distance).toArray(), edge(-dx, -dy).toArray());
    }

    /** Returns the cells whose neighbour in a direction is off. There are as many in the opposite one. */
    private IntStream edge(int dx, int dy) {
        return Arrays.stream(runs)
                .flatMapToInt(run -> IntStream.range(run.column(), run.column() + run.length())
                        .filter(column -> !mask.isOn(column + dx - mask.anchorX(), run.line() + dy - mask.anchorY()))
                        .map(column -> run.line() * stride + column));
    }

    @Override
    public Object reduce(int y) {
        if (y < top || y >= top + height) {
            top = y;
            height = Math.min(results.length, outputHeight - y);
            Object[] rows = new Object[height + mask.height() - 1];
            cache.window(y, rows);
            for (int x = 0; x < count; x += tileWidth) {
                // The last tile overlaps the one before, so that all have one width.
                tile(rows, Math.min(x, count - tileWidth));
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
        for (int place = 0; place < samples; place++) {
            places[order[place]] = place;
        }
        startWindow();
        for (int line = 0; line < height; line++) {
            cancellation.check();
            sweep(line, firstX, order);
        }
    }

    private void startWindow() {
        Arrays.fill(window, 0);
        for (MaskRun run : runs) {
            for (int cell = 0; cell < run.length(); cell++) {
                int place = places[run.line() * stride + run.column() + cell];
                window[place >> 6] |= 1L << place;
            }
        }
        word = 0;
        below = 0;
    }

    private void sweep(int line, int firstX, int[] order) {
        Step across = line % 2 == 0 ? right : left;
        int x = line % 2 == 0 ? 0 : tileWidth - 1;
        if (line > 0) {
            move(down, (line - 1) * stride + x);
        }
        for (int done = 1; ; done++, x += across.distance) {
            long key = keys[order[find()]];
            if (results[line] instanceof int[] ints) {
                ints[firstX + x] = (int) key;
            } else {
                ((long[]) results[line])[firstX + x] = key;
            }
            if (done == tileWidth) {
                return;
            }
            move(across, line * stride + x);
        }
    }

    private void move(Step step, int corner) {
        int[] entering = step.entering;
        int[] leaving = step.leaving;
        int bound = word << 6;
        int change = 0;
        for (int i = 0; i < entering.length; i++) {
            int added = places[corner + entering[i]];
            int removed = places[corner + leaving[i]];
            window[added >> 6] ^= 1L << added;
            window[removed >> 6] ^= 1L << removed;
            change += ((removed - bound) >> 31) - ((added - bound) >> 31);
        }
        below += change;
    }

    private int find() {
        while (below > rank) {
            below -= Long.bitCount(window[--word]);
        }
        while (below + Long.bitCount(window[word]) <= rank) {
            below += Long.bitCount(window[word++]);
        }
        // Halving finds the bit without a branch to mispredict.
        long bits = window[word];
        int skip = rank - below;
        int bit = 0;
        for (int width = 32; width > 0; width >>= 1) {
            int lower = Long.bitCount((bits >>> bit) & ((1L << width) - 1));
            int isAbove = (lower - 1 - skip) >> 31;
            skip -= lower & isAbove;
            bit += width & isAbove;
        }
        return (word << 6) + bit;
    }
}
