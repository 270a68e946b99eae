package filtersmith.internal.cpu.reduce;

import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;

/**
 * A sum, minimum or maximum over a mask with cells off, in about one pass for each run.
 *
 * <p>The runs are stacked with their left ends aligned, longest first. Between two lengths, the same runs cover every
 * column, so that slice of the stack is reduced along the row just once.
 */
final class RunsReducer implements RowReducer {
    private final Combiner combiner;
    private final RowCache cache;
    private final MaskRun[] runs;
    private final int count;
    private final RowWindows windows;
    private final Object stack;
    private final Object shifted;
    private final Object results;

    RunsReducer(Combiner combiner, RowCache cache, MaskRun[] runs, int count) {
        this.combiner = combiner;
        this.cache = cache;
        this.runs = runs;
        this.count = count;
        this.windows = new RowWindows(combiner, cache);
        this.stack = cache.newRow();
        this.shifted = cache.newRow();
        this.results = cache.newRow();
    }

    @Override
    public Object reduce(int y) {
        for (int i = 0; i < runs.length; i++) {
            MaskRun run = runs[i];
            accumulate(cache.row(y, run.line()), run.column(), stack, count + run.length() - 1, i == 0);
            int shorter = i + 1 < runs.length ? runs[i + 1].length() : 0;
            if (shorter < run.length()) {
                Object slice = windows.reduce(stack, run.length() - shorter, count + shorter);
                accumulate(slice, shorter, results, count, run.length() == runs[0].length());
            }
        }
        return results;
    }

    private void accumulate(Object row, int column, Object total, int pixels, boolean first) {
        int offset = column * cache.shape().stride();
        int length = pixels * cache.shape().stride();
        if (first) {
            RowArrays.copy(row, offset, total, length);
        } else {
            combiner.applyShifted(total, row, offset, shifted, total, length);
        }
    }
}
