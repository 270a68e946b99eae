package filtersmith.internal.cpu.resample;

import static filtersmith.ResamplingAxis.RUN;

import filtersmith.ResamplingAxis;
import filtersmith.spi.NumberKind;
import java.util.Arrays;

/**
 * Adds up the columns' sums for each pixel of a row. No loop over taps that start anywhere is vectorised, so floats take
 * a few taps of all channels at a time, which share their weights and their bounds checks.
 */
final class AcrossPass {
    /** The pixels after a row's last that a group of taps may read, with weights of 0. */
    static final int SLACK = RUN + 4;

    private final int channels;
    private final int count;
    private final boolean mayBeNan;

    /** By pixel: the sample at which its taps start, and their weights. */
    private final int[] starts;

    private final double[][] weights;

    /** The same weights by group of taps: two or four for each pixel. Empty if the sums are long, or of doubles. */
    private final float[][] groups;

    private final float[] zeros;

    /** Takes the result's columns, and the source's column at which the rows start. */
    AcrossPass(ResamplingAxis axis, int x, int count, int left, int channels, NumberKind kind, boolean mayBeNan) {
        this.channels = channels;
        this.count = count;
        this.mayBeNan = mayBeNan;
        starts = new int[count];
        Arrays.setAll(starts, i -> (axis.firstTap(x + i) - left) * channels);
        weights = new double[count][];
        Arrays.setAll(weights, i -> axis.weights(x + i, kind == NumberKind.FLOAT));
        int taps = kind == NumberKind.FLOAT && axis.mostTaps() <= RUN ? axis.mostTaps() : 0;
        groups = new float[(taps + 3) / 4][];
        Arrays.setAll(groups, group -> group(4 * group, taps - 4 * group > 2 ? 4 : 2));
        zeros = new float[count];
    }

    private float[] group(int first, int size) {
        float[] group = new float[size * count];
        for (int i = 0; i < count; i++) {
            for (int tap = first; tap < Math.min(first + size, weights[i].length); tap++) {
                group[size * i + tap - first] = (float) weights[i][tap];
            }
        }
        return group;
    }

    /** Fills a row of results for each channel. */
    void sum(Object columns, Object[] results) {
        if (groups.length > 0) {
            sumInGroups((float[]) columns, results);
            return;
        }
        for (int channel = 0; channel < channels; channel++) {
            for (int i = 0; i < count; i++) {
                if (columns instanceof float[] floats) {
                    ((float[]) results[channel])[i] = sum(floats, starts[i] + channel, weights[i]);
                } else {
                    ((double[]) results[channel])[i] = sum((double[]) columns, starts[i] + channel, weights[i]);
                }
            }
        }
    }

    private void sumInGroups(float[] columns, Object[] results) {
        for (Object result : results) {
            System.arraycopy(zeros, 0, result, 0, count);
        }
        for (int group = 0; group < groups.length; group++) {
            TapGroups.add(columns, starts, 4 * group * channels, groups[group], results);
        }
        for (int channel = 0; mayBeNan && channel < channels; channel++) {
            mend(columns, channel, (float[]) results[channel]);
        }
    }

    /** A weight of 0 may have met a sample that is not finite, or turned the sign of a zero. */
    private void mend(float[] columns, int channel, float[] results) {
        for (int i = 0; i < count; i++) {
            results[i] += 0f;
        }
        for (int i = nextNan(results, 0); i < count; i = nextNan(results, i + 1)) {
            results[i] = sum(columns, starts[i] + channel, weights[i]);
        }
    }

    private static int nextNan(float[] row, int from) {
        int i = from;
        while (i < row.length && !Float.isNaN(row[i])) {
            i++;
        }
        return i;
    }

    private float sum(float[] columns, int start, double[] weights) {
        double total = 0;
        for (int first = 0; first < weights.length; first += RUN) {
            float run = 0;
            for (int tap = first; tap < Math.min(weights.length, first + RUN); tap++) {
                run = weights[tap] == 0 ? run : Math.fma((float) weights[tap], columns[start + tap * channels], run);
            }
            total += run;
        }
        return (float) total;
    }

    private double sum(double[] columns, int start, double[] weights) {
        double total = 0;
        for (int first = 0; first < weights.length; first += RUN) {
            double run = 0;
            for (int tap = first; tap < Math.min(weights.length, first + RUN); tap++) {
                run = weights[tap] == 0 ? run : Math.fma(weights[tap], columns[start + tap * channels], run);
            }
            total += run;
        }
        return total;
    }
}
