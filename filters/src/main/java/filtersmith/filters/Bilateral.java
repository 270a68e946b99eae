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

    record Three(float first, float second, float third) {}

    record Four(float first, float second, float third, float fourth) {
        static final Four ZERO = new Four(0, 0, 0, 0);

        Three colours() {
            return new Three(first, second, third);
        }

        float size() {
            return Math.abs(first) + Math.abs(second) + Math.abs(third);
        }

        Four minus(Four other) {
            return new Four(first - other.first, second - other.second, third - other.third, fourth - other.fourth);
        }

        Four plus(float weight, Four step) {
            return new Four(
                    Math.fma(weight, step.first, first),
                    Math.fma(weight, step.second, second),
                    Math.fma(weight, step.third, third),
                    Math.fma(weight, step.fourth, fourth));
        }

        Four pulled(Four pull, float total) {
            return new Four(
                    Bilateral.pulled(first, pull.first, total),
                    Bilateral.pulled(second, pull.second, total),
                    Bilateral.pulled(third, pull.third, total),
                    Bilateral.pulled(fourth, pull.fourth, total));
        }
    }

    /**
     * Computes the weight exp(-t) within 5e-6, and as exactly 0 from t = 27 on. That takes half the operations of
     * {@code FloatMath.exp}, and only such as a CPU vectorises. The constants are a fit of the last root to exp(-t / 2).
     */
    record Slopes(float space, float range) {
        private static final float ROOT_OF_SLOPE = 0.15847836f;

        /** Takes how many differences a step adds up. Finite slopes keep 0 at 0, however small the sigmas. */
        static Slopes of(double spaceScale, double rangeScale, int channels) {
            return new Slopes(
                    Math.min((float) spaceScale, Float.MAX_VALUE) * -(ROOT_OF_SLOPE * ROOT_OF_SLOPE),
                    Math.min((float) rangeScale, Float.MAX_VALUE) * (ROOT_OF_SLOPE / channels));
        }

        float weight(float step, int dx, int dy) {
            float scaled = step * range;
            float root = Math.fma(-scaled, scaled, Math.fma((float) (dx * dx + dy * dy), space, 0.637192f));
            root = Math.max(root, -0.040920854f);
            root = Math.fma(root, root, 0.45278046f);
            root = Math.fma(root, root, 0.39884666f);
            root = Math.fma(root, root, -0.29091522f);
            root = Math.fma(root, root, -0.0008501172f);
            root = Math.fma(root, root, -2.3618864e-05f);
            return root * root;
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
        Slopes slopes = Slopes.of(spaceScale, rangeScale, 1);
        float own = (float) in.at(0, 0);
        float pull = 0;
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                if (in.isOn(dx, dy)) {
                    float step = in.at(dx, dy) - own;
                    float weight = slopes.weight(step, dx, dy);
                    pull = Math.fma(weight, step, pull);
                    total += weight;
                }
            }
        }
        return pulled(own, pull, total);
    }

    @Kernel
    static Three three(IntWindow in, double spaceScale, double rangeScale) {
        return smooth(in, false, spaceScale, rangeScale).colours();
    }

    @Kernel
    static Four four(IntWindow in, double spaceScale, double rangeScale) {
        return smooth(in, true, spaceScale, rangeScale);
    }

    private static Four smooth(IntWindow in, boolean hasFour, double spaceScale, double rangeScale) {
        Slopes slopes = Slopes.of(spaceScale, rangeScale, 3);
        Four own = pixel(in, hasFour, 0, 0);
        Four pull = Four.ZERO;
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                if (in.isOn(dx, dy)) {
                    Four step = pixel(in, hasFour, dx, dy).minus(own);
                    float weight = slopes.weight(step.size(), dx, dy);
                    pull = pull.plus(weight, step);
                    total += weight;
                }
            }
        }
        return own.pulled(pull, total);
    }

    private static Four pixel(IntWindow in, boolean hasFour, int dx, int dy) {
        return new Four(in.at(dx, dy, 0), in.at(dx, dy, 1), in.at(dx, dy, 2), hasFour ? in.at(dx, dy, 3) : 0);
    }

    @Kernel
    static float gray(FloatWindow in, double spaceScale, double rangeScale) {
        Slopes slopes = Slopes.of(spaceScale, rangeScale, 1);
        float own = in.at(0, 0);
        float pull = 0;
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                if (in.isOn(dx, dy)) {
                    float step = in.at(dx, dy) - own;
                    float weight = slopes.weight(step, dx, dy);
                    pull = Math.fma(weight, step, pull);
                    total += weight;
                }
            }
        }
        return Float.isNaN(pull) && Float.isFinite(own)
                ? amongGaps(in, false, spaceScale, rangeScale).first
                : pulled(own, pull, total);
    }

    @Kernel
    static Three three(FloatWindow in, double spaceScale, double rangeScale) {
        return smooth(in, false, spaceScale, rangeScale).colours();
    }

    @Kernel
    static Four four(FloatWindow in, double spaceScale, double rangeScale) {
        return smooth(in, true, spaceScale, rangeScale);
    }

    private static Four smooth(FloatWindow in, boolean hasFour, double spaceScale, double rangeScale) {
        Slopes slopes = Slopes.of(spaceScale, rangeScale, 3);
        Four own = pixel(in, hasFour, 0, 0);
        Four pull = Four.ZERO;
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                if (in.isOn(dx, dy)) {
                    Four step = pixel(in, hasFour, dx, dy).minus(own);
                    float weight = slopes.weight(step.size(), dx, dy);
                    pull = pull.plus(weight, step);
                    total += weight;
                }
            }
        }
        return Float.isNaN(pull.size() + pull.fourth)
                        && Float.isFinite(own.minus(own).size())
                ? amongGaps(in, hasFour, spaceScale, rangeScale)
                : own.pulled(pull, total);
    }

    private static Four pixel(FloatWindow in, boolean hasFour, int dx, int dy) {
        return new Four(in.at(dx, dy, 0), in.at(dx, dy, 1), in.at(dx, dy, 2), hasFour ? in.at(dx, dy, 3) : 0);
    }

    /** Leaves out the neighbours that are not finite. Its test keeps a CPU from vectorising, so it comes second. */
    private static Four amongGaps(FloatWindow in, boolean hasFour, double spaceScale, double rangeScale) {
        Four own = pixel(in, hasFour, 0, 0);
        Four pull = Four.ZERO;
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                Four step = pixel(in, hasFour, dx, dy).minus(own);
                float range = step.size() * ((float) rangeScale * (1f / 3));
                float exponent = Math.fma(range, range, (float) spaceScale * (dx * dx + dy * dy));
                if (in.isOn(dx, dy) && exponent < NEGLIGIBLE) {
                    float weight = FloatMath.exp(-exponent);
                    pull = pull.plus(weight, step);
                    total += weight;
                }
            }
        }
        return own.pulled(pull, total);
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
                double range = rangeScale
                        / 3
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

    private static float pulled(float own, float pull, float total) {
        return total > LEAST_TOTAL ? own + pull / total : own;
    }
}
