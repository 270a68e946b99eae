package filtersmith.filters;

import filtersmith.PixelType;
import org.jspecify.annotations.Nullable;

/** The choice of the value that stands for no-data, and of what a valid sample becomes if it has that value. */
final class NoData {
    /** The customary value, and the highest that results rarely reach. */
    private static final double FAR_BELOW = -9999;

    /** Readers such as GDAL compare floating samples with no-data within a few ulps of a float. */
    private static final double RELATIVE_STEP = 0x1p-20;

    private NoData() {}

    /** Returns whether a sample can have the value. A float has it once rounded, since files write it in decimal. */
    static boolean fits(double value, PixelType type) {
        double stored = type.stored(value);
        return type.isInteger() ? stored == value : Double.isFinite(stored) == Double.isFinite(value);
    }

    static double ofResult(double value, @Nullable Double chosen, PixelType from, PixelType to) {
        if (chosen == null) {
            return converted(value, from, to);
        }
        if (!fits(chosen, to)) {
            throw new IllegalArgumentException("A result of " + to.label() + " cannot hold the no-data value " + chosen
                    + ". Choose one that it can.");
        }
        return chosen;
    }

    private static double converted(double value, PixelType from, PixelType to) {
        double stored = from.stored(value);
        if (from == to) {
            return value;
        }
        if (stored <= FAR_BELOW && to.stored(stored) == stored) {
            return stored;
        }
        if (!to.isInteger()) {
            return Double.NaN;
        }
        return value > 0 && to.lowest() == 0 ? to.highest() : to.lowest();
    }

    /** Returns the nearest sample that nobody takes for this one, towards 0 where there is room. */
    static double neighbour(double value, PixelType type) {
        if (type.isInteger()) {
            return value > 0 ? value - 1 : value + 1;
        }
        if (Double.isInfinite(value)) {
            return Math.copySign(type == PixelType.F32 ? Float.MAX_VALUE : Double.MAX_VALUE, value);
        }
        return Math.abs(value) < Float.MIN_NORMAL ? 2 * Float.MIN_NORMAL : value * (1 - RELATIVE_STEP);
    }
}
