package filtersmith;

import java.util.function.IntToDoubleFunction;

/** Defines the samplers' reads between pixels. The processor spells out the same operations for the other back ends. */
enum BetweenPixels {
    IN_FLOATS,
    IN_DOUBLES;

    /** Within this, the places of all taps fit an int. */
    private static final double FARTHEST = 0x1p30;

    private interface Line {
        /** Takes the samples by their offset from the pixel before the place, and the place's share of the way on. */
        double between(IntToDoubleFunction samples, double share);
    }

    double linear(Sampler image, double x, double y, int channel) {
        return read(image, x, y, channel, this::linear);
    }

    double cubic(Sampler image, double x, double y, int channel) {
        return read(image, x, y, channel, this::cubic);
    }

    private double read(Sampler image, double x, double y, int channel, Line line) {
        int left = (int) Math.floor(limited(x));
        int top = (int) Math.floor(limited(y));
        double across = rounded(limited(x) - left);
        return line.between(
                dy -> line.between(dx -> image.sample(left + dx, top + dy, channel), across),
                rounded(limited(y) - top));
    }

    private double linear(IntToDoubleFunction samples, double share) {
        double own = samples.applyAsDouble(0);
        return share == 0 ? own : towards(own, own, samples.applyAsDouble(1), share);
    }

    /** Weighs differences, so that a flat image stays exactly flat. */
    private double cubic(IntToDoubleFunction samples, double share) {
        double own = samples.applyAsDouble(0);
        if (share == 0) {
            return own;
        }
        double before = rounded(fma(fma(share, -0.5, 1), share, -0.5) * share);
        double after = rounded(fma(fma(share, -1.5, 2), share, 0.5) * share);
        double last = rounded(rounded(fma(share, 0.5, -0.5) * share) * share);
        double sum = towards(own, own, samples.applyAsDouble(-1), before);
        sum = towards(sum, own, samples.applyAsDouble(1), after);
        return towards(sum, own, samples.applyAsDouble(2), last);
    }

    private double towards(double sum, double own, double other, double weight) {
        return fma(weight, rounded(other - own), sum);
    }

    private static double limited(double place) {
        return Math.min(Math.max(place, -FARTHEST), FARTHEST);
    }

    private double fma(double a, double b, double c) {
        return this == IN_FLOATS ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
    }

    /** A sum or product of two floats that is rounded to double first still rounds to the same float. */
    private double rounded(double value) {
        return this == IN_FLOATS ? (float) value : value;
    }
}
