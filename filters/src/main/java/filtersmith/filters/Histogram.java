package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.Totals;
import filtersmith.filters.internal.ByteCountsFilter;
import filtersmith.filters.internal.CountsBetweenFilter;
import filtersmith.filters.internal.ShortCountsFilter;

/**
 * Counts each channel's samples in bins of equal width, as {@code numpy.histogram} does. NaN and infinities are not
 * counted. The counts stay on the device until they are read, and all forms also work in a graph's method.
 *
 * <pre>{@code
 * long[] counts = Histogram.of(gray).toLongs();
 * long[] greens = Histogram.of(photo, 64, 0, 256).channel(1).toLongs();
 * }</pre>
 */
public final class Histogram {
    /** As in scikit-image. */
    static final int FLOATING_BINS = 256;

    private static final ByteCountsFilter BYTES = ByteCountsFilter.of();
    private static final ShortCountsFilter UNSIGNED = ShortCountsFilter.of(0);
    private static final ShortCountsFilter SIGNED = ShortCountsFilter.of(Short.MIN_VALUE);

    private Histogram() {}

    /**
     * Returns a bin for each value of an integer type, from its lowest. Floating pixels get 256 bins from the least
     * finite sample to the greatest.
     */
    public static Totals<Image> of(Image image) {
        PixelType type = requireNonNull(image, "image").type();
        return type.isInteger() ? ofValues(image, type) : of(image, FLOATING_BINS);
    }

    /** Counts samples of an integer type, which may be held as 32f, with NaN for those that are missing. */
    static Totals<Image> ofValues(Image image, PixelType type) {
        return switch (type) {
            case U8 -> BYTES.run(image).counts();
            case S16 -> SIGNED.run(image).counts();
            default -> UNSIGNED.run(image).counts();
        };
    }

    /** Returns bins from each channel's least finite sample to its greatest. A flat one fills the middle bin. */
    public static Totals<Image> of(Image image, int bins) {
        Checks.atLeastOne("bins", bins);
        return Graph.of((Image in) -> SampleRange.of(in).histogram(in, bins)).apply(requireNonNull(image, "image"));
    }

    /** Returns bins from low to high. Each holds its lower edge, and the last its upper too. Other samples are left out. */
    public static Totals<Image> of(Image image, int bins, double low, double high) {
        Checks.atLeastOne("bins", bins);
        Checks.inOrder("low", Checks.finite("low", low), "high", Checks.finite("high", high));
        return CountsBetweenFilter.of(bins, low, high).run(image).counts();
    }
}
