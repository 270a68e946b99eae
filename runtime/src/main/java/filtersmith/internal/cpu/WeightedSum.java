package filtersmith.internal.cpu;

import filtersmith.spi.NumberKind;
import java.util.Arrays;

/** Adds weighted rows to zero, in order. Rows are taken two at a time, which halves the traffic on the total. */
final class WeightedSum {
    private final NumberKind kind;
    private final int count;
    private final boolean rowsStayValid;
    private final Object total;
    private final Object[] buffers = new Object[2];
    private Object waitingRow;
    private double waitingWeight;
    private boolean waiting;

    WeightedSum(NumberKind kind, int count, boolean rowsStayValid) {
        this.kind = kind;
        this.count = count;
        this.rowsStayValid = rowsStayValid;
        this.total = RowArrays.create(kind, count);
        Arrays.setAll(buffers, unused -> RowArrays.create(kind, count));
        this.waitingRow = buffers[0];
    }

    void clear() {
        RowArrays.fill(total, 0);
    }

    /** Adds a row from an offset on. The weight is exact in the row's type. */
    void add(Object row, int offset, double weight) {
        // A floating zero still counts, because it turns an infinity into NaN.
        if (weight == 0 && (kind == NumberKind.INT || kind == NumberKind.LONG)) {
            return;
        }
        if (waiting) {
            addTwo(waitingRow, waitingWeight, RowArrays.shifted(row, offset, buffers[1], count), weight);
        } else {
            waitingRow = offset == 0 && rowsStayValid ? row : RowArrays.copy(row, offset, buffers[0], count);
            waitingWeight = weight;
        }
        waiting = !waiting;
    }

    Object total() {
        if (waiting) {
            addOne(waitingRow, waitingWeight);
            waiting = false;
        }
        return total;
    }

    private void addOne(Object a, double u) {
        switch (kind) {
            case INT -> add((int[]) a, (int) u, (int[]) total, count);
            case LONG -> add((long[]) a, (long) u, (long[]) total, count);
            case FLOAT -> add((float[]) a, (float) u, (float[]) total, count);
            case DOUBLE -> add((double[]) a, u, (double[]) total, count);
        }
    }

    private void addTwo(Object a, double u, Object b, double v) {
        switch (kind) {
            case INT -> add((int[]) a, (int) u, (int[]) b, (int) v, (int[]) total, count);
            case LONG -> add((long[]) a, (long) u, (long[]) b, (long) v, (long[]) total, count);
            case FLOAT -> add((float[]) a, (float) u, (float[]) b, (float) v, (float[]) total, count);
            case DOUBLE -> add((double[]) a, u, (double[]) b, v, (double[]) total, count);
        }
    }

    private static void add(int[] a, int u, int[] total, int count) {
        for (int i = 0; i < count; i++) {
            total[i] += a[i] * u;
        }
    }

    private static void add(long[] a, long u, long[] total, int count) {
        for (int i = 0; i < count; i++) {
            total[i] += a[i] * u;
        }
    }

    private static void add(float[] a, float u, float[] total, int count) {
        for (int i = 0; i < count; i++) {
            total[i] = Math.fma(a[i], u, total[i]);
        }
    }

    private static void add(double[] a, double u, double[] total, int count) {
        for (int i = 0; i < count; i++) {
            total[i] = Math.fma(a[i], u, total[i]);
        }
    }

    private static void add(int[] a, int u, int[] b, int v, int[] total, int count) {
        for (int i = 0; i < count; i++) {
            total[i] += a[i] * u + b[i] * v;
        }
    }

    private static void add(long[] a, long u, long[] b, long v, long[] total, int count) {
        for (int i = 0; i < count; i++) {
            total[i] += a[i] * u + b[i] * v;
        }
    }

    private static void add(float[] a, float u, float[] b, float v, float[] total, int count) {
        for (int i = 0; i < count; i++) {
            total[i] = Math.fma(b[i], v, Math.fma(a[i], u, total[i]));
        }
    }

    private static void add(double[] a, double u, double[] b, double v, double[] total, int count) {
        for (int i = 0; i < count; i++) {
            total[i] = Math.fma(b[i], v, Math.fma(a[i], u, total[i]));
        }
    }
}
