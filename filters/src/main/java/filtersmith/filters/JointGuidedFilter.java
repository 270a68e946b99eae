package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.spi.Named;
import java.util.List;

/**
 * The guided filter with a second image as its guide, whose edges the result takes on. The guide has the input's size,
 * and any pixel type. One of C1 guides every channel, and one of the input's layout guides each channel by its own.
 * A colour guide for a C1 input, such as a matte, guides by its first three channels together.
 *
 * @see GuidedFilter
 */
public final class JointGuidedFilter extends NamedGraph {
    private static final long serialVersionUID = 1;

    record Inputs(Image image, Image guide) {}

    private JointGuidedFilter(int radius, Guidance guidance) {
        super(
                "JointGuided(radius=" + radius + ", epsilon=" + guidance.epsilon() + ")",
                Border.REPLICATE,
                (Inputs in) -> guidance.byGuide(in.image(), in.guide()));
    }

    private JointGuidedFilter(JointGuidedFilter original, Border border) {
        super(original, border);
    }

    /**
     * Returns the filter.
     *
     * @param radius how far its square windows reach from their centres
     * @param epsilon the guide's variance, in its squared sample values, at which its detail counts half
     */
    public static JointGuidedFilter of(@Named("radius") int radius, @Named("epsilon") double epsilon) {
        return new JointGuidedFilter(radius, Guidance.of(radius, epsilon));
    }

    /** Filters into a new image of the input's class and device, which the caller closes. */
    @SuppressWarnings("unchecked") // The pixel type and the layout stay, and those decide the class.
    public <I extends Image> I apply(I in, Image guide) {
        return (I) run(List.of(in, guide));
    }

    /** Filters into an existing image of the input's class, and returns that. */
    public <I extends Image> I apply(I in, Image guide, I destination) {
        run(List.of(in, guide), destination);
        return destination;
    }

    @Override
    public JointGuidedFilter withBorder(Border border) {
        return new JointGuidedFilter(this, border);
    }
}
