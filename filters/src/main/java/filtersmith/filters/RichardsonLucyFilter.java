package filtersmith.filters;

import static filtersmith.filters.TypeChanges.as;
import static filtersmith.filters.TypeChanges.floating;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Loops;
import filtersmith.Mask;
import filtersmith.filters.internal.LightRatioFilter;
import filtersmith.spi.Named;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Richardson and Lucy's deconvolution, which undoes a known blur of an image of light. More rounds give more detail and
 * more noise. Negative samples count as 0, and integer samples are rounded only after the last round.
 */
public final class RichardsonLucyFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    private RichardsonLucyFilter(String spread, int rounds, ImageFilter blur, ImageFilter flipped) {
        super(
                "RichardsonLucy(" + spread + ", rounds=" + rounds + ")",
                Border.REPLICATE,
                (Image in) -> restore(in, rounds, blur, flipped));
        Checks.atLeastOne("rounds", rounds);
    }

    private RichardsonLucyFilter(RichardsonLucyFilter original, Border border) {
        super(original, border);
    }

    /** Returns the filter that undoes {@code GaussianFilter.of(sigma)}. */
    public static RichardsonLucyFilter gaussian(@Named("sigma") double sigma, @Named("rounds") int rounds) {
        GaussianFilter blur = GaussianFilter.of(sigma);
        return new RichardsonLucyFilter("sigma=" + sigma, rounds, blur, blur);
    }

    /**
     * Returns the filter that undoes {@code FloatConvolutionFilter.of(mask, spread)}.
     *
     * @param spread the picture of a point of light, row by row; its scale does not matter
     */
    public static RichardsonLucyFilter of(
            @Named("mask") Mask mask, @Named("spread") float[] spread, @Named("rounds") int rounds) {
        float[] weights = shares(mask, spread);
        float[] reversed = new float[weights.length];
        for (int i = 0; i < weights.length; i++) {
            reversed[i] = weights[weights.length - 1 - i];
        }
        return new RichardsonLucyFilter(
                mask + ", " + Arrays.toString(weights),
                rounds,
                FloatConvolutionFilter.of(mask, weights),
                FloatConvolutionFilter.of(mask.flipped(), reversed));
    }

    private static Image restore(Image in, int rounds, ImageFilter blur, ImageFilter flipped) {
        Image seen = floating(in);
        UnaryOperator<Image> round = estimate -> {
            Image ratio = LightRatioFilter.of().run(List.of(seen, blur.run(estimate)));
            return MultiplyFilter.of().run(List.of(estimate, flipped.run(ratio)));
        };
        Image ones = TypeChanges.converted(seen, seen.type(), 0, 1);
        return as(in.type(), Loops.repeat(ones, round, rounds));
    }

    /** Weights that add up to 1 are a mean, which can leave missing pixels out. */
    private static float[] shares(Mask mask, float[] spread) {
        int width = mask.width();
        if (spread.length != width * mask.height()) {
            throw new IllegalArgumentException("'spread' has " + spread.length
                    + " weights. Give one for each of the mask's " + width + "x" + mask.height() + " cells.");
        }
        double[] counted = IntStream.range(0, spread.length)
                .mapToDouble(i -> mask.isOn(i % width - mask.anchorX(), i / width - mask.anchorY())
                        ? Checks.notNegative("spread", spread[i])
                        : 0)
                .toArray();
        double total =
                Checks.positive("the sum of spread", Arrays.stream(counted).sum());
        return GaussianWeights.toFloats(
                Arrays.stream(counted).map(weight -> weight / total).toArray());
    }

    @Override
    public RichardsonLucyFilter withBorder(Border border) {
        return new RichardsonLucyFilter(this, border);
    }
}
