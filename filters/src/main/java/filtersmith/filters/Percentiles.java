package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.Totals;
import filtersmith.filters.internal.BetweenRanksFilter;
import filtersmith.filters.internal.FirstDigitsFilter;
import filtersmith.filters.internal.NarrowSearchFilter;
import filtersmith.filters.internal.NextDigitsFilter;
import filtersmith.filters.internal.RanksOfIntegersFilter;
import filtersmith.filters.internal.StartSearchFilter;
import java.util.Arrays;
import java.util.List;

/**
 * Exact percentiles of each channel's samples, as {@code numpy.nanpercentile} defines them: the sample at sorted index
 * (count - 1) * percent / 100, on a straight line between its two neighbours if that is no whole number.
 *
 * <pre>{@code
 * double median = Percentiles.of(image, 50).asDouble(0);
 * double[] limits = Percentiles.of(image, 1, 99).toDoubles();
 * }</pre>
 *
 * @see PercentileFilter
 */
public final class Percentiles {
    private static final int DIGIT_BITS = 12;

    /** The lowest bit of a double's exponent, and the lowest that a float's value can set. */
    private static final int EXPONENT_BIT = 52;

    private static final int LAST_FLOAT_BIT = 29;

    /** Each percent of a floating image takes two bins for each digit, in each channel. */
    private static final int MOST_PERCENTS = 1024;

    private Percentiles() {}

    /**
     * Returns a bin for each percent, which is NaN if all samples are. It reads integer pixels once, 32f three times
     * and 64f six times, and also works in a graph's method.
     *
     * @param percents 1 to 1,024 numbers from 0 to 100
     */
    public static Totals<Image> of(Image image, double... percents) {
        if (percents.length < 1 || percents.length > MOST_PERCENTS) {
            throw new IllegalArgumentException(
                    "Give 1 to " + MOST_PERCENTS + " percents at a time, not " + percents.length + ".");
        }
        double[] fractions = Arrays.stream(percents)
                .map(percent -> Checks.percent("percent", percent) / 100)
                .toArray();
        return Graph.of((Image in) -> measure(in, false, fractions)).apply(requireNonNull(image, "image"));
    }

    /** Call it in a graph's method. */
    static Totals<Image> measure(Image image, boolean finiteOnly, double... fractions) {
        PixelType type = image.type();
        Totals<Image> counts = type.isInteger()
                ? Histogram.of(image)
                : FirstDigitsFilter.of(finiteOnly).run(image).counts();
        Image running = RunningSums.of(counts.toImage());
        Image samples = type.isInteger()
                ? RanksOfIntegersFilter.of(fractions, type.lowest()).run(running)
                : narrowed(image, StartSearchFilter.of(fractions).run(running));
        return BetweenRanksFilter.of(fractions, fractions.length)
                .run(List.of(samples, running))
                .percentiles();
    }

    private static Image narrowed(Image image, Image start) {
        Image search = start;
        int last = image.type() == PixelType.F32 ? LAST_FLOAT_BIT : 0;
        for (int known = EXPONENT_BIT; known > last; known -= DIGIT_BITS) {
            int shift = Math.max(0, known - DIGIT_BITS);
            Totals<Image> counts = NextDigitsFilter.of(known, shift, search.width() << DIGIT_BITS)
                    .run(List.of(image, search))
                    .counts();
            search = NarrowSearchFilter.of(shift).run(List.of(search, RunningSums.of(counts.toImage())));
        }
        return search;
    }
}
