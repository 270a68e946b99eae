package filtersmith.schedules;

import filtersmith.Channel;
import filtersmith.Filter;
import filtersmith.FloatMath;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.Output;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.X;
import filtersmith.Y;

/** Kernels whose work is in their bodies, each for one path of the block, pixel and table schedules. */
final class Bodies {
    private Bodies() {}

    /** Its loops and its helper's are shared by pixels, and its early return is not. */
    @Filter
    static final class PatchWeights {
        private PatchWeights() {}

        @Kernel
        static float apply(@Radius(4) FloatWindow in, float scale) {
            float sum = 0;
            float total = 0;
            for (int dy = -3; dy <= 3; dy++) {
                for (int dx = -3; dx <= 3; dx++) {
                    float weight = FloatMath.exp(-scale * distance(in, dx, dy));
                    if (weight < 1e-3f) {
                        continue;
                    }
                    sum += weight * in.at(dx, dy);
                    total += weight;
                }
            }
            if (total < 2) {
                return in.at(0, 0);
            }
            return sum / total;
        }

        private static float distance(FloatWindow in, int dx, int dy) {
            float distance = 0;
            for (int i = -1; i <= 1; i++) {
                distance += Math.abs(in.at(i, 0, 0) - in.at(dx + i, dy, 0));
            }
            return distance;
        }
    }

    @Filter
    static final class CellsBelow {
        private CellsBelow() {}

        @Kernel
        static int apply(FloatWindow in) {
            int below = 0;
            for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
                for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                    below += in.isOn(dx, dy) && in.at(dx, dy) < in.at(0, 0) ? 1 : 0;
                }
            }
            return below % 251;
        }
    }

    /** Reduces the cells that its loop reads too. */
    @Filter(types = {PixelType.U8, PixelType.S16})
    static final class Deviation {
        private Deviation() {}

        @Kernel
        static float apply(
                @Radius(6) FloatWindow in, @Radius(0) @Input(layout = Layout.C1) FloatWindow gain, @X int x) {
            float sum = 0;
            for (int dy = -6; dy <= 6; dy++) {
                for (int dx = -6; dx <= 6; dx++) {
                    sum += Math.abs(in.at(dx, dy) - in.mean());
                }
            }
            return sum / (in.max() - in.min() + 1) + gain.at(0, 0) / 8 + x;
        }
    }

    /** Reads a large window itself, beside a reduction that only a run does quickly. */
    @Filter
    static final class SpreadAboutMedian {
        private SpreadAboutMedian() {}

        @Kernel
        static float apply(@Radius(6) FloatWindow in) {
            return in.median() - in.variance();
        }
    }

    /** Has an array that channels share, one for each of them, and one that is too long to repeat. */
    @Filter
    static final class Commonest {
        private Commonest() {}

        @Kernel
        static int apply(@Radius(3) IntWindow in) {
            int[] counts = new int[16];
            int[] sums = new int[16];
            for (int dy = -3; dy <= 3; dy++) {
                for (int dx = -3; dx <= 3; dx++) {
                    counts[in.at(dx, dy, 0) & 15]++;
                    sums[in.at(dx, dy, 0) & 15] += in.at(dx, dy);
                }
            }
            int own = in.at(0, 0, 0) & 15;
            boolean[] seen = new boolean[70];
            for (int dx = -3; dx <= 3; dx++) {
                seen[in.at(dx, 1) & 63] = true;
            }
            return sums[own] / counts[own] + (seen[in.at(0, 0) & 63] ? 9 : 0);
        }
    }

    /** Divides by zero on any pixel to the right of a narrow image, whose border is constant and 0. */
    @Filter(types = PixelType.U8)
    static final class Ratios {
        private Ratios() {}

        @Kernel
        static int apply(@Radius(6) @Input(type = PixelType.U8) IntWindow in) {
            int sum = 0;
            for (int dy = -6; dy <= 6; dy++) {
                for (int dx = -6; dx <= 6; dx++) {
                    sum += in.at(dx, dy);
                }
            }
            return sum / in.at(0, 0);
        }
    }

    /** Reads as far beyond the image as an int reaches. */
    @Filter
    static final class Scatter {
        private Scatter() {}

        @Kernel
        static float apply(FloatSampler in, @X int x, @Y int y, int stride) {
            return y % 4 == 0 ? in.at(x * stride, Integer.MIN_VALUE + y) : in.at(x - 9 + y % 23, y + x * stride % 7);
        }
    }

    /** Its channels share a loop whose length varies with the pixel. */
    @Filter
    static final class Streaks {
        private Streaks() {}

        @Kernel
        static int apply(IntSampler in, @X int x, @Y int y, @Channel int channel) {
            int sum = channel;
            for (x += y % 3; x % 7 != 0; x++) {
                sum += in.at(x, y - in.at(x, y, 0) % 5);
            }
            return sum / 4;
        }
    }

    @Filter
    static final class Curve {
        private Curve() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in, float[] gammas, @Channel int channel) {
            return 9 * FloatMath.pow(Math.abs(in.at(0, 0)), gammas[channel]) * FloatMath.sin(in.at(0, 0));
        }
    }

    @Filter(types = PixelType.U8)
    @Output(type = PixelType.F32)
    static final class Angle {
        private Angle() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow down, @Radius(0) @Input(layout = Layout.C1) FloatWindow right) {
            return FloatMath.pow(4 + FloatMath.atan2(down.at(0, 0) - 128, right.at(0, 0) - 128), 1.5f);
        }
    }

    record Colour(float red, float green, float blue) {}

    @Filter(layouts = Layout.C1)
    @Output(layout = Layout.C3)
    static final class Palette {
        private Palette() {}

        @Kernel
        static Colour apply(@Radius(0) FloatWindow in) {
            float turn = FloatMath.pow(Math.abs(in.at(0, 0)), 0.7f);
            return new Colour(99 * FloatMath.sin(turn), 99 * FloatMath.cos(turn), turn);
        }
    }

    /** Divides by zero on the value 0 alone. */
    @Filter(types = PixelType.U8)
    static final class Inverse {
        private Inverse() {}

        @Kernel
        static float apply(@Radius(0) IntWindow in) {
            int inverse = 9000 / in.at(0, 0);
            return FloatMath.pow(inverse, 0.6f) + FloatMath.pow(inverse, 0.1f);
        }
    }
}
