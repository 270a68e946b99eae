package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Graph;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.filters.internal.ByteRidgesFilter;
import filtersmith.filters.internal.WideRidgesFilter;
import filtersmith.spi.Named;

/**
 * Canny's edges of a C1 image of any pixel type, as 255 on 0. They are the ridges of the 3x3 Sobel gradient that are
 * above a low level, and lead to a pixel above a high level. Nothing is blurred first. On 8u it equals OpenCV's.
 */
public final class CannyFilter extends MarkingGraph {
    private static final long serialVersionUID = 1;
    private static final HysteresisFilter FOLLOW = HysteresisFilter.of(0, 1);

    private CannyFilter(double low, double high, boolean euclidean) {
        super(
                "Canny(" + low + ", " + high + (euclidean ? ", euclidean" : "") + ")",
                Border.REPLICATE,
                edges(Checks.notNegative("low", low), Checks.notNegative("high", high), euclidean));
    }

    private CannyFilter(CannyFilter original, Border border) {
        super(original, border);
    }

    private static Graph.Body<Image, Image> edges(double low, double high, boolean euclidean) {
        if (low > high) {
            throw new IllegalArgumentException("'low' is " + low + ", which exceeds 'high', " + high + ". Swap them.");
        }
        double weak = euclidean ? low * low : low;
        double strong = euclidean ? high * high : high;
        ImageFilter ofBytes = ByteRidgesFilter.of(euclidean, (int) weak, (int) strong);
        ImageFilter ofOthers = WideRidgesFilter.of(euclidean, weak, strong);
        return in -> {
            Checks.oneChannel("Canny", in);
            return FOLLOW.apply((in.type() == PixelType.U8 ? ofBytes : ofOthers).run(in));
        };
    }

    /** Returns the filter whose levels are of {@code |dx| + |dy|}, which is OpenCV's default. */
    public static CannyFilter of(@Named("low") double low, @Named("high") double high) {
        return new CannyFilter(low, high, false);
    }

    /** Returns the filter whose levels are of the gradient's length. */
    public static CannyFilter euclidean(@Named("low") double low, @Named("high") double high) {
        return new CannyFilter(low, high, true);
    }

    /** Returns this filter with another rule for the pixels that the gradient reads beyond an image's edge. */
    @Override
    public CannyFilter withBorder(Border border) {
        return new CannyFilter(this, border);
    }
}
