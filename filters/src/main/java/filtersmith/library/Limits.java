package filtersmith.library;

import filtersmith.KernelLibrary;

/** Keeps numbers within bounds. */
@KernelLibrary
public final class Limits {
    private Limits() {}

    /** Returns the nearest number from {@code low} to {@code high}. */
    public static int clamp(int value, int low, int high) {
        return Math.min(Math.max(value, low), high);
    }

    /** Returns the nearest number from {@code low} to {@code high}. */
    public static long clamp(long value, long low, long high) {
        return Math.min(Math.max(value, low), high);
    }

    /** Returns the nearest number from {@code low} to {@code high}. NaN stays. */
    public static float clamp(float value, float low, float high) {
        return Math.min(Math.max(value, low), high);
    }

    /** Returns the nearest number from {@code low} to {@code high}. NaN stays. */
    public static double clamp(double value, double low, double high) {
        return Math.min(Math.max(value, low), high);
    }

    /** Returns the nearest number from 0 to 1, and 0 for NaN. */
    public static float saturate(float value) {
        return value > 0 ? Math.min(value, 1) : 0;
    }

    /** Returns what lies beyond the whole number below: at least 0, and less than 1. It is 0 unless the value is finite. */
    public static float fraction(float value) {
        float rest = value - (float) Math.floor(value);
        return rest < 1 ? rest : 0;
    }

    /** Returns whether a pixel lies in a picture of this size. */
    public static boolean isInside(int x, int y, int width, int height) {
        return x >= 0 && y >= 0 && x < width && y < height;
    }
}
