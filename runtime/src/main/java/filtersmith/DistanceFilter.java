package filtersmith;

import filtersmith.internal.graph.DistanceTransform;

/**
 * Gives each pixel's exact Euclidean distance to the nearest zero, rounded to a float. What lies beyond the edge is no
 * zero, so an image without one gives positive infinity everywhere.
 */
public final class DistanceFilter extends PrimitiveFilter<Image32fC1> {
    private static final long serialVersionUID = 1;

    private DistanceFilter() {
        super(new DistanceTransform(), Image32fC1.class);
    }

    /** Returns the filter. */
    public static DistanceFilter of() {
        return new DistanceFilter();
    }

    @Override
    public String toString() {
        return "Distance()";
    }

    private Object readResolve() {
        return of();
    }
}
