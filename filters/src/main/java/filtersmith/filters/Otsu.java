package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.Total;
import filtersmith.Totals;
import filtersmith.filters.internal.BestSplitFilter;
import filtersmith.filters.internal.BlockMomentsFilter;
import filtersmith.filters.internal.MiddleOfBinFilter;
import filtersmith.filters.internal.ValueOfBinFilter;
import java.util.List;

/**
 * Otsu's level, which splits each channel's samples into the two classes that have the least variance within them.
 *
 * @see OtsuThresholdFilter
 */
public final class Otsu {
    private static final Graph<Image, Total<Image>> LEVEL = Graph.of((Image in) -> measure(in, in.type()));

    private Otsu() {}

    /**
     * Returns the level above which the brighter class lies. For integer pixels it is the greatest sample of the darker
     * class. For floating ones it is the middle of one of 256 bins between the least and the greatest finite sample, or
     * NaN if there is none. A flat image gives its value. It also works in a graph's method.
     */
    public static Total<Image> level(Image image) {
        return LEVEL.apply(requireNonNull(image, "image"));
    }

    /** Measures samples of a type, which the image may hold as 32f. Call it in a graph's method. */
    static Total<Image> measure(Image image, PixelType type) {
        if (type.isInteger()) {
            return ValueOfBinFilter.of(type.lowest())
                    .run(bestBin(Histogram.ofValues(image, type)))
                    .level();
        }
        SampleRange range = SampleRange.of(image);
        Image bin = bestBin(range.histogram(image, Histogram.FLOATING_BINS));
        return MiddleOfBinFilter.of(Histogram.FLOATING_BINS)
                .run(List.of(bin, range.low(), range.high()))
                .level();
    }

    /** Returns the last bin of the darker class, or -1 if all are empty. */
    static Image bestBin(Totals<Image> histogram) {
        Image counts = histogram.toImage();
        Image moments = BlockMomentsFilter.of(RunningSums.BLOCK).run(counts);
        return BestSplitFilter.of(RunningSums.BLOCK)
                .run(List.of(counts, RunningSums.of(moments)))
                .separation()
                .xToImage();
    }
}
