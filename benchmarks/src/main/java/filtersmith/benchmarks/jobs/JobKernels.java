package filtersmith.benchmarks.jobs;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U8;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Height;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.Sum;
import filtersmith.Width;
import filtersmith.X;
import filtersmith.Y;

/** The kernels that a user would write for the jobs. */
final class JobKernels {
    private JobKernels() {}

    @Filter(types = F32, layouts = C1)
    static final class Product {
        private Product() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow a, @Radius(0) FloatWindow b) {
            return a.at(0, 0) * b.at(0, 0);
        }
    }

    @Filter(types = F32, layouts = C1)
    static final class CornerResponse {
        private CornerResponse() {}

        @Kernel
        static float apply(@Radius(1) FloatWindow xx, @Radius(1) FloatWindow yy, @Radius(1) FloatWindow xy) {
            float a = xx.sum();
            float b = yy.sum();
            float c = xy.sum();
            return a * b - c * c - 0.04f * (a + b) * (a + b);
        }
    }

    @Filter(types = S16, layouts = C1)
    @Output(type = F32)
    static final class SquaredSlope {
        private SquaredSlope() {}

        @Kernel
        static float apply(@Radius(0) IntWindow dx, @Radius(0) IntWindow dy) {
            return dx.at(0, 0) * dx.at(0, 0) + dy.at(0, 0) * dy.at(0, 0);
        }
    }

    /** 1 on a weak ridge and 2 on a strong one. The tangents of 22.5 and 67.5 degrees, and ties, are OpenCV's. */
    @Filter(types = S16, layouts = C1)
    @Output(type = U8)
    static final class Ridges {
        private Ridges() {}

        @Kernel
        static int apply(
                @Radius(1) @Input(type = F32) FloatWindow strength,
                @Radius(0) IntWindow dx,
                @Radius(0) IntWindow dy,
                float low,
                float high) {
            float own = strength.at(0, 0);
            int run = Math.abs(dx.at(0, 0));
            int rise = Math.abs(dy.at(0, 0)) << 15;
            boolean isRidge;
            if (rise < run * 13_573) {
                isRidge = own > strength.at(-1, 0) && own >= strength.at(1, 0);
            } else if (rise > run * 79_109) {
                isRidge = own > strength.at(0, -1) && own >= strength.at(0, 1);
            } else if ((dx.at(0, 0) < 0) == (dy.at(0, 0) < 0)) {
                isRidge = own > strength.at(-1, -1) && own > strength.at(1, 1);
            } else {
                isRidge = own > strength.at(1, -1) && own > strength.at(-1, 1);
            }
            return !isRidge || own <= low ? 0 : own > high ? 2 : 1;
        }
    }

    @Filter(types = {S16, F32})
    static final class Length {
        private Length() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow dx, @Radius(0) FloatWindow dy) {
            return (float) Math.sqrt(dx.at(0, 0) * dx.at(0, 0) + dy.at(0, 0) * dy.at(0, 0));
        }
    }

    @Filter(types = F32, layouts = C1)
    static final class OverDeviation {
        private OverDeviation() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow detail, @Radius(0) FloatWindow variance) {
            return detail.at(0, 0) / ((float) Math.sqrt(variance.at(0, 0)) + 0.01f);
        }
    }

    @Filter(types = F32, layouts = C1)
    static final class Curvatures {
        record Hessian(
                @Output float xx, @Output float xy, @Output float yy) {}

        private Curvatures() {}

        @Kernel
        static Hessian apply(@Radius(1) FloatWindow in) {
            return new Hessian(
                    in.at(-1, 0) - 2 * in.at(0, 0) + in.at(1, 0),
                    (in.at(1, 1) - in.at(-1, 1) - in.at(1, -1) + in.at(-1, -1)) / 4,
                    in.at(0, -1) - 2 * in.at(0, 0) + in.at(0, 1));
        }
    }

    @Filter(types = F32, layouts = C1)
    @Output(type = U8)
    static final class Peaks {
        private Peaks() {}

        @Kernel
        static int apply(@Radius(1) FloatWindow in, float level) {
            return in.at(0, 0) > level && in.at(0, 0) >= in.max() ? 255 : 0;
        }
    }

    @Filter(types = U8)
    static final class Despeckle {
        private Despeckle() {}

        @Kernel
        static int apply(@Radius(1) IntWindow in, int limit) {
            return Math.abs(in.at(0, 0) - in.median()) > limit ? in.median() : in.at(0, 0);
        }
    }

    @Filter(types = U8, layouts = C1)
    static final class Life {
        private Life() {}

        @Kernel
        static int apply(@Radius(1) IntWindow in) {
            long around = in.sum() - in.at(0, 0);
            return around == 3 || (around == 2 && in.at(0, 0) == 1) ? 1 : 0;
        }
    }

    @Filter(types = F32, layouts = C1)
    static final class Relax {
        private Relax() {}

        @Kernel
        static float apply(@Radius(1) FloatWindow guess, @Radius(0) FloatWindow source) {
            return (guess.at(-1, 0) + guess.at(1, 0) + guess.at(0, -1) + guess.at(0, 1) - source.at(0, 0)) / 4;
        }
    }

    @Filter(types = F32)
    static final class Vignette {
        private Vignette() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in, @X int x, @Y int y, @Width int width, @Height int height) {
            float across = 2f * x / width - 1;
            float down = 2f * y / height - 1;
            return in.at(0, 0) * (1 - 0.3f * (across * across + down * down));
        }
    }

    @Filter(
            types = {S16, F32},
            layouts = C1)
    static final class Energy {
        private Energy() {}

        @Kernel
        static void add(@Radius(0) FloatWindow in, Sum squares, Max peak) {
            squares.add(in.at(0, 0) * in.at(0, 0));
            peak.add(in.at(0, 0));
        }
    }
}
