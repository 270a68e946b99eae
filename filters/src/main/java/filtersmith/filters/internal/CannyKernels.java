package filtersmith.filters.internal;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Height;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.Width;
import filtersmith.X;
import filtersmith.Y;

/**
 * Canny's first step: 1 where Sobel's gradient is stronger than the low level and than on both sides of the edge, and 2
 * where it also exceeds the high level. Ties, and the strength of 0 beyond the image, are as in OpenCV.
 */
final class CannyKernels {
    // The tangents of 22.5 and 67.5 degrees, in OpenCV's fixed point.
    private static final int ONE = 1 << 15;
    private static final int TAN_22 = 13_573;
    private static final int TAN_67 = TAN_22 + 2 * ONE;

    private CannyKernels() {}

    private static boolean isInside(int x, int y, int width, int height) {
        return x >= 0 && x < width && y >= 0 && y < height;
    }

    /** Only the squares of 8u gradients fit an int. */
    @Filter(types = U8, layouts = C1)
    @Output(type = U8)
    static final class ByteRidges {
        private ByteRidges() {}

        @Kernel
        static int apply(
                @Radius(2) IntWindow in,
                @X int x,
                @Y int y,
                @Width int width,
                @Height int height,
                boolean squared,
                int low,
                int high) {
            int across = slopeAcross(in, 0, 0);
            int down = slopeDown(in, 0, 0);
            int own = strength(across, down, squared);
            if (!(own > low)) {
                return 0;
            }
            int run = Math.abs(across);
            int rise = Math.abs(down) * ONE;
            int dy = rise < run * TAN_22 ? 0 : 1;
            int dx = dy == 0 ? 1 : rise > run * TAN_67 ? 0 : (across < 0) == (down < 0) ? 1 : -1;
            if (isInside(x - dx, y - dy, width, height) && !(own > strengthAt(in, -dx, -dy, squared))) {
                return 0;
            }
            int after = isInside(x + dx, y + dy, width, height) ? strengthAt(in, dx, dy, squared) : 0;
            boolean isRidge = dx * dy == 0 ? own >= after : own > after;
            return !isRidge ? 0 : own > high ? 2 : 1;
        }

        private static int strengthAt(IntWindow in, int dx, int dy, boolean squared) {
            return strength(slopeAcross(in, dx, dy), slopeDown(in, dx, dy), squared);
        }

        private static int strength(int across, int down, boolean squared) {
            return squared ? across * across + down * down : Math.abs(across) + Math.abs(down);
        }

        private static int slopeAcross(IntWindow in, int dx, int dy) {
            return (in.at(dx + 1, dy - 1) - in.at(dx - 1, dy - 1))
                    + 2 * (in.at(dx + 1, dy) - in.at(dx - 1, dy))
                    + (in.at(dx + 1, dy + 1) - in.at(dx - 1, dy + 1));
        }

        private static int slopeDown(IntWindow in, int dx, int dy) {
            return (in.at(dx - 1, dy + 1) - in.at(dx - 1, dy - 1))
                    + 2 * (in.at(dx, dy + 1) - in.at(dx, dy - 1))
                    + (in.at(dx + 1, dy + 1) - in.at(dx + 1, dy - 1));
        }
    }

    /** Doubles hold those of 16-bit gradients exactly. */
    @Filter(
            types = {U16, S16, F32, F64},
            layouts = C1)
    @Output(type = U8)
    static final class WideRidges {
        private WideRidges() {}

        @Kernel
        static int apply(
                @Radius(2) DoubleWindow in,
                @X int x,
                @Y int y,
                @Width int width,
                @Height int height,
                boolean squared,
                double low,
                double high) {
            double across = slopeAcross(in, 0, 0);
            double down = slopeDown(in, 0, 0);
            double own = strength(across, down, squared);
            if (!(own > low)) {
                return 0;
            }
            double run = Math.abs(across);
            double rise = Math.abs(down) * ONE;
            int dy = rise < run * TAN_22 ? 0 : 1;
            int dx = dy == 0 ? 1 : rise > run * TAN_67 ? 0 : (across < 0) == (down < 0) ? 1 : -1;
            if (isInside(x - dx, y - dy, width, height) && !(own > strengthAt(in, -dx, -dy, squared))) {
                return 0;
            }
            double after = isInside(x + dx, y + dy, width, height) ? strengthAt(in, dx, dy, squared) : 0;
            boolean isRidge = dx * dy == 0 ? own >= after : own > after;
            return !isRidge ? 0 : own > high ? 2 : 1;
        }

        private static double strengthAt(DoubleWindow in, int dx, int dy, boolean squared) {
            return strength(slopeAcross(in, dx, dy), slopeDown(in, dx, dy), squared);
        }

        private static double strength(double across, double down, boolean squared) {
            return squared ? across * across + down * down : Math.abs(across) + Math.abs(down);
        }

        private static double slopeAcross(DoubleWindow in, int dx, int dy) {
            return (in.at(dx + 1, dy - 1) - in.at(dx - 1, dy - 1))
                    + 2 * (in.at(dx + 1, dy) - in.at(dx - 1, dy))
                    + (in.at(dx + 1, dy + 1) - in.at(dx - 1, dy + 1));
        }

        private static double slopeDown(DoubleWindow in, int dx, int dy) {
            return (in.at(dx - 1, dy + 1) - in.at(dx - 1, dy - 1))
                    + 2 * (in.at(dx, dy + 1) - in.at(dx, dy - 1))
                    + (in.at(dx + 1, dy + 1) - in.at(dx + 1, dy - 1));
        }
    }
}
