package filtersmith.npp.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** NPP starts its search from a finite limit, which is then the result wherever nothing beats it. NaN never does. */
final class MorphologyKernels {
    private MorphologyKernels() {}

    /** The maximum, and at least the lowest finite value. */
    @Filter(types = {F32, F64})
    static final class NppDilate {
        private NppDilate() {}

        @Kernel
        static float apply(FloatWindow in) {
            return in.max() > -Float.MAX_VALUE ? in.max() : -Float.MAX_VALUE;
        }

        @Kernel
        static double apply(DoubleWindow in) {
            return in.max() > -Double.MAX_VALUE ? in.max() : -Double.MAX_VALUE;
        }
    }

    /** The minimum, and at most the highest finite value. */
    @Filter(types = {F32, F64})
    static final class NppErode {
        private NppErode() {}

        @Kernel
        static float apply(FloatWindow in) {
            return in.min() < Float.MAX_VALUE ? in.min() : Float.MAX_VALUE;
        }

        @Kernel
        static double apply(DoubleWindow in) {
            return in.min() < Double.MAX_VALUE ? in.min() : Double.MAX_VALUE;
        }
    }

    /** The result for a mask with no cell on. */
    @Filter
    static final class NppFill {
        private NppFill() {}

        @Kernel
        @SuppressWarnings("unused") // a filter needs an input, which gives the size
        static float apply(@Radius(0) FloatWindow in, float limit) {
            return limit;
        }
    }
}
