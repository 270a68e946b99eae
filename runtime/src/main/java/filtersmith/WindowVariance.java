package filtersmith;

import java.util.function.DoubleBinaryOperator;

/** Defines {@code variance()}, operation for operation. The processor's {@code Variances} spells out the same. */
final class WindowVariance {
    private static final int MOST_CELLS_IN_A_LONG = 1 << 16;

    /** Keeps the sum over the largest mask from overflowing. */
    private static final float SCALE = 0x1p-27f;

    private final Window window;
    private final boolean inFloats;

    private WindowVariance(Window window, boolean inFloats) {
        this.window = window;
        this.inFloats = inFloats;
    }

    static float inFloats(Window window, boolean ofIntegers) {
        return (float) new WindowVariance(window, true).compute(ofIntegers);
    }

    static double inDoubles(Window window, boolean ofIntegers) {
        return new WindowVariance(window, false).compute(ofIntegers);
    }

    private double compute(boolean ofIntegers) {
        return ofIntegers ? fromExactSums() : inTwoPasses();
    }

    private double fromExactSums() {
        long count = window.count();
        long sum = 0;
        long squares = 0;
        for (double sample : window.samples()) {
            long whole = (long) sample;
            sum += whole;
            squares += whole * whole;
        }
        long wrapped = count * squares - sum * sum;
        double scaled = inFloats ? (float) wrapped : (double) wrapped;
        if (count > MOST_CELLS_IN_A_LONG) {
            // Doubles lose the last digits, but tell how often the long has wrapped.
            double estimate = (double) count * (double) squares - (double) sum * (double) sum;
            scaled = rounded(Math.rint((estimate - (double) wrapped) * 0x1p-64) * 0x1p64 + (double) wrapped);
        }
        return rounded(scaled / rounded(count() * count()));
    }

    /** The mean is found as an offset from one of the samples, so that a flat window's is exact. */
    private double inTwoPasses() {
        double[] samples = window.samples();
        double pivot = window.isOn(0, 0) ? window.sample(0, 0) : samples[samples.length - 1];
        double scaledPivot = rounded(-pivot * SCALE);
        double offset = total((sum, sample) -> rounded(sum + fma(sample, SCALE, scaledPivot)));
        double mean = fma(rounded(offset / count()), 1 / SCALE, pivot);
        double squares = total((sum, sample) -> fma(rounded(sample - mean), rounded(sample - mean), sum));
        double error = rounded(total((sum, sample) -> rounded(sum + rounded(sample - mean))) / count());
        return squares == Double.POSITIVE_INFINITY
                ? squares
                : Math.max(fma(-error, error, rounded(squares / count())), 0);
    }

    /** Each row has a sum of its own, which keeps the error in step with the mask's sides and not its area. */
    private double total(DoubleBinaryOperator add) {
        double total = 0;
        for (int dy = window.minDy(); dy <= window.maxDy(); dy++) {
            double row = 0;
            for (int dx = window.minDx(); dx <= window.maxDx(); dx++) {
                row = window.isOn(dx, dy) ? add.applyAsDouble(row, window.sample(dx, dy)) : row;
            }
            total = rounded(total + row);
        }
        return total;
    }

    private double count() {
        return rounded(window.count());
    }

    /** A double has more than twice a float's digits, so rounding twice gives the float operation's own result. */
    private double rounded(double value) {
        return inFloats ? (float) value : value;
    }

    private double fma(double a, double b, double c) {
        return inFloats ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
    }
}
