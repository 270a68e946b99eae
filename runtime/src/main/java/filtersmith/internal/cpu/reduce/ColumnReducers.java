package filtersmith.internal.cpu.reduce;

import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;
import java.util.Arrays;

/** Reduces each column of a padded row over the mask's height, at a cost that does not grow with that height. */
public final class ColumnReducers {
    private static final int DIRECT_HEIGHT = 3;

    /** Up to this height, a block is as tall as its mask however long the rows are, so that sums round alike. */
    public static final int WHOLE_BLOCK_HEIGHT = 127;

    private ColumnReducers() {}

    /** Returns the rows in a block of floating sums, for a mask of at most {@link #WHOLE_BLOCK_HEIGHT}. */
    public static int blockOfSums(int height) {
        return height <= DIRECT_HEIGHT ? 1 : height;
    }

    public static RowReducer create(Combiner combiner, RowCache cache, int height) {
        if (height == 1) {
            return y -> cache.row(y, 0);
        }
        if (height <= DIRECT_HEIGHT) {
            Object columns = cache.newRow();
            return y -> combineLines(combiner, cache, y, 0, height, columns);
        }
        return combiner.isIntegerSum() ? new Running(combiner, cache, height) : new Blocks(combiner, cache, height);
    }

    private static Object combineLines(Combiner combiner, RowCache cache, int y, int from, int to, Object result) {
        if (to - from == 1) {
            return RowArrays.copy(cache.row(y, from), 0, result, cache.length());
        }
        if (to - from == 3 && cache.holdsWindow()) {
            combiner.apply(cache.row(y, from), cache.row(y, from + 1), cache.row(y, from + 2), result, cache.length());
            return result;
        }
        combiner.apply(cache.row(y, from), cache.row(y, from + 1), result, cache.length());
        for (int line = from + 2; line < to; line++) {
            combiner.apply(result, cache.row(y, line), result, cache.length());
        }
        return result;
    }

    /** Adds the row that enters the window, and subtracts the one that leaves. */
    private static final class Running implements RowReducer {
        private final Combiner add;
        private final RowCache cache;
        private final int height;
        private final Object sums;
        private int nextRow = -1;

        Running(Combiner add, RowCache cache, int height) {
            this.add = add;
            this.cache = cache;
            this.height = height;
            this.sums = cache.newRow();
        }

        @Override
        public Object reduce(int y) {
            if (y == nextRow) {
                // Two passes, because a cache that is smaller than the window may give both rows one slot.
                subtract(sums, cache.row(y, -1), cache.length());
                add.apply(sums, cache.row(y, height - 1), sums, cache.length());
            } else {
                combineLines(add, cache, y, 0, height, sums);
            }
            nextRow = y + 1;
            return sums;
        }

        private static void subtract(Object sums, Object row, int length) {
            if (sums instanceof int[] ints) {
                int[] leaving = (int[]) row;
                for (int i = 0; i < length; i++) {
                    ints[i] -= leaving[i];
                }
            } else {
                long[] longs = (long[]) sums;
                long[] leaving = (long[]) row;
                for (int i = 0; i < length; i++) {
                    longs[i] -= leaving[i];
                }
            }
        }
    }

    /**
     * The method of van Herk, Gil and Werman. The windows of a block of output rows all hold the first one's last line.
     * Each is a suffix of the first window, computed ahead, and a prefix of what follows, which grows row by row.
     */
    private static final class Blocks implements RowReducer {
        private final Combiner combiner;
        private final RowCache cache;
        private final int height;
        private final Object[] suffixes;
        private final Object prefix;
        private int nextRow = -1;
        private int firstRow;

        Blocks(Combiner combiner, RowCache cache, int height) {
            this.combiner = combiner;
            this.cache = cache;
            this.height = height;
            this.suffixes = new Object
                    [height <= WHOLE_BLOCK_HEIGHT
                            ? height
                            : Math.min(height, cache.shape().affordable())];
            Arrays.setAll(suffixes, unused -> cache.newRow());
            this.prefix = cache.newRow();
        }

        @Override
        public Object reduce(int y) {
            if (y != nextRow) {
                // Sums round by where their block starts, which must not depend on the rows that this thread was given.
                firstRow = combiner.isSum() ? y - y % suffixes.length : y;
                for (int earlier = firstRow; earlier < y; earlier++) {
                    advance(earlier);
                }
            }
            nextRow = y + 1;
            return advance(y);
        }

        private Object advance(int y) {
            int index = (y - firstRow) % suffixes.length;
            int length = cache.length();
            if (index == 0) {
                int last = suffixes.length - 1;
                combineLines(combiner, cache, y, last, height, suffixes[last]);
                for (int line = last - 1; line >= 0; line--) {
                    combiner.apply(cache.row(y, line), suffixes[line + 1], suffixes[line], length);
                }
                return suffixes[0];
            }
            Object entering = cache.row(y, height - 1);
            if (index == 1) {
                RowArrays.copy(entering, 0, prefix, length);
            } else {
                combiner.apply(prefix, entering, prefix, length);
            }
            combiner.apply(suffixes[index], prefix, suffixes[index], length);
            return suffixes[index];
        }
    }
}
