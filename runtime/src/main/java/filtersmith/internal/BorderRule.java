package filtersmith.internal;

import filtersmith.PixelType;
import java.util.List;

/**
 * A border as back ends need it.
 *
 * @param constants for a constant border, one value for all channels or one for each
 */
public record BorderRule(Mode mode, List<Double> constants) {
    /** The CUDA templates use the same numbers. */
    public enum Mode {
        REPLICATE(0),
        REFLECT(1),
        MIRROR(2),
        WRAP(3),
        CONSTANT(4);

        private final int code;

        Mode(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }

    /** Returns the constant of a channel as an image of this type would store it, or 0 if there is none. */
    public double constant(int channel, PixelType type) {
        double value =
                constants.size() == 1 ? constants.get(0) : channel < constants.size() ? constants.get(channel) : 0;
        return Samples.stored(value, type);
    }

    /** Returns the row or column that stands in for this one, or -1 where the constant does. */
    public int map(long position, int size) {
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
}
