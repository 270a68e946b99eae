package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.filters.internal.LookUpValueFilter;
import filtersmith.filters.internal.StretchFilter;
import filtersmith.filters.internal.StretchTableFilter;
import filtersmith.spi.Named;
import java.util.List;

/**
 * Stretches each channel so that two of its {@link Percentiles} become 0 and white, and clips what lies beyond them. A
 * channel in which the two are equal stays as it is, and so does NaN. Infinities do not count among the samples.
 */
public final class AutoContrastFilter extends ToneGraph {
    private static final long serialVersionUID = 1;

    private AutoContrastFilter(double lowPercent, double highPercent) {
        super(
                "AutoContrast(lowPercent=" + lowPercent + ", highPercent=" + highPercent + ")",
                Border.REPLICATE,
                (in, counted, white) -> stretch(in, limits(counted, lowPercent, highPercent), white));
    }

    private AutoContrastFilter(AutoContrastFilter original, Border border) {
        super(original, border);
    }

    private AutoContrastFilter(AutoContrastFilter original, double white) {
        super(original, white);
    }

    /** Returns the filter that stretches from the least sample to the greatest. */
    public static AutoContrastFilter of() {
        return of(0, 100);
    }

    /** Returns the filter that stretches between two percentiles, such as 1 and 99, and so ignores stray samples. */
    public static AutoContrastFilter of(
            @Named("lowPercent") double lowPercent, @Named("highPercent") double highPercent) {
        Checks.inOrder(
                "lowPercent",
                Checks.percent("lowPercent", lowPercent),
                "highPercent",
                Checks.percent("highPercent", highPercent));
        return new AutoContrastFilter(lowPercent, highPercent);
    }

    private static SampleRange limits(Image in, double lowPercent, double highPercent) {
        if (lowPercent == 0 && highPercent == 100) {
            return SampleRange.of(in);
        }
        Image both = Percentiles.measure(in, true, lowPercent / 100, highPercent / 100)
                .toImage();
        return new SampleRange(both, both);
    }

    private static Image stretch(Image in, SampleRange range, double white) {
        PixelType type = in.type();
        if (!type.isInteger()) {
            return StretchFilter.of(white).run(List.of(in, range.low(), range.high()));
        }
        Image table = StretchTableFilter.of(type.highest() - type.lowest() + 1, type.lowest(), white)
                .run(List.of(range.low(), range.high()));
        return LookUpValueFilter.of(type.lowest()).run(List.of(in, table));
    }

    /** Returns this filter with another white than the pixel type's, such as 4095 for 12 bits in 16u. */
    public AutoContrastFilter withWhite(double white) {
        return new AutoContrastFilter(this, white);
    }

    @Override
    public AutoContrastFilter withBorder(Border border) {
        return new AutoContrastFilter(this, border);
    }
}
