package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatMath;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;

/**
 * Smooths, but keeps edges: a mean in which a neighbour's weight falls as a Gaussian of its distance, and again of how
 * much it differs from the pixel. For colours, that is the mean absolute difference of the first three channels, so
 * all channels share their weights. Neighbours that are NaN or infinite there get no weight.
 */
@Filter
final class Bilateral {
    /** A weight of exp(-20) is lost in a float sum that holds the pixel's own weight of 1. */
    private static final float NEGLIGIBLE = 20;

    private static final float LEAST_TOTAL = 1e-9f;

    // The argument of decay is START - SLOPE * t.
    static final float START = 0.637192f;
    static final float SLOPE = 0.02511539f;

    record Three(float first, float second, float third) {}

    record Four(float first, float second, float third, float fourth) {
        Three colours() {
            return new Three(first, second, third);
        }
    }

    private Bilateral() {}

    /**
     * Returns the filter over a disk whose radius is 1.5 times {@code sigmaSpace}, rounded, and at least 1.
     *
     * @param sigmaSpace in pixels
     * @param sigmaRange in the units of the samples
     */
    @Factory
    static BilateralFilter of(double sigmaSpace, double sigmaRange) {
        int radius = (int) Math.max(1, Math.rint(1.5 * Checks.positive("sigmaSpace", sigmaSpace)));
        return of(Mask.disk(radius), sigmaSpace, sigmaRange);
    }

    /** Returns the filter over any mask. */
    @Factory
    static BilateralFilter of(Mask mask, double sigmaSpace, double sigmaRange) {
        Checks.positive("sigmaSpace", sigmaSpace);
        Checks.positive("sigmaRange", sigmaRange);
        return BilateralFilter.create(mask, 0.5 / (sigmaSpace * sigmaSpace), Math.sqrt(0.5) / sigmaRange);
    }

    @Kernel
    static float gray(IntWindow in, double spaceScale, double rangeScale) {
        float space = slope((float) spaceScale);
        float range = slope((float) rangeScale * (float) rangeScale);
        float own = (float) in.at(0, 0);
        float pull = 0;
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                if (in.isOn(dx, dy)) {
                    float step = in.at(dx, dy) - own;
                    float weight = decay(Math.fma(step * step, range, Math.fma(squared(dx, dy), space, START)));
                    pull = Math.fma(weight, step, pull);
                    total += weight;
                }
            }
        }
        return pulled(own, pull, total);
    }

    @Kernel
    static Three three(IntWindow in, double spaceScale, double rangeScale) {
        return smooth(in, false, (float) spaceScale, (float) rangeScale / 3).colours();
    }

    @Kernel
    static Four four(IntWindow in, double spaceScale, double rangeScale) {
        return smooth(in, true, (float) spaceScale, (float) rangeScale / 3);
    }

    private static Four smooth(IntWindow in, boolean hasFour, float spaceScale, float rangeScale) {
        float space = slope(spaceScale);
        float range = slope(rangeScale * rangeScale);
        Four own = new Four(in.at(0, 0, 0), in.at(0, 0, 1), in.at(0, 0, 2), hasFour ? in.at(0, 0, 3) : 0);
        Four pull = new Four(0, 0, 0, 0);
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                if (in.isOn(dx, dy)) {
                    Four step = new Four(
                            in.at(dx, dy, 0) - own.first,
                            in.at(dx, dy, 1) - own.second,
                            in.at(dx, dy, 2) - own.third,
                            hasFour ? in.at(dx, dy, 3) - own.fourth : 0);
                    float size = size(step);
                    float weight = decay(Math.fma(size * size, range, Math.fma(squared(dx, dy), space, START)));
                    pull = plus(pull, weight, step);
                    total += weight;
                }
            }
        }
        return pulled(own, pull, total);
    }

    @Kernel
    static float gray(FloatWindow in, double spaceScale, double rangeScale) {
        float own = in.at(0, 0);
        float pull = 0;
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                if (in.isOn(dx, dy)) {
                    float step = in.at(dx, dy) - own;
                    float range = step * (float) rangeScale;
                    float exponent = Math.fma(-range, range, squared(dx, dy) * -(float) spaceScale);
                    float weight = FloatMath.exp(exponent);
                    if (exponent > -NEGLIGIBLE) {
                        pull = Math.fma(weight, step, pull);
                        total += weight;
                    }
                }
            }
        }
        return pulled(own, pull, total);
    }

    @Kernel
    static Three three(FloatWindow in, double spaceScale, double rangeScale) {
        return smooth(in, false, (float) spaceScale, (float) rangeScale / 3).colours();
    }

    @Kernel
    static Four four(FloatWindow in, double spaceScale, double rangeScale) {
        return smooth(in, true, (float) spaceScale, (float) rangeScale / 3);
    }

    private static Four smooth(FloatWindow in, boolean hasFour, float spaceScale, float rangeScale) {
        Four own = new Four(in.at(0, 0, 0), in.at(0, 0, 1), in.at(0, 0, 2), hasFour ? in.at(0, 0, 3) : 0);
        Four pull = new Four(0, 0, 0, 0);
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                if (in.isOn(dx, dy)) {
                    Four step = new Four(
                            in.at(dx, dy, 0) - own.first,
                            in.at(dx, dy, 1) - own.second,
                            in.at(dx, dy, 2) - own.third,
                            hasFour ? in.at(dx, dy, 3) - own.fourth : 0);
                    float range = size(step) * rangeScale;
                    float exponent = Math.fma(-range, range, squared(dx, dy) * -spaceScale);
                    float weight = FloatMath.exp(exponent);
                    if (exponent > -NEGLIGIBLE) {
                        pull = plus(pull, weight, step);
                        total += weight;
                    }
                }
            }
        }
        return pulled(own, pull, total);
    }

    @Kernel
    static double apply(DoubleWindow in, double spaceScale, double rangeScale) {
        double sample = in.at(0, 0);
        double first = in.at(0, 0, 0);
        double second = in.at(0, 0, 1);
        double third = in.at(0, 0, 2);
        double pull = 0;
        double total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                double range = rangeScale / 3
                        * (Math.abs(in.at(dx, dy, 0) - first)
                                + Math.abs(in.at(dx, dy, 1) - second)
                                + Math.abs(in.at(dx, dy, 2) - third));
                double weight = in.isOn(dx, dy) ? Math.exp(-range * range - spaceScale * (dx * dx + dy * dy)) : 0;
                if (weight > 0) {
                    pull += weight * (in.at(dx, dy) - sample);
                    total += weight;
                }
            }
        }
        return total > 0 ? sample + pull / total : sample;
    }

    /**
     * Returns exp(-t) within 5e-6, given {@code START - SLOPE * t}, and next to nothing from t = 27 on. That is enough for
     * integer pixels, in half the operations of {@code FloatMath.exp}, and a CPU vectorises them all. The constants are a
     * fit of the last root to exp(-t / 2).
     */
    static float decay(float argument) {
        float root = Math.max(argument, -0.040923502f);
        root = Math.fma(root, root, 0.45278046f);
        root = Math.fma(root, root, 0.39884666f);
        root = Math.fma(root, root, -0.29091522f);
        root = Math.fma(root, root, -8.5011864e-4f);
        root = Math.fma(root, root, -2.3619266e-5f);
        return root * root;
    }

    /** A finite slope gives 0 where the difference is 0, however small the sigma. */
    private static float slope(float scale) {
        return -SLOPE * Math.min(scale, Float.MAX_VALUE);
    }

    private static float squared(int dx, int dy) {
        return (float) (dx * dx + dy * dy);
    }

    private static float size(Four step) {
        return Math.abs(step.first) + Math.abs(step.second) + Math.abs(step.third);
    }

    private static Four plus(Four pull, float weight, Four step) {
        return new Four(
                Math.fma(weight, step.first, pull.first),
                Math.fma(weight, step.second, pull.second),
                Math.fma(weight, step.third, pull.third),
                Math.fma(weight, step.fourth, pull.fourth));
    }

    private static Four pulled(Four own, Four pull, float total) {
        return new Four(
                pulled(own.first, pull.first, total),
                pulled(own.second, pull.second, total),
                pulled(own.third, pull.third, total),
                pulled(own.fourth, pull.fourth, total));
    }

    private static float pulled(float own, float pull, float total) {
        return total > LEAST_TOTAL ? own + pull / total : own;
    }
}
