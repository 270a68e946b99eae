package filtersmith.schedules;

import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.FloatConvolutionFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.SeparableConvolutionFilter;
import java.util.List;
import java.util.Random;

/** Filters that between them take every path of the CUDA schedules. */
final class ScheduleCases {
    /** Floating sums may group their terms differently. This is the bound for the 903 floats of the largest mask. */
    private static final double SUMS = 903 * 0x1p-23;

    /** Only floating pixels get the tolerance. */
    record Case(ImageFilter filter, double tolerance) {}

    private ScheduleCases() {}

    static List<Case> all() {
        return List.of(
                exact(convolution(Mask.square(5), 0, 16, 209)),
                exact(convolution(Mask.square(3).withAnchor(0, 2), -100, 127, -7)),
                exact(convolution(Mask.cross(5, 3), -1_000_000, 3_000_000, 12_345_677)),
                exact(convolution(Mask.rectangle(7, 1), 0, 30, 64)),
                exact(convolution(Mask.square(9), 0, 3, 162)),
                exact(convolution(Mask.rectangle(31, 1).withAnchor(4, 0), -20, 100, 1200)),
                exact(convolution(Mask.rectangle(1, 31), 0, 200, 3100)),
                exact(convolution(Mask.rectangle(13, 11), -300, 1000, 50_000)),
                exact(SeparableConvolutionFilter.of(weights(5, 0, 6), weights(5, 1, 4), 150)),
                exact(SeparableConvolutionFilter.of(weights(19, -2, 9), weights(23, 0, 5), 3000)),
                exact(FloatConvolutionFilter.of(Mask.square(5), fractions(25))),
                exact(FloatConvolutionFilter.of(Mask.rectangle(17, 6), fractions(17 * 6))),
                exact(FloatConvolutionFilter.column(fractions(45))),
                new Case(BoxFilter.of(Mask.square(5)), SUMS),
                new Case(BoxFilter.of(Mask.rectangle(31, 19).withAnchor(0, 18)), SUMS),
                new Case(BoxFilter.of(Mask.rectangle(301, 3)), SUMS),
                new Case(BoxFilter.of(Mask.rectangle(2, 270)), SUMS),
                new Case(BoxFilter.of(Mask.disk(6)), SUMS),
                exact(DilateFilter.of(Mask.square(7))),
                exact(ErodeFilter.of(Mask.disk(2))),
                exact(DilateFilter.of(Mask.rectangle(21, 26))),
                exact(ErodeFilter.of(Mask.rectangle(101, 5).withAnchor(100, 0))),
                exact(ErodeFilter.of(Mask.rectangle(1, 40))),
                exact(DilateFilter.of(Mask.disk(9))),
                exact(ErodeFilter.of(random(14, 9))),
                exact(MedianFilter.of(Mask.square(3))),
                exact(MedianFilter.of(Mask.square(5))),
                exact(MedianFilter.of(Mask.disk(3))));
    }

    private static Case exact(ImageFilter filter) {
        return new Case(filter, 0);
    }

    private static ImageFilter convolution(Mask mask, int least, int most, int divisor) {
        return ConvolutionFilter.of(mask, weights(mask.width() * mask.height(), least, most), divisor);
    }

    static int[] weights(int count, int least, int most) {
        return new Random(count).ints(count, least, most + 1).toArray();
    }

    static float[] fractions(int count) {
        Random random = new Random(count);
        float[] weights = new float[count];
        for (int i = 0; i < count; i++) {
            weights[i] = (random.nextFloat() * 3 - 0.5f) / count;
        }
        return weights;
    }

    static Mask random(int width, int height) {
        Random random = new Random(width);
        boolean[] cells = new boolean[width * height];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = random.nextInt(3) > 0;
        }
        return Mask.of(width, height, cells);
    }
}
