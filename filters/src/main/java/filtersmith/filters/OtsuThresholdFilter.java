package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.filters.internal.AboveLevelFilter;
import java.util.List;

/** White where a sample is above its channel's {@linkplain Otsu#level level}, and 0 elsewhere, also for NaN. */
public final class OtsuThresholdFilter extends ToneGraph {
    private static final long serialVersionUID = 1;

    private OtsuThresholdFilter() {
        super("OtsuThreshold()", Border.REPLICATE, OtsuThresholdFilter::threshold);
    }

    private OtsuThresholdFilter(OtsuThresholdFilter original, Border border) {
        super(original, border);
    }

    private OtsuThresholdFilter(OtsuThresholdFilter original, double white) {
        super(original, white);
    }

    /** Returns the filter. */
    public static OtsuThresholdFilter of() {
        return new OtsuThresholdFilter();
    }

    private static Image threshold(Image in, Image counted, double white) {
        PixelType type = in.type();
        // An integer's bin serves as its level, which saves two passes.
        Image level = type.isInteger()
                ? Otsu.bestBin(Histogram.ofValues(counted, type))
                : Otsu.measure(counted, type).toImage();
        return AboveLevelFilter.of(type.isInteger() ? type.lowest() : 0, white).run(List.of(in, level));
    }

    /** Returns this filter with another white than the pixel type's, such as 4095 for 12 bits in 16u. */
    public OtsuThresholdFilter withWhite(double white) {
        return new OtsuThresholdFilter(this, white);
    }

    @Override
    public OtsuThresholdFilter withBorder(Border border) {
        return new OtsuThresholdFilter(this, border);
    }
}
