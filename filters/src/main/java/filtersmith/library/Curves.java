package filtersmith.library;

import filtersmith.FloatMath;
import filtersmith.KernelLibrary;

/** Interpolation between numbers and in tables. Samplers have {@code linear} and {@code cubic} of their own. */
@KernelLibrary
public final class Curves {
    private static final float PI = (float) Math.PI;

    private Curves() {}

    /** Returns {@code from} for a share of 0, and goes in a straight line to {@code to} for 1. */
    public static float mix(float from, float to, float share) {
        return Math.fma(share, to, Math.fma(-share, from, from));
    }

    /** Returns {@code from} for a share of 0, and goes in a straight line to {@code to} for 1. */
    public static double mix(double from, double to, double share) {
        return Math.fma(share, to, Math.fma(-share, from, from));
    }

    /** Returns 0 up to {@code low} and 1 from {@code high} on, with an S between them. */
    public static float smoothstep(float low, float high, float value) {
        float share = Limits.saturate((value - low) / (high - low));
        return share * share * (3 - 2 * share);
    }

    /** Returns Catmull-Rom's spline through four evenly spaced numbers, from the second at a share of 0 to the third at 1. */
    public static float cubic(float before, float from, float to, float after, float share) {
        return from
                + cubicWeight(1 + share) * (before - from)
                + cubicWeight(1 - share) * (to - from)
                + cubicWeight(2 - share) * (after - from);
    }

    /** Returns the weight that Catmull-Rom's spline gives a sample at this distance. */
    public static float cubicWeight(float distance) {
        float d = Math.abs(distance);
        return d < 1 ? (1.5f * d - 2.5f) * d * d + 1 : d < 2 ? ((2.5f - 0.5f * d) * d - 4) * d + 2 : 0;
    }

    /** Returns the weight that Lanczos's window of so many lobes gives a sample at this distance. */
    public static float lanczosWeight(float distance, int lobes) {
        float angle = PI * Math.abs(distance);
        if (Math.abs(distance) >= lobes) {
            return 0;
        }
        return angle < 1e-4f ? 1 : lobes * FloatMath.sin(angle) * FloatMath.sin(angle / lobes) / (angle * angle);
    }

    /** Reads between a table's entries. Beyond its ends it gives those, and for NaN the first. */
    public static float lookUp(float[] table, float index) {
        return lookUp(table, 0, table.length, index);
    }

    /** Does the same in {@code count} entries from {@code first} on. Entries that the table lacks count as 0. */
    public static float lookUp(float[] table, int first, int count, float index) {
        float place = index > 0 ? Math.min(index, count - 1) : 0;
        int below = (int) place;
        float from = entry(table, first + below);
        return place == below ? from : Math.fma(place - below, entry(table, first + below + 1) - from, from);
    }

    /** Does the same in {@code double}. */
    public static double lookUp(float[] table, int first, int count, double index) {
        double place = index > 0 ? Math.min(index, count - 1) : 0;
        int below = (int) place;
        double from = entry(table, first + below);
        return place == below ? from : Math.fma(place - below, entry(table, first + below + 1) - from, from);
    }

    /** A read that cannot fail spares the caller from waiting for the GPU. */
    private static float entry(float[] table, int index) {
        return index >= 0 && index < table.length ? table[index] : 0;
    }
}
