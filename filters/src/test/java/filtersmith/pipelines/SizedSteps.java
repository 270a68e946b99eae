package filtersmith.pipelines;

import filtersmith.Affine;
import filtersmith.DoubleSampler;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.OutputSize;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.Reads;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.ToInput;
import filtersmith.X;
import filtersmith.Y;

/** Users' filters that state their output's size. */
final class SizedSteps {
    private SizedSteps() {}

    /** It declares no footprint. */
    @Filter
    static final class Turn {
        @OutputSize
        static Size size(Size in) {
            return new Size(/* width= */ in.height(), /* height= */ in.width());
        }

        @ToInput
        static Affine toInput(Size in) {
            return new Affine(0, -1, in.width(), 1, 0, 0);
        }

        @Kernel
        static double apply(DoubleSampler in, @X int x, @Y int y) {
            return in.at(in.width() - 1 - y, x);
        }
    }

    /** Scales by up / down, and averages two pixels that lie a reach to either side. */
    @Filter
    static final class Zoom {
        @OutputSize
        static Size size(int down, Size in, int up) {
            return new Size((in.width() * up + down - 1) / down, (in.height() * up + down - 1) / down);
        }

        @Reads
        static Region reads(Region part, int up, int down, int reach) {
            int left = part.x() * down / up;
            int top = part.y() * down / up;
            int right = (part.x() + part.width() - 1) * down / up;
            int bottom = (part.y() + part.height() - 1) * down / up;
            return new Region(left - reach, top - reach, right - left + 2 * reach + 1, bottom - top + 2 * reach + 1);
        }

        @ToInput
        static Affine toInput(int up, int down) {
            return new Affine((double) down / up, 0, 0, 0, (double) down / up, 0);
        }

        @Kernel
        static double apply(DoubleSampler in, @X int x, @Y int y, int up, int down, int reach) {
            int column = x * down / up;
            int row = y * down / up;
            return (in.at(column - reach, row + reach) + in.at(column + reach, row - reach)) / 2;
        }
    }

    /** Cuts out any box. Its footprint is wrong by a slip. */
    @Filter
    static final class Cut {
        @OutputSize
        static Size size(int[] box) {
            return new Size(box[2], box[3]);
        }

        @Reads("in")
        static Region reads(int[] box, Region part, int slipX, int slipY) {
            return new Region(part.x() + box[0] + slipX, part.y() + box[1] + slipY, part.width(), part.height());
        }

        @Kernel
        static float apply(FloatSampler in, @X int x, @Y int y, int[] box, int slipX, int slipY) {
            return in.at(x + box[0], y + box[1]);
        }
    }

    /** Has a window beside its sampler. */
    @Filter(types = PixelType.U8)
    static final class Stamp {
        @OutputSize
        static Size size(Size below) {
            return below;
        }

        @Kernel
        static int apply(IntSampler above, @Radius(1) IntWindow below, @X int x, @Y int y) {
            return x < above.width() && y < above.height() ? above.at(x, y) : below.max();
        }
    }

    /** Only returns a reduction, which the CPU computes on packed bytes. */
    @Filter(types = PixelType.U8)
    static final class Swell {
        @OutputSize
        static Size size(Size in) {
            return in;
        }

        @Kernel
        static int apply(@Radius(1) IntWindow in) {
            return in.max();
        }
    }

    /** Its size method fails in a different way for some arguments. */
    @Filter(types = PixelType.U8)
    static final class Stretch {
        @OutputSize
        static Size size(Size source, int times, int by) {
            if (by < 0) {
                throw new IllegalArgumentException("Divide by a positive number.");
            }
            return by == 99 ? null : new Size(source.width() * times / by, source.height());
        }

        @Kernel
        static int apply(IntSampler in, @X int x, @Y int y, int times, int by) {
            return in.at(x * by / times, y);
        }
    }

    /** Skips most columns in one narrow band, where tiles cost more. Its second read never happens. */
    @Filter(types = PixelType.U8)
    static final class Lens {
        private static final int FROM = 100;
        private static final int TO = 140;
        private static final int STRIDE = 40;

        @OutputSize
        static Size size(Size in) {
            return new Size(in.width() - (TO - FROM) * STRIDE, in.height());
        }

        @Reads
        static Region reads(Region part) {
            int left = column(part.x());
            return new Region(left, part.y(), column(part.x() + part.width() - 1) + 1 - left, part.height());
        }

        static int column(int x) {
            return x + (Math.min(Math.max(x, FROM), TO) - FROM) * STRIDE;
        }

        @Kernel
        static int apply(IntSampler in, @X int x, @Y int y) {
            int column = column(x);
            return y >= 0 ? in.at(column, y) : in.at(column + 1000, y);
        }
    }

    /** States no size, so the caller's destination does. */
    @Filter(types = PixelType.U8)
    static final class EverySecond {
        @Kernel
        static int apply(IntSampler in, @X int x, @Y int y) {
            return in.at(2 * x, 2 * y);
        }
    }
}
