package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.Total;
import filtersmith.filters.internal.CentredSumsFilter;
import filtersmith.filters.internal.DeviationOfSumsFilter;
import filtersmith.filters.internal.DoubleSumFilter;
import filtersmith.filters.internal.MomentSumsFilter;
import filtersmith.filters.internal.Spread;
import java.util.List;

/**
 * Moments as the sums that a device holds.
 *
 * @param offsets the sum of the samples' offsets from some centre, which is 0 for all types but 64f
 * @param high the greater part of the sum of the offsets' squares
 * @param low the rest of it
 */
record MeasuredMoments(Total<?> samples, Total<?> total, Total<?> offsets, Total<?> high, Total<?> low)
        implements Moments {
    private static final MomentSumsFilter SUMS = MomentSumsFilter.of();
    private static final Graph<Image, Moments> OF_DOUBLES = Graph.of(MeasuredMoments::inTwoPasses);

    static Moments of(Image image) {
        if (requireNonNull(image, "image").type() == PixelType.F64) {
            return OF_DOUBLES.apply(image);
        }
        MomentSumsFilter.Result<Image> sums = SUMS.run(image);
        return new MeasuredMoments(sums.count(), sums.sum(), sums.sum(), sums.high(), sums.low());
    }

    private static Moments inTwoPasses(Image image) {
        DoubleSumFilter.Result<Image> first = DoubleSumFilter.of().run(image);
        Image mean = quotient(first.sum(), first.count());
        CentredSumsFilter.Result<Image> second = CentredSumsFilter.of().run(List.of(image, mean));
        return new MeasuredMoments(first.count(), first.sum(), second.offsets(), second.high(), second.low());
    }

    private static Image quotient(Total<?> sum, Total<?> count) {
        try (Image above = sum.toImage();
                Image below = count.toImage()) {
            return DivideFilter.of().run(List.of(above, below));
        }
    }

    @Override
    public int channels() {
        return samples.channels();
    }

    @Override
    public Moments channel(int channel) {
        return new MeasuredMoments(
                samples.channel(channel),
                total.channel(channel),
                offsets.channel(channel),
                high.channel(channel),
                low.channel(channel));
    }

    @Override
    public long count() {
        return samples.asLong();
    }

    @Override
    public double sum() {
        return total.asDouble();
    }

    @Override
    public double variance() {
        return Spread.variance(samples.asDouble(), offsets.asDouble(), high.asDouble() * highUnit(), low.asDouble());
    }

    private double highUnit() {
        return high.isWhole() ? 1 << 16 : 1;
    }

    @Override
    public Image meanToImage() {
        return quotient(total, samples);
    }

    @Override
    public Image deviationToImage() {
        try (Image count = samples.toImage();
                Image sum = offsets.toImage();
                Image most = high.toImage();
                Image rest = low.toImage()) {
            return DeviationOfSumsFilter.of(highUnit()).run(List.of(count, sum, most, rest));
        }
    }

    @Override
    public void close() {
        samples.close();
        offsets.close();
    }
}
