package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

/** Reads between pixels, and what kernels learn of their images. */
final class Learning {
    private static final float[] ODD = {Float.NaN, 1 / 0f, -1 / 0f, 3e9f, -3e9f, 1e30f, -1e-30f, 1e-45f, -0f, 2};

    static float place(int x, int y) {
        return (x + y) % 5 == 0 ? ODD[(x + 3 * y) / 5 % ODD.length] : 0.75f * x - 0.37f * (y % 3);
    }

    @Filter(types = {F32, F64}, layouts = C3)
    static final class Between {
        @Kernel
        static float apply(FloatSampler in, @X int x, @Y int y) {
            return y % 2 == 0 ? in.linear(place(x, y), place(y, x)) : in.cubic(place(x, y), y - 0.25f * x, 1);
        }

        @Kernel
        static double apply(DoubleSampler in, @X int x, @Y int y) {
            return y % 2 == 0 ? in.linear(place(x, y), 0.1 * y, 2) : in.cubic(0.3 * x, place(y, x));
        }
    }

    @Filter(layouts = C1)
    @Output(type = F32)
    static final class ReadAt {
        @Kernel
        static float apply(IntSampler in, float x, float y, boolean isCubic) {
            return isCubic ? in.cubic(x, y) : in.linear(x, y);
        }
    }

    @Filter(types = {U8, F32}, layouts = C1)
    @Output(type = U16)
    static final class Whites {
        record Pair(float a, float b) {}

        static float unit(FloatWindow in) {
            return in.at(0, 0) / in.white();
        }

        static Pair pair(FloatWindow in) {
            return new Pair(unit(in), in.white());
        }

        static float twice(FloatWindow in) {
            return pair(in).a() + unit(in);
        }

        @Kernel
        static float apply(@Radius(0) FloatWindow in, @White float white) {
            white -= 1;
            return twice(in) / 2 * white;
        }

        @Kernel
        static int apply(@White int white, @Radius(0) IntWindow in) {
            return (int) IntMath.roundDiv((long) in.at(0, 0) * white, in.white());
        }
    }

    @Filter(types = U16, layouts = C1)
    static final class FromFarCorner {
        @Kernel
        static int apply(@Radius(1) IntWindow in, @X int x, @Y int y, @Width int width, @Height int height) {
            return in.at(1, 1) / 2 + 100 * (width - x) + height - y;
        }
    }
}
