package filtersmith.internal.cpu.reduce;

import static filtersmith.internal.cpu.reduce.WeightedSum.BATCH;

import filtersmith.Mask;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;
import filtersmith.spi.NumberKind;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Convolves tap by tap, in the order that the windows define, so that floating results agree bit for bit. */
final class ConvolutionReducers {
    /** The shifted lines of a larger mask leave the caches. */
    private static final int MOST_KEPT_CELLS = 49;

    private ConvolutionReducers() {}

    static RowReducer dense(NumberKind kind, RowCache cache, Mask mask, double[] weights, int count) {
        WeightedSum sum = new WeightedSum(kind, count, cache.holdsWindow());
        boolean keepsLines = WeightedSum.copiesToShift(kind)
                && cache.holdsWindow()
                && mask.width() * mask.height() <= MOST_KEPT_CELLS
                && mask.count() == mask.width() * mask.height();
        ShiftedLines shifted = keepsLines ? new ShiftedLines(cache, mask, count) : null;
        return y -> {
            Object[][] lines = shifted == null ? null : shifted.at(y);
            sum.clear();
            int next = weights.length - 1;
            for (int line = 0; line < mask.height(); line++) {
                Object row = cache.row(y, line);
                for (int column = 0; column < mask.width(); column++, next--) {
                    if (lines != null) {
                        sum.add(lines[line][column], 0, weights[next]);
                    } else if (mask.isOn(column - mask.anchorX(), line - mask.anchorY())) {
                        sum.add(row, column, weights[next]);
                    }
                }
            }
            return sum.total();
        };
    }

    static RowReducer separable(
            NumberKind kind, RowCache cache, double[] rowWeights, double[] columnWeights, int count) {
        WeightedSum down = new WeightedSum(kind, cache.length(), cache.holdsWindow());
        boolean isLong = rowWeights.length > 2 * BATCH && rowWeights.length <= count / 8;
        UnaryOperator<Object> across = isLong
                        && WeightedSum.copiesToShift(kind)
                        && Arrays.stream(rowWeights).allMatch(weight -> weight != 0)
                ? shiftingTotal(kind, rowWeights, count)
                : shiftingTaps(kind, rowWeights, count);
        return y -> {
            down.clear();
            for (int line = 0; line < columnWeights.length; line++) {
                double weight = columnWeights[columnWeights.length - 1 - line];
                if (weight != 0) {
                    down.add(cache.row(y, line), 0, weight);
                }
            }
            return across.apply(down.total());
        };
    }

    private static UnaryOperator<Object> shiftingTaps(NumberKind kind, double[] weights, int count) {
        WeightedSum sum = new WeightedSum(kind, count, true);
        return row -> {
            sum.clear();
            for (int column = 0; column < weights.length; column++) {
                double weight = weights[weights.length - 1 - column];
                if (weight != 0) {
                    sum.add(row, column, weight);
                }
            }
            return sum.total();
        };
    }

    /** All batches of taps read the same few shifts of the row, and the total moves along: one copy for each batch. */
    private static UnaryOperator<Object> shiftingTotal(NumberKind kind, double[] weights, int count) {
        int padded = count + weights.length - 1;
        int lastBatch = (weights.length - 1) / BATCH * BATCH;
        WeightedSum sum = new WeightedSum(kind, count + lastBatch, true);
        Object[] shifts = new Object[BATCH];
        Arrays.setAll(shifts, unused -> RowArrays.create(kind, padded));
        Object results = RowArrays.create(kind, count);
        return row -> {
            shifts[0] = row;
            for (int by = 1; by < BATCH; by++) {
                RowArrays.copy(row, by, shifts[by], padded - by);
            }
            sum.clear();
            for (int column = 0; column < weights.length; column++) {
                if (column > 0 && column % BATCH == 0) {
                    sum.shift(BATCH);
                }
                sum.add(shifts[column % BATCH], 0, weights[weights.length - 1 - column]);
            }
            return RowArrays.copy(sum.total(), lastBatch, results, count);
        };
    }
}
