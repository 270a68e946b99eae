package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Earlier;
import filtersmith.Image;
import java.util.List;

/** The absolute difference from the frame before, which is 0 on the first. It runs where {@link Earlier} does. */
public final class FrameDifferenceFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    private FrameDifferenceFilter() {
        super(
                "FrameDifference()",
                Border.REPLICATE,
                (Image in) -> AbsoluteDifferenceFilter.of().run(List.of(in, Earlier.frame(in))));
    }

    private FrameDifferenceFilter(FrameDifferenceFilter original, Border border) {
        super(original, border);
    }

    /** Returns the filter. */
    public static FrameDifferenceFilter of() {
        return new FrameDifferenceFilter();
    }

    @Override
    public FrameDifferenceFilter withBorder(Border border) {
        return new FrameDifferenceFilter(this, border);
    }
}
