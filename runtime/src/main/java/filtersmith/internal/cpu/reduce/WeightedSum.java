package filtersmith.internal.cpu.reduce;

import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.VectorLoops;
import filtersmith.spi.NumberKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Adds weighted rows to zero, in order. Rows are taken four at a time, which cuts the traffic on the total. */
public final class WeightedSum {
    static final int BATCH = 4;

    private final NumberKind kind;
    private final int count;
    private final boolean rowsStayValid;
    private final @Nullable VectorLoops vectors;
    private final Object total;
    private final Object zeros;
    private final Object[] buffers = new Object[BATCH];
    private final Object[] rows = new Object[BATCH];
    private final int[] offsets = new int[BATCH];
    private final double[] weights = new double[BATCH];
    private int waiting;

    /** The total, or the zeros until the first rows are added. */
    private Object soFar;

    public WeightedSum(NumberKind kind, int count, boolean rowsStayValid) {
        this.kind = kind;
        this.count = count;
        this.rowsStayValid = rowsStayValid;
        this.vectors = copiesToShift(kind) ? null : VectorLoops.AVAILABLE;
        this.total = RowArrays.create(kind, count);
        this.zeros = RowArrays.create(kind, count);
        this.soFar = zeros;
        Arrays.setAll(buffers, unused -> RowArrays.create(kind, count));
    }

    /** Returns whether adding a row from an offset takes a copy of it. */
    static boolean copiesToShift(NumberKind kind) {
        return VectorLoops.AVAILABLE == null || kind == NumberKind.INT || kind == NumberKind.LONG;
    }

    public void clear() {
        soFar = zeros;
    }

    /** Adds a row from an offset on. The weight is exact in the row's type. */
    public void add(Object row, int offset, double weight) {
        // A floating zero still counts, because it turns an infinity into NaN.
        if (weight == 0 && (kind == NumberKind.INT || kind == NumberKind.LONG)) {
            return;
        }
        boolean inPlace = rowsStayValid && (offset == 0 || vectors != null);
        rows[waiting] = inPlace ? row : RowArrays.copy(row, offset, buffers[waiting], count);
        offsets[waiting] = inPlace ? offset : 0;
        weights[waiting++] = weight;
        if (waiting == BATCH) {
            addWaiting();
        }
    }

    public Object total() {
        while (waiting % (vectors == null ? 2 : BATCH) != 0) {
            // Adding -0 changes no number, not even a zero's sign.
            rows[waiting] = zeros;
            offsets[waiting] = 0;
            weights[waiting++] = -0.0;
        }
        if (waiting > 0) {
            addWaiting();
        }
        return soFar;
    }

    /** Moves the total some elements to the right, after a whole batch. No row may be added from an offset. */
    void shift(int elements) {
        System.arraycopy(soFar, 0, buffers[0], elements, count - elements);
        soFar = buffers[0];
    }

    private void addWaiting() {
        switch (kind) {
            case INT -> add((int[]) soFar, (int[]) total, count);
            case LONG -> add((long[]) soFar, (long[]) total, count);
            case FLOAT -> add((float[]) soFar, (float[]) total, count);
            case DOUBLE -> add((double[]) soFar, (double[]) total, count);
        }
        soFar = total;
        waiting = 0;
    }

    private void add(int[] before, int[] total, int count) {
        int[] a = (int[]) rows[0];
        int[] b = (int[]) rows[1];
        int s = (int) weights[0];
        int t = (int) weights[1];
        if (waiting == 2) {
            for (int i = 0; i < count; i++) {
                total[i] = before[i] + a[i] * s + b[i] * t;
            }
            return;
        }
        int[] c = (int[]) rows[2];
        int[] d = (int[]) rows[3];
        int u = (int) weights[2];
        int v = (int) weights[3];
        for (int i = 0; i < count; i++) {
            total[i] = before[i] + a[i] * s + b[i] * t + c[i] * u + d[i] * v;
        }
    }

    private void add(long[] before, long[] total, int count) {
        long[] a = (long[]) rows[0];
        long[] b = (long[]) rows[1];
        long s = (long) weights[0];
        long t = (long) weights[1];
        if (waiting == 2) {
            for (int i = 0; i < count; i++) {
                total[i] = before[i] + a[i] * s + b[i] * t;
            }
            return;
        }
        long[] c = (long[]) rows[2];
        long[] d = (long[]) rows[3];
        long u = (long) weights[2];
        long v = (long) weights[3];
        for (int i = 0; i < count; i++) {
            total[i] = before[i] + a[i] * s + b[i] * t + c[i] * u + d[i] * v;
        }
    }

    private void add(float[] before, float[] total, int count) {
        if (vectors != null) {
            vectors.addFour(before, rows, offsets, weights, total, count);
            return;
        }
        float[] a = (float[]) rows[0];
        float[] b = (float[]) rows[1];
        float s = (float) weights[0];
        float t = (float) weights[1];
        if (waiting == 2) {
            for (int i = 0; i < count; i++) {
                total[i] = Math.fma(b[i], t, Math.fma(a[i], s, before[i]));
            }
            return;
        }
        float[] c = (float[]) rows[2];
        float[] d = (float[]) rows[3];
        float u = (float) weights[2];
        float v = (float) weights[3];
        for (int i = 0; i < count; i++) {
            total[i] = Math.fma(d[i], v, Math.fma(c[i], u, Math.fma(b[i], t, Math.fma(a[i], s, before[i]))));
        }
    }

    private void add(double[] before, double[] total, int count) {
        if (vectors != null) {
            vectors.addFour(before, rows, offsets, weights, total, count);
            return;
        }
        double[] a = (double[]) rows[0];
        double[] b = (double[]) rows[1];
        double s = weights[0];
        double t = weights[1];
        if (waiting == 2) {
            for (int i = 0; i < count; i++) {
                total[i] = Math.fma(b[i], t, Math.fma(a[i], s, before[i]));
            }
            return;
        }
        double[] c = (double[]) rows[2];
        double[] d = (double[]) rows[3];
        double u = weights[2];
        double v = weights[3];
        for (int i = 0; i < count; i++) {
            total[i] = Math.fma(d[i], v, Math.fma(c[i], u, Math.fma(b[i], t, Math.fma(a[i], s, before[i]))));
        }
    }
}
