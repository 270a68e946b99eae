package filtersmith.internal.cpu.resample;

import static filtersmith.ResamplingAxis.RUN;

import filtersmith.ResamplingAxis;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.cpu.reduce.WeightedSum;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.spi.NumberKind;
import java.util.Arrays;

/** Adds up the source's rows for one row of the result. It keeps them for the next, as far as memory allows. */
final class DownPass {
    private static final int MOST_KEPT_SAMPLES = 1 << 20;

    private final ResamplingAxis axis;
    private final SourceRows source;
    private final NumberKind kind;
    private final Object[] kept;
    private final int[] keptRows;
    private final WeightedSum sum;
    private final double[] runs;
    private final Cancellation cancellation = Cancellation.current();

    DownPass(ResamplingAxis axis, SourceRows source, NumberKind kind) {
        this.axis = axis;
        this.source = source;
        this.kind = kind;
        boolean keepsAll = (long) axis.mostTaps() * Math.max(RUN, source.length) <= MOST_KEPT_SAMPLES;
        kept = new Object[keepsAll ? axis.mostTaps() : 1];
        Arrays.setAll(kept, unused -> RowArrays.create(kind, source.length));
        keptRows = new int[kept.length];
        Arrays.fill(keptRows, -1);
        sum = new WeightedSum(kind, source.length, keepsAll);
        runs = new double[axis.mostTaps() > RUN ? source.length : 0];
    }

    /** Fills a row with the sum of each column's taps, in the order of the samples. */
    void sum(int y, Object ordered) {
        double[] weights = axis.weights(y, kind == NumberKind.FLOAT);
        int first = axis.firstTap(y);
        if (weights.length <= RUN) {
            source.order(run(first, weights, 0), ordered);
            return;
        }
        Arrays.fill(runs, 0);
        for (int tap = 0; tap < weights.length; tap += RUN) {
            cancellation.check();
            add(run(first, weights, tap));
        }
        source.order(kind == NumberKind.FLOAT ? narrowed(runs) : runs, ordered);
    }

    private Object run(int first, double[] weights, int from) {
        sum.clear();
        for (int tap = from; tap < Math.min(weights.length, from + RUN); tap++) {
            if (weights[tap] != 0) {
                sum.add(row(first + tap), 0, weights[tap]);
            }
        }
        return sum.total();
    }

    private Object row(int y) {
        int slot = y % kept.length;
        if (keptRows[slot] != y) {
            source.load(y, kept[slot]);
            keptRows[slot] = y;
        }
        return kept[slot];
    }

    private void add(Object run) {
        for (int i = 0; i < runs.length; i++) {
            runs[i] += run instanceof float[] floats ? floats[i] : ((double[]) run)[i];
        }
    }

    private static float[] narrowed(double[] row) {
        float[] floats = new float[row.length];
        for (int i = 0; i < row.length; i++) {
            floats[i] = (float) row[i];
        }
        return floats;
    }
}
