package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.CompositeFilter;
import filtersmith.Graph;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.filters.internal.ByteRidgesFilter;
import filtersmith.filters.internal.WideRidgesFilter;
import filtersmith.spi.Named;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Canny's edges of a C1 image of any pixel type, as 255 on 0. They are the ridges of the 3x3 Sobel gradient that are
 * above a low level, and lead to a pixel above a high level. Nothing is blurred first. On 8u it equals OpenCV's.
 */
public final class CannyFilter implements CompositeFilter, Serializable {
    private static final long serialVersionUID = 1;
    private static final HysteresisFilter FOLLOW = HysteresisFilter.of(0, 1);

    private final double low;
    private final double high;
    private final boolean euclidean;
    private final Border border;
    private final transient Graph<Image, Image8uC1> graph;

    private CannyFilter(double low, double high, boolean euclidean, Border border) {
        this.low = Checks.notNegative("low", low);
        this.high = Checks.notNegative("high", high);
        if (low > high) {
            throw new IllegalArgumentException("'low' is " + low + ", which exceeds 'high', " + high + ". Swap them.");
        }
        this.euclidean = euclidean;
        this.border = border;
        double weak = euclidean ? low * low : low;
        double strong = euclidean ? high * high : high;
        ImageFilter ofBytes =
                ByteRidgesFilter.of(euclidean, (int) weak, (int) strong).withBorder(border);
        ImageFilter ofOthers = WideRidgesFilter.of(euclidean, weak, strong).withBorder(border);
        graph = Graph.of((Image in) -> {
            Checks.oneChannel("Canny", in);
            return FOLLOW.apply((in.type() == PixelType.U8 ? ofBytes : ofOthers).run(in));
        });
    }

    /** Returns the filter whose levels are of {@code |dx| + |dy|}, which is OpenCV's default. */
    public static CannyFilter of(@Named("low") double low, @Named("high") double high) {
        return new CannyFilter(low, high, false, Border.REPLICATE);
    }

    /** Returns the filter whose levels are of the gradient's length. */
    public static CannyFilter euclidean(@Named("low") double low, @Named("high") double high) {
        return new CannyFilter(low, high, true, Border.REPLICATE);
    }

    /** Filters into a new image on the same device, which the caller closes. */
    public Image8uC1 apply(Image in) {
        return (Image8uC1) run(in);
    }

    /** Filters into an existing image of the same size, which may overlap the input, and returns that. */
    public Image8uC1 apply(Image in, Image8uC1 destination) {
        run(List.of(in), destination);
        return destination;
    }

    @Override
    public Graph<Image, Image8uC1> graph() {
        return graph;
    }

    /** Returns this filter with another rule for the pixels that the gradient reads beyond an image's edge. */
    @Override
    public CannyFilter withBorder(Border border) {
        return new CannyFilter(low, high, euclidean, requireNonNull(border, "border"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CannyFilter that
                && Double.compare(low, that.low) == 0
                && Double.compare(high, that.high) == 0
                && euclidean == that.euclidean
                && border.equals(that.border);
    }

    @Override
    public int hashCode() {
        return Objects.hash(low, high, euclidean, border);
    }

    @Override
    public String toString() {
        return "Canny(" + low + ", " + high + (euclidean ? ", euclidean" : "") + ") with border " + border;
    }

    private Object readResolve() {
        return new CannyFilter(low, high, euclidean, border);
    }
}
