package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.internal.cpu.rows.RowCache;
import filtersmith.spi.NumberKind;

/** Convolves tap by tap, in the order that the windows define, so that floating results agree bit for bit. */
final class ConvolutionReducers {
    private ConvolutionReducers() {}

    static RowReducer dense(NumberKind kind, RowCache cache, Mask mask, double[] weights, int count) {
        WeightedSum sum = new WeightedSum(kind, count, cache.holdsWindow());
        return y -> {
            sum.clear();
            int next = weights.length - 1;
            for (int line = 0; line < mask.height(); line++) {
                Object row = cache.row(y, line);
                for (int column = 0; column < mask.width(); column++, next--) {
                    if (mask.isOn(column - mask.anchorX(), line - mask.anchorY())) {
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
        WeightedSum across = new WeightedSum(kind, count, true);
        return y -> {
            down.clear();
            for (int line = 0; line < columnWeights.length; line++) {
                double weight = columnWeights[columnWeights.length - 1 - line];
                if (weight != 0) {
                    down.add(cache.row(y, line), 0, weight);
                }
            }
            Object columns = down.total();
            across.clear();
            for (int column = 0; column < rowWeights.length; column++) {
                double weight = rowWeights[rowWeights.length - 1 - column];
                if (weight != 0) {
                    across.add(columns, column, weight);
                }
            }
            return across.total();
        };
    }
}
