package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.Totals;
import filtersmith.filters.internal.DarkestCountFilter;
import filtersmith.filters.internal.EqualizingTableFilter;
import filtersmith.filters.internal.LookUpBinFilter;
import filtersmith.filters.internal.LookUpValueFilter;
import java.util.List;

/**
 * Spreads each channel's samples evenly from 0 to white, as OpenCV's {@code equalizeHist} does on 8u. Floating samples
 * are counted in 65,536 bins between the least and the greatest finite one. NaN stays, and so does a flat channel.
 */
public final class EqualizeFilter extends ToneGraph {
    private static final long serialVersionUID = 1;
    private static final int FLOATING_BINS = 1 << 16;

    private EqualizeFilter() {
        super("Equalize()", Border.REPLICATE, EqualizeFilter::equalize);
    }

    private EqualizeFilter(EqualizeFilter original, Border border) {
        super(original, border);
    }

    private EqualizeFilter(EqualizeFilter original, double white) {
        super(original, white);
    }

    /** Returns the filter. */
    public static EqualizeFilter of() {
        return new EqualizeFilter();
    }

    private static Image equalize(Image in, Image counted, double white) {
        PixelType type = in.type();
        if (type.isInteger()) {
            return LookUpValueFilter.of(type.lowest())
                    .run(List.of(in, table(Histogram.ofValues(counted, type), type, white)));
        }
        SampleRange range = SampleRange.of(counted);
        Image table = table(range.histogram(counted, FLOATING_BINS), type, white);
        return LookUpBinFilter.of().run(List.of(in, range.low(), range.high(), table));
    }

    private static Image table(Totals<Image> histogram, PixelType type, double white) {
        Image running = RunningSums.of(histogram.toImage());
        return EqualizingTableFilter.of(type.lowest(), (float) white, type.isInteger())
                .run(List.of(running, DarkestCountFilter.of().run(running)));
    }

    /** Returns this filter with another white than the pixel type's, such as 4095 for 12 bits in 16u. */
    public EqualizeFilter withWhite(double white) {
        return new EqualizeFilter(this, white);
    }

    @Override
    public EqualizeFilter withBorder(Border border) {
        return new EqualizeFilter(this, border);
    }
}
