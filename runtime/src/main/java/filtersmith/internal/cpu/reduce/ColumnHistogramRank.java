package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.internal.cpu.rows.RowCache;

/** A rank in a rectangle of 8-bit samples. */
final class ColumnHistogramRank implements RowReducer {
    private final RowCache cache;
    private final int height;
    private final int rank;
    private final ColumnHistograms histograms;
    private final int[] results;
    private int row = Integer.MIN_VALUE;

    ColumnHistogramRank(RowCache cache, Mask mask, int rank, int count) {
        this.cache = cache;
        this.height = mask.height();
        this.rank = rank;
        this.histograms = new ColumnHistograms(mask.width(), count + mask.width() - 1);
        this.results = new int[count];
    }

    @Override
    public Object reduce(int y) {
        if (y == row + 1) {
            histograms.count((int[]) cache.row(row, 0), 0, -1);
        } else {
            histograms.clear();
        }
        for (int line = y == row + 1 ? height - 1 : 0; line < height; line++) {
            histograms.count((int[]) cache.row(y, line), 0, 1);
        }
        row = y;
        for (int x = 0; x < results.length; x++) {
            results[x] = histograms.value(x, rank);
        }
        return results;
    }
}
