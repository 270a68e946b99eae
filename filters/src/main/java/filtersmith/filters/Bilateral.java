package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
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
        // The 3 turns the sum of three differences into their mean.
        return BilateralFilter.create(mask, 0.5 / (sigmaSpace * sigmaSpace), Math.sqrt(0.5) / (3 * sigmaRange));
    }

    @Kernel
    static float apply(FloatWindow in, double spaceScale, double rangeScale) {
        float sample = in.at(0, 0);
        float first = in.at(0, 0, 0);
        float second = in.at(0, 0, 1);
        float third = in.at(0, 0, 2);
        float pull = 0;
        float total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                float range = (float) rangeScale
                        * (Math.abs(in.at(dx, dy, 0) - first)
                                + Math.abs(in.at(dx, dy, 1) - second)
                                + Math.abs(in.at(dx, dy, 2) - third));
                float exponent = Math.fma(range, range, (float) spaceScale * (dx * dx + dy * dy));
                if (in.isOn(dx, dy) && exponent < NEGLIGIBLE) {
                    float weight = decay(exponent);
                    pull = Math.fma(weight, in.at(dx, dy) - sample, pull);
                    total += weight;
                }
            }
        }
        return total > 0 ? sample + pull / total : sample;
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
     * Returns exp(-t) within 2e-6 for t up to 20, as the 32nd power of a short series. Math.exp works in doubles, which
     * are slow on most GPUs, and its last bit differs between devices.
     */
    static float decay(float t) {
        float u = t * (-1f / 32);
        float power = Math.fma(Math.fma(Math.fma(Math.fma(1f / 24, u, 1f / 6), u, 0.5f), u, 1f), u, 1f);
        power *= power;
        power *= power;
        power *= power;
        power *= power;
        return power * power;
    }
}
