package filtersmith.pipelines;

import filtersmith.Channel;
import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.Output;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.X;
import filtersmith.Y;

/** Filters as users write them, each of which leans on something that a chain or a tile could get wrong. */
final class UserSteps {
    private UserSteps() {}

    @Filter
    static final class Stripes {
        @Kernel
        static float apply(@Radius(0) FloatWindow in, @X int x, @Y int y, @Channel int channel) {
            return in.at(0, 0) + (x + 3 * y + channel) % 7;
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, @X int x, @Y int y, @Channel int channel) {
            return in.at(0, 0) + (x + 3 * y + channel) % 7;
        }
    }

    @Filter
    static final class Emboss {
        @Kernel
        static float apply(@Radius(1) FloatWindow in) {
            return in.at(0, 0) + in.at(1, 1) - in.at(-1, 0);
        }

        @Kernel
        static double apply(@Radius(1) DoubleWindow in) {
            return in.at(0, 0) + in.at(1, 1) - in.at(-1, 0);
        }
    }

    @Filter
    static final class Mingle {
        record Three(double a, double b, double c) {}

        record Four(double a, double b, double c, double d) {}

        @Kernel
        static double gray(@Radius(x = 1) DoubleWindow in) {
            return in.at(1, 0);
        }

        @Kernel
        static Three three(@Radius(x = 1) DoubleWindow in) {
            return new Three(in.at(1, 0, 2), in.at(0, 0, 0), in.at(-1, 0, 1) / 2);
        }

        @Kernel
        static Four four(@Radius(x = 1) DoubleWindow in) {
            return new Four(in.at(1, 0, 3), in.at(0, 0, 0), in.at(0, 0, 1), in.at(-1, 0, 2) / 2);
        }
    }

    @Filter
    static final class Sign {
        @Kernel
        static double apply(@Radius(0) DoubleWindow in) {
            return Math.copySign(9, in.at(0, 0));
        }
    }

    @Filter(layouts = {Layout.C4, Layout.AC4})
    static final class AddAlpha {
        @Kernel
        static double apply(@Radius(x = 1) DoubleWindow in) {
            return in.at(1, 0) / 2 + in.at(-1, 0, 3) / 4;
        }
    }

    @Filter(layouts = {Layout.C1, Layout.C4})
    @Output(layout = Layout.AC4)
    static final class ToAc4 {
        @Kernel
        static double apply(@Radius(0) DoubleWindow in) {
            return in.at(0, 0);
        }
    }

    @Filter(layouts = {Layout.C1, Layout.AC4})
    @Output(layout = Layout.C4)
    static final class ToC4 {
        @Kernel
        static double apply(@Radius(0) DoubleWindow in) {
            return in.at(0, 0);
        }
    }

    @Filter
    static final class Shear {
        @Kernel
        static double apply(DoubleSampler in, @X int x, @Y int y) {
            return in.at(in.width() - 1 - x + y / 2, y - 2);
        }
    }

    @Filter
    static final class Overlay {
        @Kernel
        static double apply(
                @Radius(y = 1) DoubleWindow in, @Input(layout = Layout.C1) @Radius(x = 2) DoubleWindow top) {
            return in.at(0, -1) / 2 + top.at(2, 0) / 2;
        }
    }

    @Filter
    @Output(type = PixelType.U8)
    static final class Darken {
        @Kernel
        static float apply(
                @Radius(0) FloatWindow in,
                @Input(type = PixelType.U8, layout = Layout.C1) @Radius(0) FloatWindow dark) {
            return in.at(0, 0) - dark.at(0, 0);
        }

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow in,
                @Input(type = PixelType.U8, layout = Layout.C1) @Radius(0) DoubleWindow dark) {
            return in.at(0, 0) - dark.at(0, 0);
        }
    }

    @Filter(types = PixelType.U8)
    static final class Brighten {
        @Kernel
        static int apply(@Radius(0) IntWindow in) {
            return in.at(0, 0) + 90;
        }
    }

    @Filter
    static final class Jitter {
        @Kernel
        static double apply(@Radius(2) DoubleWindow in, @X int x, @Y int y) {
            return in.at((x & 3) - 1, (y & 3) - 2);
        }
    }

    @Filter(types = PixelType.F64)
    static final class OnlySevens {
        @Kernel
        static double apply(@Radius(0) DoubleWindow in) {
            return in.at(0, 0, (int) in.at(0, 0) - 7);
        }
    }

    @Filter(types = PixelType.F64)
    static final class NeedsMaximum {
        @Kernel
        static int apply(DoubleWindow in) {
            return 7 / (int) in.max();
        }
    }

    @Filter
    static final class Halvings {
        @Kernel
        static double apply(@Radius(0) DoubleWindow in) {
            int count = 0;
            for (double left = in.at(0, 0); left > 1; left /= 2) {
                count++;
            }
            return count;
        }
    }

    @Filter(types = PixelType.U8)
    static final class Inverse {
        @Kernel
        static int apply(@Radius(0) IntWindow in) {
            return 255 / in.at(0, 0);
        }
    }
}
