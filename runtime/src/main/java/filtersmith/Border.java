package filtersmith;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a filter reads beyond the edge of an image, shown here for the row {@code abcd}. A region reads its real
 * neighbours: the border begins at the edge of its parent.
 */
public final class Border implements Serializable {
    private static final long serialVersionUID = 1;

    /** The kinds of border. */
    public enum Mode {
        /** See {@link Border#REPLICATE}. */
        REPLICATE,
        /** See {@link Border#REFLECT}. */
        REFLECT,
        /** See {@link Border#MIRROR}. */
        MIRROR,
        /** See {@link Border#WRAP}. */
        WRAP,
        /** See {@link Border#constant(double...)}. */
        CONSTANT
    }

    /** Repeats the edge pixel: {@code aaa|abcd|ddd}. This is the default. */
    public static final Border REPLICATE = new Border(Mode.REPLICATE, List.of());

    /** Reflects, repeating the edge pixel: {@code cba|abcd|dcb}. */
    public static final Border REFLECT = new Border(Mode.REFLECT, List.of());

    /** Reflects about the edge pixel, also known as reflect-101: {@code dcb|abcd|cba}. */
    public static final Border MIRROR = new Border(Mode.MIRROR, List.of());

    /** Continues from the opposite edge: {@code bcd|abcd|abc}. */
    public static final Border WRAP = new Border(Mode.WRAP, List.of());

    /**
     * Nothing lies there. It reads as the constant 0, and code that knows of missing pixels takes it for no-data or for
     * transparent. Warps and padding have it by default.
     */
    public static final Border EMPTY = new Border(Mode.CONSTANT, List.of(0.0), true);

    private final Mode mode;
    private final boolean empty;

    @SuppressWarnings("serial") // List.of
    private final List<Double> constants;

    private Border(Mode mode, List<Double> constants) {
        this(mode, constants, false);
    }

    private Border(Mode mode, List<Double> constants, boolean empty) {
        this.empty = empty;
        this.mode = mode;
        this.constants = constants;
    }

    /**
     * Returns a border of one value for all channels, or of one for each. Three values also suit AC4, whose alpha then
     * reads 0, and a one-channel input among several takes the first. The values are rounded and saturated as the
     * input's pixel type would store them.
     */
    public static Border constant(double... values) {
        if (values.length < 1 || values.length > 4) {
            throw new IllegalArgumentException("A constant border cannot have " + values.length
                    + " values. Give one for all channels, or one for each.");
        }
        return new Border(Mode.CONSTANT, Arrays.stream(values).boxed().toList());
    }

    /** Returns the kind of this border. */
    public Mode mode() {
        return mode;
    }

    /** Returns the values of a constant border, as they were given. Other borders have none. */
    public List<Double> constants() {
        return constants;
    }

    /** Returns the constant of a channel as an image of this type would store it, or 0 if there is none. */
    public double sample(int channel, PixelType type) {
        int index = constants.size() == 1 ? 0 : channel;
        return type.stored(index < constants.size() ? constants.get(index) : 0);
    }

    /** Returns which of {@code size} rows or columns is read at a position, or -1 where the constant is. */
    public int standIn(long position, int size) {
        if (position >= 0 && position < size) {
            return (int) position;
        }
        return switch (mode) {
            case REPLICATE -> position < 0 ? 0 : size - 1;
            case REFLECT -> fold(position, size, 2L * size, 1);
            case MIRROR -> size == 1 ? 0 : fold(position, size, 2L * size - 2, 0);
            case WRAP -> Math.floorMod(position, size);
            case CONSTANT -> -1;
        };
    }

    private static int fold(long position, int size, long period, int repeatedEdge) {
        long phase = Math.floorMod(position, period);
        return (int) (phase < size ? phase : period - repeatedEdge - phase);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Border that
                && mode == that.mode
                && empty == that.empty
                && constants.equals(that.constants);
    }

    @Override
    public int hashCode() {
        return 31 * mode.name().hashCode() + constants.hashCode();
    }

    @Override
    public String toString() {
        if (empty) {
            return "EMPTY";
        }
        return mode == Mode.CONSTANT
                ? constants.stream().map(String::valueOf).collect(Collectors.joining(", ", "constant(", ")"))
                : mode.name();
    }

    private Object readResolve() {
        return switch (mode) {
            case REPLICATE -> REPLICATE;
            case REFLECT -> REFLECT;
            case MIRROR -> MIRROR;
            case WRAP -> WRAP;
            case CONSTANT ->
                empty
                        ? EMPTY
                        : constant(
                                constants.stream().mapToDouble(value -> value).toArray());
        };
    }
}
