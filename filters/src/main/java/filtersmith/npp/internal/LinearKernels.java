package filtersmith.npp.internal;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;

/** Convolutions and means as NPP stores them. */
final class LinearKernels {
    private LinearKernels() {}

    /** Wraps the sum at 32 bits, multiplies it in float and truncates. */
    @Filter
    static final class NppConvolution {
        private NppConvolution() {}

        @Kernel
        static int apply(IntWindow in, int[] weights, float reciprocal) {
            return (int) ((float) (int) in.convolve(weights) * reciprocal);
        }
    }

    /** Truncates the sum. */
    @Filter(types = {U8, U16, S16})
    static final class NppFloatConvolution {
        private NppFloatConvolution() {}

        @Kernel
        static int apply(FloatWindow in, float[] weights) {
            return (int) in.convolve(weights);
        }
    }

    /** Lets a NaN in through a zero weight. */
    @Filter(types = F32)
    static final class NppFloatPixelConvolution {
        private NppFloatPixelConvolution() {}

        @Kernel
        static float apply(FloatWindow in, float[] weights) {
            return in.convolve(weights);
        }
    }

    /** Turns an infinite sum into the greatest finite one. */
    @Filter(types = F64, layouts = C1)
    static final class NppDoubleConvolution {
        private NppDoubleConvolution() {}

        @Kernel
        static double apply(DoubleWindow in, double[] weights) {
            return finite(in.convolve(weights));
        }
    }

    /** Turns an infinite mean into the greatest finite one. */
    @Filter(types = F64, layouts = C1)
    static final class NppBox {
        private NppBox() {}

        @Kernel
        static double apply(DoubleWindow in) {
            return finite(in.sum() / in.count());
        }
    }

    private static double finite(double value) {
        return value > Double.MAX_VALUE ? Double.MAX_VALUE : value < -Double.MAX_VALUE ? -Double.MAX_VALUE : value;
    }
}
