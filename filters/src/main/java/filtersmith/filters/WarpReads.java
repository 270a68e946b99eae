package filtersmith.filters;

import filtersmith.DoubleSampler;
import filtersmith.FloatSampler;
import filtersmith.KernelLibrary;

/**
 * Reads between pixels for the warps. Unlike a sampler's own reads, these keep their digits far from the origin, where a
 * float has few left for the fraction.
 */
@KernelLibrary
final class WarpReads {
    /** Within this, the places of all taps, and the distance between any two, fit an int. */
    static final float FARTHEST = 1e9f;

    private WarpReads() {}

    /** Reads at a place that is split into a pixel and the shares of the way to the next. */
    static float read(FloatSampler in, int x, int y, float across, float down, WarpMethod method) {
        if (method == WarpMethod.NEAREST) {
            return in.at(across < 0.5f ? x : x + 1, down < 0.5f ? y : y + 1);
        }
        // A weight of 0 would still let a neighbour's NaN or infinity in. Integers have neither.
        boolean onColumn = in.white() == 1 && across == 0;
        boolean onRow = in.white() == 1 && down == 0;
        if (method == WarpMethod.LINEAR) {
            float above = linear(in.at(x, y), in.at(x + 1, y), across, onColumn);
            float below = linear(in.at(x, y + 1), in.at(x + 1, y + 1), across, onColumn);
            return linear(above, below, down, onRow);
        }
        return cubic(
                cubicInRow(in, x, y - 1, across, onColumn),
                cubicInRow(in, x, y, across, onColumn),
                cubicInRow(in, x, y + 1, across, onColumn),
                cubicInRow(in, x, y + 2, across, onColumn),
                down,
                onRow);
    }

    private static float linear(float own, float next, float share, boolean onPixel) {
        return onPixel ? own : Math.fma(share, next - own, own);
    }

    private static float cubicInRow(FloatSampler in, int x, int y, float share, boolean onPixel) {
        return cubic(in.at(x - 1, y), in.at(x, y), in.at(x + 1, y), in.at(x + 2, y), share, onPixel);
    }

    /** Weighs differences, so that a flat image stays exactly flat. */
    private static float cubic(float before, float own, float next, float last, float share, boolean onPixel) {
        float sum = Math.fma(Math.fma(Math.fma(share, -0.75f, 1.5f), share, -0.75f) * share, before - own, own);
        sum = Math.fma(Math.fma(Math.fma(share, -1.25f, 1.5f), share, 0.75f) * share, next - own, sum);
        sum = Math.fma(Math.fma(share, 0.75f, -0.75f) * share * share, last - own, sum);
        return onPixel ? own : sum;
    }

    static float read(FloatSampler in, float x, float y, WarpMethod method) {
        float u = limited(x);
        float v = limited(y);
        float left = (float) Math.floor(u);
        float top = (float) Math.floor(v);
        return read(in, (int) left, (int) top, u - left, v - top, method);
    }

    static double read(DoubleSampler in, int x, int y, double across, double down, WarpMethod method) {
        if (method == WarpMethod.NEAREST) {
            return in.at(across < 0.5 ? x : x + 1, down < 0.5 ? y : y + 1);
        }
        boolean onColumn = across == 0;
        boolean onRow = down == 0;
        if (method == WarpMethod.LINEAR) {
            double above = linear(in.at(x, y), in.at(x + 1, y), across, onColumn);
            double below = linear(in.at(x, y + 1), in.at(x + 1, y + 1), across, onColumn);
            return linear(above, below, down, onRow);
        }
        return cubic(
                cubicInRow(in, x, y - 1, across, onColumn),
                cubicInRow(in, x, y, across, onColumn),
                cubicInRow(in, x, y + 1, across, onColumn),
                cubicInRow(in, x, y + 2, across, onColumn),
                down,
                onRow);
    }

    private static double linear(double own, double next, double share, boolean onPixel) {
        return onPixel ? own : Math.fma(share, next - own, own);
    }

    private static double cubicInRow(DoubleSampler in, int x, int y, double share, boolean onPixel) {
        return cubic(in.at(x - 1, y), in.at(x, y), in.at(x + 1, y), in.at(x + 2, y), share, onPixel);
    }

    private static double cubic(double before, double own, double next, double last, double share, boolean onPixel) {
        double sum = Math.fma(Math.fma(Math.fma(share, -0.75, 1.5), share, -0.75) * share, before - own, own);
        sum = Math.fma(Math.fma(Math.fma(share, -1.25, 1.5), share, 0.75) * share, next - own, sum);
        sum = Math.fma(Math.fma(share, 0.75, -0.75) * share * share, last - own, sum);
        return onPixel ? own : sum;
    }

    static double read(DoubleSampler in, double x, double y, WarpMethod method) {
        double u = limited(x);
        double v = limited(y);
        double left = Math.floor(u);
        double top = Math.floor(v);
        return read(in, (int) left, (int) top, u - left, v - top, method);
    }

    /** A place that is not a number lies far outside. */
    static float limited(float place) {
        return place > -FARTHEST ? (place < FARTHEST ? place : FARTHEST) : -FARTHEST;
    }

    static double limited(double place) {
        return place > -FARTHEST ? (place < FARTHEST ? place : FARTHEST) : -FARTHEST;
    }
}
