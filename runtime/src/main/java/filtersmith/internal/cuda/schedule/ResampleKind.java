package filtersmith.internal.cuda.schedule;

import filtersmith.ResizeMethod;
import filtersmith.spi.Reduction;

/** What shapes the code of one {@code resample}. Its sizes and its taps are left to the launch. */
public record ResampleKind(Reduction source, InputKind input, ResizeMethod method, boolean antialiased) {

    /** Returns the type of its weights and sums. */
    public Scalar real() {
        return input.seen() == Scalar.DOUBLE ? Scalar.DOUBLE : Scalar.FLOAT;
    }

    /** Returns the taps along one axis where the weights do not widen. */
    int narrowTaps() {
        return switch (method) {
            case NEAREST -> 1;
            case LINEAR, AREA -> 2;
            case CUBIC -> 4;
            case LANCZOS -> 6;
        };
    }

    /** Returns roughly how often a sample of the source is read when the picture shrinks. */
    double readsOfEachSample() {
        return antialiased && method != ResizeMethod.AREA ? narrowTaps() : 1;
    }
}
