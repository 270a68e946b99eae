package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/**
 * Compares each sample with a level. A sample that equals the level is not above it, and neither is NaN. On 32f pixels,
 * the level is first rounded to a float.
 */
@Filter
final class Threshold {
    private Threshold() {}

    /** Returns the filter that gives {@code value} above the level, and 0 elsewhere. */
    @Factory
    static ThresholdFilter binary(double level, double value) {
        return ThresholdFilter.create(Checks.notNaN("level", level), false, value, false, 0);
    }

    /** Returns the filter that gives 0 above the level, and {@code value} elsewhere. */
    @Factory
    static ThresholdFilter binaryInverse(double level, double value) {
        return ThresholdFilter.create(Checks.notNaN("level", level), false, 0, false, value);
    }

    /** Returns the filter that replaces the samples above the level with {@code value}, and keeps the others. */
    @Factory
    static ThresholdFilter replaceAbove(double level, double value) {
        return ThresholdFilter.create(Checks.notNaN("level", level), false, value, true, 0);
    }

    /** Returns the filter that keeps the samples above the level, and replaces the others with {@code value}. */
    @Factory
    static ThresholdFilter keepAbove(double level, double value) {
        return ThresholdFilter.create(Checks.notNaN("level", level), true, 0, false, value);
    }

    @Kernel
    static int apply(
            @Radius(0) IntWindow in, double level, boolean keepHigh, double high, boolean keepLow, double low) {
        int sample = in.at(0, 0);
        int ifHigh = keepHigh ? sample : (int) Math.rint(high);
        int ifLow = keepLow ? sample : (int) Math.rint(low);
        return sample > (int) Math.floor(level) ? ifHigh : ifLow;
    }

    @Kernel
    static float apply(
            @Radius(0) FloatWindow in, double level, boolean keepHigh, double high, boolean keepLow, double low) {
        float sample = in.at(0, 0);
        float ifHigh = keepHigh ? sample : (float) high;
        float ifLow = keepLow ? sample : (float) low;
        return sample > (float) level ? ifHigh : ifLow;
    }

    @Kernel
    static double apply(
            @Radius(0) DoubleWindow in, double level, boolean keepHigh, double high, boolean keepLow, double low) {
        double sample = in.at(0, 0);
        double ifHigh = keepHigh ? sample : high;
        double ifLow = keepLow ? sample : low;
        return sample > level ? ifHigh : ifLow;
    }
}
