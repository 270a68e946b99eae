package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

/** Kernels whose results can be worked out on paper. */
final class Plain {
    @Filter(types = U8, layouts = C1)
    static final class AddOne {
        @Kernel
        static int apply(@Radius(0) IntWindow in) {
            return in.at(0, 0) + 1;
        }
    }

    @Filter(types = U8, layouts = C1)
    @Output(type = F32)
    static final class Signed {
        @Kernel
        static int apply(@Radius(0) IntWindow in) {
            return (in.at(0, 0) & 255) - 8;
        }
    }

    @Filter(types = U8, layouts = C1)
    @Output(type = F32)
    static final class Square {
        @Kernel
        static int apply(@Radius(0) IntWindow in, int value) {
            return value * value >> 20;
        }
    }

    @Filter(types = U8, layouts = C1)
    @Output(type = F32)
    static final class InOrder {
        @Kernel
        static int apply(@Radius(0) IntWindow in) {
            int n = in.at(0, 0);
            int[] digits = new int[8];
            digits[n++] = n++ * 10 + n;
            n += n = 1;
            return digits[3] * 100 + n;
        }
    }
}
