package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Hysteresis;
import filtersmith.spi.Named;

/**
 * Gives 255 on each object of samples above a low level that has a sample above a high level, and 0 elsewhere. It is
 * quicker than labelling, and has no limit. On 32f pixels, the levels are first rounded to floats. NaN is above no level.
 */
public final class HysteresisFilter extends PrimitiveFilter<Image8uC1> {
    private static final long serialVersionUID = 1;

    private final double low;
    private final double high;
    private final Connectivity connectivity;

    private HysteresisFilter(double low, double high, Connectivity connectivity) {
        super(new Hysteresis(low, high, connectivity), Image8uC1.class);
        this.low = low;
        this.high = high;
        this.connectivity = connectivity;
    }

    /** Returns the filter that joins each pixel to its eight neighbours. */
    public static HysteresisFilter of(@Named("low") double low, @Named("high") double high) {
        return of(low, high, Connectivity.EIGHT);
    }

    /**
     * Returns the filter that joins each pixel to these neighbours.
     *
     * @throws IllegalArgumentException if a level is NaN, or {@code low} exceeds {@code high}
     */
    public static HysteresisFilter of(
            @Named("low") double low, @Named("high") double high, @Named("connectivity") Connectivity connectivity) {
        return new HysteresisFilter(low, high, requireNonNull(connectivity, "connectivity"));
    }

    @Override
    public String toString() {
        return "Hysteresis(" + low + ", " + high + ", " + connectivity + ")";
    }

    private Object readResolve() {
        return of(low, high, connectivity);
    }
}
