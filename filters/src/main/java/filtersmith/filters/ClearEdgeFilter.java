package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.CompositeFilter;
import filtersmith.Connectivity;
import filtersmith.Graph;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.filters.internal.EdgeSeedsFilter;
import filtersmith.filters.internal.EraseFloodedFilter;
import filtersmith.spi.Named;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sets to 0 each object of non-zero pixels that touches the edge of a C1 image, and keeps all other samples. A region is
 * the picture.
 */
public final class ClearEdgeFilter implements CompositeFilter, Serializable {
    private static final long serialVersionUID = 1;

    private final Connectivity connectivity;
    private final transient Graph<Image, Image> graph;

    private ClearEdgeFilter(Connectivity connectivity) {
        this.connectivity = connectivity;
        ImageFilter seeds = EdgeSeedsFilter.of(false);
        HysteresisFilter flood = HysteresisFilter.of(0, 1, connectivity);
        ImageFilter erase = EraseFloodedFilter.of();
        graph = Graph.of((Image in) -> {
            Checks.oneChannel("ClearEdge", in);
            return erase.run(List.of(in, flood.apply(seeds.run(in))));
        });
    }

    /** Returns the filter that joins each pixel to its eight neighbours. */
    public static ClearEdgeFilter of() {
        return of(Connectivity.EIGHT);
    }

    /** Returns the filter that joins each pixel to these neighbours. */
    public static ClearEdgeFilter of(@Named("connectivity") Connectivity connectivity) {
        return new ClearEdgeFilter(requireNonNull(connectivity, "connectivity"));
    }

    /** Filters into a new image of the same class and device, which the caller closes. */
    @SuppressWarnings("unchecked") // It keeps the pixel type and the layout, and those decide the class.
    public <I extends Image> I apply(I in) {
        return (I) run(in);
    }

    /** Filters into an existing image of the same class, which may overlap the input, and returns that. */
    public <I extends Image> I apply(I in, I destination) {
        run(List.of(in), destination);
        return destination;
    }

    @Override
    public Graph<Image, Image> graph() {
        return graph;
    }

    /** Returns this filter, which reads nothing beyond an image's edge. */
    @Override
    public ClearEdgeFilter withBorder(Border border) {
        requireNonNull(border, "border");
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClearEdgeFilter that && connectivity == that.connectivity;
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return "ClearEdge(" + connectivity + ")";
    }

    private Object readResolve() {
        return of(connectivity);
    }
}
