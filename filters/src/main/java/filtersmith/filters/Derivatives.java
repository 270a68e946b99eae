package filtersmith.filters;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;

/** The filters that apply a {@link Derivative}, one for each type of result. */
final class Derivatives {
    private Derivatives() {}

    /** A Sobel, Scharr or Laplace operator on integer pixels. The sum is exact, and saturates to -32768 to 32767. */
    @Filter
    @Output(type = S16)
    static final class DerivativeTo16s {
        private DerivativeTo16s() {}

        /** Returns the filter for an operator such as {@code Derivative.sobelX()}. */
        @Factory
        static DerivativeTo16sFilter of(Derivative derivative) {
            return DerivativeTo16sFilter.create(derivative.mask(), derivative.weights());
        }

        @Kernel
        static long apply(IntWindow in, int[] weights) {
            return in.convolve(weights);
        }
    }

    /** A Sobel, Scharr or Laplace operator with a float result. On integer pixels, the sum is exact until it is stored. */
    @Filter
    @Output(type = F32)
    static final class DerivativeTo32f {
        private DerivativeTo32f() {}

        /** Returns the filter for an operator such as {@code Derivative.sobelX()}. */
        @Factory
        static DerivativeTo32fFilter of(Derivative derivative) {
            return DerivativeTo32fFilter.create(derivative.mask(), derivative.weights());
        }

        @Kernel
        static float apply(IntWindow in, int[] weights) {
            return (float) in.convolve(weights);
        }

        @Kernel
        static float apply(FloatWindow in, int[] weights) {
            return in.convolve(weights);
        }
    }

    /** A Sobel, Scharr or Laplace operator with a double result. */
    @Filter
    @Output(type = F64)
    static final class DerivativeTo64f {
        private DerivativeTo64f() {}

        /** Returns the filter for an operator such as {@code Derivative.sobelX()}. */
        @Factory
        static DerivativeTo64fFilter of(Derivative derivative) {
            return DerivativeTo64fFilter.create(derivative.mask(), derivative.weights());
        }

        @Kernel
        static double apply(IntWindow in, int[] weights) {
            return (double) in.convolve(weights);
        }

        @Kernel
        static double apply(DoubleWindow in, int[] weights) {
            return in.convolve(weights);
        }
    }
}
