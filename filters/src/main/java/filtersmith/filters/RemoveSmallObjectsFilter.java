package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Connectivity;
import filtersmith.Image;
import filtersmith.LabelFilter;
import filtersmith.Size;
import filtersmith.filters.internal.KeepLargeFilter;
import filtersmith.filters.internal.ObjectAreasFilter;
import filtersmith.spi.Named;
import java.util.List;

/**
 * Sets the objects of a C1 image that have too few pixels to 0, and keeps the other samples. Objects are what {@link
 * LabelFilter} finds, and as there, more than 2<sup>24</sup> of them are a fault.
 */
public final class RemoveSmallObjectsFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;
    private static final int MOST_LABELS = 1 << 24;

    private RemoveSmallObjectsFilter(int minArea, Connectivity connectivity) {
        super(
                "RemoveSmallObjects(minArea=" + minArea + ", connectivity=" + connectivity + ")",
                Border.REPLICATE,
                (Image in) -> remove(in, minArea, connectivity));
    }

    private RemoveSmallObjectsFilter(RemoveSmallObjectsFilter original, Border border) {
        super(original, border);
    }

    /** Returns the filter that keeps the objects of at least this many pixels, joined by eight neighbours. */
    public static RemoveSmallObjectsFilter of(@Named("minArea") int minArea) {
        return of(minArea, Connectivity.EIGHT);
    }

    /** Returns the filter for either connectivity. */
    public static RemoveSmallObjectsFilter of(
            @Named("minArea") int minArea, @Named("connectivity") Connectivity connectivity) {
        Checks.notNegative("minArea", minArea);
        return new RemoveSmallObjectsFilter(minArea, requireNonNull(connectivity, "connectivity"));
    }

    private static Image remove(Image in, int minArea, Connectivity connectivity) {
        Checks.oneChannel("RemoveSmallObjects", in);
        Image labels = LabelFilter.of(connectivity).run(in);
        Image areas = ObjectAreasFilter.of(mostObjects(in.size(), connectivity))
                .run(labels)
                .areas()
                .toImage();
        return KeepLargeFilter.of(minArea).run(List.of(in, labels, areas));
    }

    /** A checkerboard has the most for four neighbours, and a grid of dots for eight. */
    private static int mostObjects(Size size, Connectivity connectivity) {
        long most = connectivity == Connectivity.FOUR
                ? ((long) size.width() * size.height() + 1) / 2
                : (size.width() + 1L) / 2 * ((size.height() + 1L) / 2);
        return (int) Math.min(most, MOST_LABELS);
    }

    @Override
    public RemoveSmallObjectsFilter withBorder(Border border) {
        return new RemoveSmallObjectsFilter(this, border);
    }
}
