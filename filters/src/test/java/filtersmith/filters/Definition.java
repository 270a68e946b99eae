package filtersmith.filters;

import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;

/** A built-in filter beside its textbook formula, which shares no code with any back end. */
record Definition(ImageFilter filter, Formula formula) {
    /** Reads at an offset from the output pixel. */
    interface Source {
        double at(int dx, int dy);
    }

    /** Gives the result before it is stored. */
    interface Formula {
        double of(Source source, PixelType type);
    }

    static List<Definition> boxAndMorphology(Mask mask) {
        Formula mean = (source, type) -> quotient(fold(mask, source, 0, Double::sum), mask.count(), type);
        return List.of(
                new Definition(BoxFilter.of(mask), mean),
                new Definition(DilateFilter.of(mask), (source, type) -> fold(mask, source, -1e300, Math::max)),
                new Definition(ErodeFilter.of(mask), (source, type) -> fold(mask, source, 1e300, Math::min)));
    }

    /** Returns the dense convolutions with int, float and double weights. */
    static List<Definition> dense(Mask mask) {
        int[] weights = weights(mask.width() * mask.height());
        return three(
                mask,
                weights,
                ConvolutionFilter.of(mask, weights, 7),
                FloatConvolutionFilter.of(mask, floats(weights, 16)),
                DoubleConvolutionFilter.of(mask, doubles(weights, 16)));
    }

    static List<Definition> row(int taps, int anchor) {
        int[] weights = weights(taps);
        return three(
                Mask.rectangle(taps, 1).withAnchor(anchor, 0),
                weights,
                ConvolutionFilter.row(weights, anchor, 7),
                FloatConvolutionFilter.row(floats(weights, 16), anchor),
                DoubleConvolutionFilter.row(doubles(weights, 16), anchor));
    }

    static List<Definition> column(int taps, int anchor) {
        int[] weights = weights(taps);
        return three(
                Mask.rectangle(1, taps).withAnchor(0, anchor),
                weights,
                ConvolutionFilter.column(weights, anchor, 7),
                FloatConvolutionFilter.column(floats(weights, 16), anchor),
                DoubleConvolutionFilter.column(doubles(weights, 16), anchor));
    }

    static List<Definition> separable(Mask mask) {
        int[] row = weights(mask.width());
        int[] column = weights(mask.height());
        int[] product = new int[row.length * column.length];
        Arrays.setAll(product, cell -> row[cell % row.length] * column[cell / row.length]);
        int x = mask.anchorX();
        int y = mask.anchorY();
        return three(
                mask,
                product,
                SeparableConvolutionFilter.of(row, column, x, y, 7),
                FloatSeparableConvolutionFilter.of(floats(row, 2), floats(column, 8), x, y),
                DoubleSeparableConvolutionFilter.of(doubles(row, 2), doubles(column, 8), x, y));
    }

    /** The int weights have the divisor 7, and the others are sixteenths of them, so that results often tie. */
    private static List<Definition> three(
            Mask mask, int[] weights, ImageFilter ofInts, ImageFilter ofFloats, ImageFilter ofDoubles) {
        Formula sixteenths = (source, type) -> convolve(mask, weights, source) / 16;
        return List.of(
                new Definition(ofInts, (source, type) -> quotient(convolve(mask, weights, source), 7, type)),
                new Definition(ofFloats, sixteenths),
                new Definition(ofDoubles, sixteenths));
    }

    private static double convolve(Mask mask, int[] weights, Source source) {
        double sum = 0;
        for (int j = 0; j < mask.height(); j++) {
            for (int i = 0; i < mask.width(); i++) {
                if (mask.isOn(i - mask.anchorX(), j - mask.anchorY())) {
                    sum += weights[j * mask.width() + i] * source.at(mask.anchorX() - i, mask.anchorY() - j);
                }
            }
        }
        return sum;
    }

    private static double fold(Mask mask, Source source, double start, DoubleBinaryOperator join) {
        double result = start;
        for (int dy = -mask.anchorY(); dy < mask.height() - mask.anchorY(); dy++) {
            for (int dx = -mask.anchorX(); dx < mask.width() - mask.anchorX(); dx++) {
                result = mask.isOn(dx, dy) ? join.applyAsDouble(result, source.at(dx, dy)) : result;
            }
        }
        return result;
    }

    private static double quotient(double sum, int divisor, PixelType type) {
        return type == PixelType.F32 ? (float) sum / divisor : sum / divisor;
    }

    /** Long lists centre on 0, so that their sums stay exact in a float. */
    private static int[] weights(int count) {
        int[] weights = new Random(count)
                .ints(count, count > 200 ? -1 : -2, count > 200 ? 2 : 4)
                .toArray();
        weights[0] = 3;
        weights[count - 1] = -1;
        return weights;
    }

    private static double[] doubles(int[] weights, double divisor) {
        return Arrays.stream(weights).mapToDouble(weight -> weight / divisor).toArray();
    }

    private static float[] floats(int[] weights, float divisor) {
        float[] floats = new float[weights.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = weights[i] / divisor;
        }
        return floats;
    }
}
