package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Connectivity;
import filtersmith.Graph;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.filters.internal.EdgeSeedsFilter;
import filtersmith.spi.Named;

/**
 * Gives 255 on the non-zero pixels of a C1 image of any pixel type and on the zeros that they enclose, and 0 on the zeros
 * that lead to the edge. A region is the picture.
 */
public final class FillHolesFilter extends MarkingGraph {
    private static final long serialVersionUID = 1;

    private FillHolesFilter(Connectivity background) {
        super("FillHoles(" + background + ")", null, filling(background));
    }

    private static Graph.Body<Image, Image> filling(Connectivity background) {
        ImageFilter seeds = EdgeSeedsFilter.of(true);
        HysteresisFilter flood = HysteresisFilter.of(0, 1, background);
        ThresholdFilter dry = ThresholdFilter.binaryInverse(0, PixelType.U8.opaque());
        return in -> {
            Checks.oneChannel("FillHoles", in);
            return dry.apply(flood.apply(seeds.run(in)));
        };
    }

    /** Returns the filter whose background is joined by four neighbours, as in SciPy. */
    public static FillHolesFilter of() {
        return of(Connectivity.FOUR);
    }

    /** Returns the filter whose background is joined by these neighbours. */
    public static FillHolesFilter of(@Named("background") Connectivity background) {
        return new FillHolesFilter(requireNonNull(background, "background"));
    }

    /** Returns this filter, which reads nothing beyond an image's edge. */
    @Override
    public FillHolesFilter withBorder(Border border) {
        requireNonNull(border, "border");
        return this;
    }
}
