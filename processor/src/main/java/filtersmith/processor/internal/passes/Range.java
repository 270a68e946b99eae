package filtersmith.processor.internal.passes;

import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Type;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;

/** The least and the greatest value of an integer. */
record Range(long least, long most) {
    static final Range ANY = new Range(Long.MIN_VALUE, Long.MAX_VALUE);

    static Range of(long... values) {
        return new Range(
                LongStream.of(values).min().orElse(0),
                LongStream.of(values).max().orElse(0));
    }

    static Range of(Type type) {
        return switch (type) {
            case BYTE -> of(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SHORT -> of(Short.MIN_VALUE, Short.MAX_VALUE);
            case CHAR -> of(Character.MIN_VALUE, Character.MAX_VALUE);
            case INT -> of(Integer.MIN_VALUE, Integer.MAX_VALUE);
            default -> ANY;
        };
    }

    static Range of(PixelType type) {
        return switch (type) {
            case U8 -> of(0, 255);
            case U16 -> of(Type.CHAR);
            case S16 -> of(Type.SHORT);
            case F32, F64 -> ANY;
        };
    }

    boolean isWithin(long first, long last) {
        return least >= first && most <= last;
    }

    /** A result that may overflow its type may be any value of it. */
    Range storedAs(Type type) {
        Range all = of(type);
        return isWithin(all.least, all.most) ? this : all;
    }

    Range or(Range other) {
        return of(least, most, other.least, other.most);
    }

    /** For an operation whose extremes lie at the operands' own, and that throws if it overflows a long. */
    Range combine(Range other, LongBinaryOperator op) {
        try {
            return of(
                    op.applyAsLong(least, other.least),
                    op.applyAsLong(least, other.most),
                    op.applyAsLong(most, other.least),
                    op.applyAsLong(most, other.most));
        } catch (ArithmeticException overflow) {
            return ANY;
        }
    }

    Range times(Range other) {
        return combine(other, Math::multiplyExact);
    }

    Range magnitudes() {
        return least == Long.MIN_VALUE
                ? ANY
                : of(Math.abs(least), Math.abs(most), least <= 0 && most >= 0 ? 0 : Math.abs(least));
    }

    Range squares() {
        return magnitudes().times(magnitudes());
    }
}
