package filtersmith.internal.graph;

import filtersmith.Connectivity;
import filtersmith.PixelType;

/** Gives 255 on each object of samples above {@code low} that has a sample above {@code high}, and 0 elsewhere. */
public record Hysteresis(double low, double high, Connectivity connectivity) implements ObjectPrimitive {
    /** No integer sample lies this far from 0. */
    private static final double BEYOND_INTEGERS = 1 << 16;

    public Hysteresis {
        if (Double.isNaN(low) || Double.isNaN(high) || low > high) {
            throw new IllegalArgumentException(
                    "'low' and 'high' must be numbers in that order, but they are " + low + " and " + high + ".");
        }
    }

    @Override
    public String name() {
        return "Hysteresis";
    }

    @Override
    public PixelType output() {
        return PixelType.U8;
    }

    /** Returns the level that an object's samples exceed, as an int, a float or a double, whichever holds the samples. */
    public double lowFor(PixelType input) {
        return levelFor(low, input);
    }

    /** Does the same for the level that one of them must exceed. */
    public double highFor(PixelType input) {
        return levelFor(high, input);
    }

    private static double levelFor(double level, PixelType input) {
        return input.isInteger()
                ? Math.floor(Math.max(-BEYOND_INTEGERS, Math.min(level, BEYOND_INTEGERS)))
                : input == PixelType.F32 ? (float) level : level;
    }
}
