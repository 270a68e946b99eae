package filtersmith.filters;

import filtersmith.Image;
import filtersmith.Totals;
import filtersmith.filters.internal.CountsInRangeFilter;
import filtersmith.filters.internal.FiniteExtremesFilter;
import java.util.List;

/** The limits of each channel, as one pixel each on the device. Make it in a graph's method. */
record SampleRange(Image low, Image high) {
    /** Returns the least and the greatest finite sample. */
    static SampleRange of(Image image) {
        if (image.type().isInteger()) {
            MinMaxFilter.Result<Image> all = MinMaxFilter.of().run(image);
            return new SampleRange(all.min().toImage(), all.max().toImage());
        }
        FiniteExtremesFilter.Result<Image> finite = FiniteExtremesFilter.of().run(image);
        return new SampleRange(finite.min().toImage(), finite.max().toImage());
    }

    Totals<Image> histogram(Image image, int bins) {
        return CountsInRangeFilter.of(bins).run(List.of(image, low, high)).counts();
    }
}
