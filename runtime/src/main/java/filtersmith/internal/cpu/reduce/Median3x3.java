package filtersmith.internal.cpu.reduce;

import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;

/**
 * The 3x3 median. Each column is sorted once for the three windows that hold it. The median is then the middle one of
 * the greatest low, the middle middle and the least high.
 */
final class Median3x3 implements RowReducer {
    private final Combiner min;
    private final Combiner max;
    private final RowCache cache;
    private final int count;
    private final Object low;
    private final Object middle;
    private final Object high;
    private final Object next;
    private final Object afterNext;
    private final Object scratch;

    Median3x3(Combiner min, Combiner max, RowCache cache, int count) {
        this.min = min;
        this.max = max;
        this.cache = cache;
        this.count = count * cache.shape().stride();
        this.low = cache.newRow();
        this.middle = cache.newRow();
        this.high = cache.newRow();
        this.next = cache.newRow();
        this.afterNext = cache.newRow();
        this.scratch = cache.newRow();
    }

    @Override
    public Object reduce(int y) {
        sortColumns(cache.row(y, 0), cache.row(y, 1), cache.row(y, 2), cache.length());
        across(max, low);
        across(min, high);
        shift(middle);
        keepMiddle(middle, next, afterNext);
        keepMiddle(middle, low, high);
        return middle;
    }

    private void sortColumns(Object a, Object b, Object c, int length) {
        min.apply(a, b, low, length);
        max.apply(a, b, high, length);
        min.apply(high, c, middle, length);
        max.apply(high, c, high, length);
        max.apply(low, middle, middle, length);
        min.apply(low, c, low, length);
    }

    private void across(Combiner combiner, Object row) {
        shift(row);
        combiner.apply(row, next, row, count);
        combiner.apply(row, afterNext, row, count);
    }

    private void shift(Object row) {
        RowArrays.copy(row, cache.shape().stride(), next, count);
        RowArrays.copy(row, 2 * cache.shape().stride(), afterNext, count);
    }

    /** Leaves the middle one of three in the first. */
    private void keepMiddle(Object a, Object b, Object c) {
        min.apply(a, b, scratch, count);
        max.apply(a, b, a, count);
        min.apply(a, c, a, count);
        max.apply(a, scratch, a, count);
    }
}
