package filtersmith.cli.internal.steps;

import filtersmith.PixelType;
import filtersmith.filters.Derivative;
import filtersmith.filters.DerivativeTo16sFilter;
import filtersmith.filters.DerivativeTo32fFilter;
import filtersmith.filters.DerivativeTo64fFilter;
import filtersmith.spi.Named;
import java.util.Optional;

/** The factories of the derivative steps. Unless told, each takes the narrowest signed type that holds its result. */
final class DerivativeSteps {
    enum Axis {
        X,
        Y
    }

    enum Signed {
        S16,
        F32,
        F64;

        @Override
        public String toString() {
            return PixelType.valueOf(name()).label();
        }
    }

    private DerivativeSteps() {}

    public static ByPixelType sobel(
            @Named("axis") @Default("x") Axis axis,
            @Named("size") @Default("3") int size,
            @Named("to") Optional<Signed> to) {
        return axis == Axis.X ? sobel(1, 0, size, to) : sobel(0, 1, size, to);
    }

    public static ByPixelType sobel(
            @Named("dx") @Default("0") int dx,
            @Named("dy") @Default("0") int dy,
            @Named("size") @Default("3") int size,
            @Named("to") Optional<Signed> to) {
        return filter(Derivative.sobel(dx, dy, size), size, to);
    }

    public static ByPixelType scharr(@Named("axis") @Default("x") Axis axis, @Named("to") Optional<Signed> to) {
        return filter(axis == Axis.X ? Derivative.scharrX() : Derivative.scharrY(), 3, to);
    }

    public static ByPixelType laplacian(@Named("size") Optional<Integer> size, @Named("to") Optional<Signed> to) {
        return filter(size.map(Derivative::laplacian).orElseGet(Derivative::laplacian), size.orElse(3), to);
    }

    private static ByPixelType filter(Derivative derivative, int size, Optional<Signed> to) {
        return input -> switch (to.orElse(resultType(input, size))) {
            case S16 -> DerivativeTo16sFilter.of(derivative);
            case F32 -> DerivativeTo32fFilter.of(derivative);
            case F64 -> DerivativeTo64fFilter.of(derivative);
        };
    }

    /** On 8u pixels, only the 7x7 operators can exceed 16s. */
    private static Signed resultType(PixelType input, int size) {
        return input == PixelType.U8 && size < 7 ? Signed.S16 : input == PixelType.F64 ? Signed.F64 : Signed.F32;
    }
}
