package filtersmith.internal.cuda.schedule;

import filtersmith.Resampling;
import filtersmith.spi.KernelTraits;
import java.lang.reflect.Array;

/** What shapes the code for one of a filter's values. */
public sealed interface ValueKind {
    /** A boolean, which may be compiled in. */
    record Switch(boolean on) implements ValueKind {}

    /** An enum's ordinal, a pixel type's white or a round number of bins, which may be compiled in. */
    record Choice(int value) implements ValueKind {}

    /** A resampling, which only its reductions read. */
    record Unread() implements ValueKind {}

    /** One number, of at least an int's width. */
    record Single(Scalar type) implements ValueKind {}

    /**
     * An array.
     *
     * @param inlineLength its length if it may lie among the kernel's arguments, and else -1
     * @param leastLength what the compiler may assume, to prove that a pixel is a valid index
     */
    record Elements(Scalar type, int inlineLength, int leastLength) implements ValueKind {
        /** Arguments serve one address at a time, so threads with {@code computed} indexes would queue. */
        public static Elements of(Scalar type, int length, boolean computed) {
            return computed
                    ? new Elements(type, -1, length >= 65_536 ? 65_536 : length >= 256 ? 256 : 0)
                    : new Elements(type, length <= Reach.MOST_KNOWN_CELLS ? length : -1, 0);
        }

        Elements atLeast(int length) {
            return new Elements(type, inlineLength, Math.max(leastLength, length));
        }
    }

    /** Takes the value at an index among a kernel's. */
    static ValueKind of(Object value, int index, KernelTraits traits) {
        if (value instanceof Boolean on) {
            return new Switch(on);
        } else if (value instanceof Resampling) {
            return new Unread();
        } else if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            int needed = index < traits.neededLengths().size()
                    ? traits.neededLengths().get(index)
                    : 0;
            return Elements.of(
                            Scalar.ofElements(value),
                            length,
                            traits.computedArrays().contains(index))
                    .atLeast(length >= needed ? needed : 0);
        }
        Scalar integer = value instanceof Long ? Scalar.LONG : Scalar.INT;
        return new Single(value instanceof Float ? Scalar.FLOAT : value instanceof Double ? Scalar.DOUBLE : integer);
    }

    /** Takes a value that is an int or narrower. */
    static int intOf(Object value) {
        return value instanceof Character character ? character : ((Number) value).intValue();
    }
}
