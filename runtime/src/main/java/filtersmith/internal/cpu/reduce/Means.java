package filtersmith.internal.cpu.reduce;

import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.SampleEncoding;
import filtersmith.spi.NumberKind;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Divides floating sums. A row in which one is not finite is summed again, scaled, at the same cost for any mask. */
final class Means implements RowReducer {
    private final RowReducer sums;
    private final NumberKind kind;
    private final int cells;
    private final int count;
    private final Object means;
    private final Object products;
    private final Object zeros;
    private final Supplier<RowReducer> newScaledSums;
    private @Nullable RowReducer scaledSums;

    Means(RowReducer sums, NumberKind kind, int cells, int count, Supplier<RowReducer> newScaledSums) {
        this.sums = sums;
        this.kind = kind;
        this.cells = cells;
        this.count = count;
        this.means = RowArrays.create(kind, count);
        this.products = RowArrays.create(kind, count);
        this.zeros = RowArrays.create(kind, count);
        this.newScaledSums = newScaledSums;
    }

    @Override
    public Object reduce(int y) {
        Object row = RowArrays.converted(sums.reduce(y), means, count);
        if (kind == NumberKind.FLOAT ? divide((float[]) row) : divide((double[]) row)) {
            return means;
        }
        scaledSums = scaledSums == null ? newScaledSums.get() : scaledSums;
        double[] scaled = (double[]) scaledSums.reduce(y);
        for (int i = 0; i < count; i++) {
            if (means instanceof float[] floats && !Float.isFinite(floats[i])) {
                floats[i] = (float) hugeMean(scaled[i]);
            } else if (means instanceof double[] doubles && !Double.isFinite(doubles[i])) {
                doubles[i] = hugeMean(scaled[i]);
            }
        }
        return means;
    }

    /** A mean that lies within the sum's rounding error of the greatest double is that. */
    private double hugeMean(double scaledSum) {
        double mean = scaledSum / cells / SampleEncoding.SCALE;
        boolean isGreatest = Double.isFinite(scaledSum) && Math.abs(mean) >= Double.MAX_VALUE * (1 - cells * 0x1p-53);
        return isGreatest ? Math.copySign(Double.MAX_VALUE, mean) : mean;
    }

    /** Returns whether all are finite. Only then does each differ from itself by 0, which a vectorised comparison sees. */
    private boolean divide(float[] row) {
        float[] out = (float[]) means;
        float divisor = cells;
        float[] own = (float[]) products;
        for (int i = 0; i < count; i++) {
            float sum = row[i];
            out[i] = (sum + 0) / divisor;
            own[i] = Math.abs(sum) * 0;
        }
        return Arrays.equals(own, (float[]) zeros);
    }

    private boolean divide(double[] row) {
        double[] out = (double[]) means;
        double divisor = cells;
        double[] own = (double[]) products;
        for (int i = 0; i < count; i++) {
            double sum = row[i];
            out[i] = (sum + 0) / divisor;
            own[i] = Math.abs(sum) * 0;
        }
        return Arrays.equals(own, (double[]) zeros);
    }
}
