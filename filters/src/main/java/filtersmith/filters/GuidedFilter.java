package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.spi.Named;

/**
 * The guided filter of He, Sun and Tang, with each channel as its own guide. It smooths but keeps edges, at a cost that
 * does not grow with the radius.
 *
 * @see JointGuidedFilter
 */
public final class GuidedFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    private GuidedFilter(int radius, Guidance guidance) {
        super(
                "Guided(radius=" + radius + ", epsilon=" + guidance.epsilon() + ")",
                Border.REPLICATE,
                (Image in) -> guidance.byItself(in));
    }

    private GuidedFilter(GuidedFilter original, Border border) {
        super(original, border);
    }

    /**
     * Returns the filter.
     *
     * @param radius how far its square windows reach from their centres
     * @param epsilon the variance, in squared sample values, at which half of a window's detail is kept
     */
    public static GuidedFilter of(@Named("radius") int radius, @Named("epsilon") double epsilon) {
        return new GuidedFilter(radius, Guidance.of(radius, epsilon));
    }

    @Override
    public GuidedFilter withBorder(Border border) {
        return new GuidedFilter(this, border);
    }
}
