package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Connectivity;
import filtersmith.Graph;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.filters.internal.EdgeSeedsFilter;
import filtersmith.filters.internal.EraseFloodedFilter;
import filtersmith.spi.Named;
import java.util.List;

/**
 * Sets to 0 each object of non-zero pixels that touches the edge of a C1 image, and keeps all other samples. A region is
 * the picture.
 */
public final class ClearEdgeFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    private ClearEdgeFilter(Connectivity connectivity) {
        super("ClearEdge(" + connectivity + ")", null, clearing(connectivity));
    }

    private static Graph.Body<Image, Image> clearing(Connectivity connectivity) {
        ImageFilter seeds = EdgeSeedsFilter.of(false);
        HysteresisFilter flood = HysteresisFilter.of(0, 1, connectivity);
        ImageFilter erase = EraseFloodedFilter.of();
        return in -> {
            Checks.oneChannel("ClearEdge", in);
            return erase.run(List.of(in, flood.apply(seeds.run(in))));
        };
    }

    /** Returns the filter that joins each pixel to its eight neighbours. */
    public static ClearEdgeFilter of() {
        return of(Connectivity.EIGHT);
    }

    /** Returns the filter that joins each pixel to these neighbours. */
    public static ClearEdgeFilter of(@Named("connectivity") Connectivity connectivity) {
        return new ClearEdgeFilter(requireNonNull(connectivity, "connectivity"));
    }

    /** Returns this filter, which reads nothing beyond an image's edge. */
    @Override
    public ClearEdgeFilter withBorder(Border border) {
        requireNonNull(border, "border");
        return this;
    }
}
