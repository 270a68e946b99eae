package filtersmith.cli.internal.steps;

import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DoubleConvolutionFilter;
import filtersmith.filters.DoubleSeparableConvolutionFilter;
import filtersmith.filters.FloatConvolutionFilter;
import filtersmith.filters.FloatSeparableConvolutionFilter;
import filtersmith.filters.SeparableConvolutionFilter;
import filtersmith.spi.Named;
import java.util.Optional;

/**
 * The factories of the convolution steps. Weights typed as whole numbers are exact and take a divisor. Others are
 * floats, or doubles on 64f pixels.
 */
final class ConvolutionSteps {
    private ConvolutionSteps() {}

    public static ImageFilter row(
            @Named("weights") int[] weights,
            @Named("divisor") @Default("1") int divisor,
            @Named("anchor") Optional<Integer> anchor) {
        return ConvolutionFilter.row(weights, anchor.orElse(weights.length / 2), divisor);
    }

    public static ByPixelType row(@Named("weights") double[] weights, @Named("anchor") Optional<Integer> anchor) {
        int at = anchor.orElse(weights.length / 2);
        return byPrecision(FloatConvolutionFilter.row(floats(weights), at), DoubleConvolutionFilter.row(weights, at));
    }

    public static ImageFilter column(
            @Named("weights") int[] weights,
            @Named("divisor") @Default("1") int divisor,
            @Named("anchor") Optional<Integer> anchor) {
        return ConvolutionFilter.column(weights, anchor.orElse(weights.length / 2), divisor);
    }

    public static ByPixelType column(@Named("weights") double[] weights, @Named("anchor") Optional<Integer> anchor) {
        int at = anchor.orElse(weights.length / 2);
        return byPrecision(
                FloatConvolutionFilter.column(floats(weights), at), DoubleConvolutionFilter.column(weights, at));
    }

    public static ImageFilter convolve(
            @Named("weights") int[] weights,
            @Named("divisor") @Default("1") int divisor,
            @Named("size") Optional<Size> size,
            @Named("anchor") Optional<Size> anchor) {
        return ConvolutionFilter.of(grid(weights.length, size, anchor), weights, divisor);
    }

    public static ByPixelType convolve(
            @Named("weights") double[] weights,
            @Named("size") Optional<Size> size,
            @Named("anchor") Optional<Size> anchor) {
        Mask mask = grid(weights.length, size, anchor);
        return byPrecision(FloatConvolutionFilter.of(mask, floats(weights)), DoubleConvolutionFilter.of(mask, weights));
    }

    public static ImageFilter separable(
            @Named("row") int[] row,
            @Named("column") int[] column,
            @Named("divisor") @Default("1") int divisor,
            @Named("anchor") Optional<Size> anchor) {
        Size at = anchor.orElse(new Size(row.length / 2, column.length / 2));
        return SeparableConvolutionFilter.of(row, column, at.width(), at.height(), divisor);
    }

    public static ByPixelType separable(
            @Named("row") double[] row, @Named("column") double[] column, @Named("anchor") Optional<Size> anchor) {
        Size at = anchor.orElse(new Size(row.length / 2, column.length / 2));
        return byPrecision(
                FloatSeparableConvolutionFilter.of(floats(row), floats(column), at.width(), at.height()),
                DoubleSeparableConvolutionFilter.of(row, column, at.width(), at.height()));
    }

    static Mask grid(int weights, Optional<Size> size, Optional<Size> anchor) {
        int side = (int) Math.sqrt(weights);
        Size sides = size.orElse(new Size(side, side));
        if ((long) sides.width() * sides.height() != weights) {
            throw Failure.usage(weights + " weights do not fill "
                    + size.map(given -> "a size of " + given).orElse("a square")
                    + ". Give one for each cell, row by row, and size=WxH for a rectangle.");
        }
        Mask mask = Mask.rectangle(sides.width(), sides.height());
        return anchor.map(at -> mask.withAnchor(at.width(), at.height())).orElse(mask);
    }

    private static ByPixelType byPrecision(ImageFilter floats, ImageFilter doubles) {
        return input -> input == PixelType.F64 ? doubles : floats;
    }

    private static float[] floats(double[] weights) {
        float[] floats = new float[weights.length];
        for (int i = 0; i < weights.length; i++) {
            floats[i] = (float) weights[i];
        }
        return floats;
    }
}
