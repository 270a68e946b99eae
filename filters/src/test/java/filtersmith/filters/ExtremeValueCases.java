package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Floating pixels at the ends of their range, and beyond. */
abstract class ExtremeValueCases extends OnDevice {
    private static final int WIDTH = 70;
    private static final int HEIGHT = 41;

    private record Mean(ImageFilter filter, PixelType type, Layout layout) {
        double greatest() {
            return type == F32 ? Float.MAX_VALUE : Double.MAX_VALUE;
        }

        double[] of(double[] samples, Device on) {
            Image whole = SampleGrid.upload(samples, type, layout, WIDTH, on);
            return SampleGrid.download(filter.run(whole.roi(3, 2, WIDTH - 4, HEIGHT - 2)));
        }

        int samples() {
            return WIDTH * HEIGHT * layout.channels();
        }
    }

    private static List<Mean> means() {
        List<Mean> means = new ArrayList<>();
        for (Mask mask : List.of(Mask.square(3), Mask.cross(5, 3), Mask.rectangle(31, 14), Mask.disk(6))) {
            means.add(new Mean(BoxFilter.of(mask), F32, C1));
            means.add(new Mean(BoxFilter.of(mask), F32, C3));
            means.add(new Mean(BoxFilter.of(mask), F64, C1));
        }
        // A GPU keeps the images between these steps in registers.
        ImageFilter box = BoxFilter.of(Mask.square(3));
        means.add(new Mean(box.then(box), F32, C1));
        means.add(new Mean(box.then(box), F64, C1));
        means.add(new Mean(ConvertTo32fFilter.of(1, 0).then(box), F32, C3));
        means.add(new Mean(ConvertTo64fFilter.of(1, 0).then(box), F64, C1));
        means.add(new Mean(ConvertTo32fFilter.of(1, 0).then(BoxFilter.of(Mask.cross(5, 3))), F32, C1));
        means.add(new Mean(ConvertTo32fFilter.of(1, 0).then(BoxFilter.of(Mask.square(15))), F32, C1));
        return means;
    }

    @Test
    void aBoxKeepsAFlatImageAtEitherEndOfTheRange() {
        onAllCores(means(), (on, mean) -> {
            double least = mean.type == F32 ? Float.MIN_VALUE : Double.MIN_VALUE;
            for (double value :
                    new double[] {-mean.greatest(), mean.greatest(), least, Double.NEGATIVE_INFINITY, Double.NaN}) {
                double[] flat = new double[mean.samples()];
                Arrays.fill(flat, value);
                assertThat(Arrays.stream(mean.of(flat, on)).distinct().toArray())
                        .isEqualTo(new double[] {value});
            }
        });
    }

    /** Scaling by a power of two is exact, and keeps the sums in range. */
    @Test
    void aBoxOfHugeSamplesIsThatOfSmallOnesScaled() {
        onAllCores(means(), (on, mean) -> {
            double scale = Math.scalb(1.0, Math.getExponent(mean.greatest()) - 6);
            double[] small = new Random(3)
                    .ints(mean.samples(), -90, 128)
                    .asDoubleStream()
                    .toArray();
            double[] huge = Arrays.stream(small).map(sample -> sample * scale).toArray();

            assertThat(Arrays.stream(mean.of(huge, on))
                            .map(each -> each / scale)
                            .toArray())
                    .usingTolerance(1e-4)
                    .containsExactly(mean.of(small, on))
                    .inOrder();
        });
    }

    /** Sums of so few multiples of the least number are exact in any order, so only the division rounds. */
    @Test
    void meansOfSubnormalsRoundAsADivisionDoes() {
        List<Mean> means = new ArrayList<>();
        for (Mask mask : List.of(Mask.square(3), Mask.square(2), Mask.rectangle(3, 2))) {
            means.add(new Mean(ConvertTo32fFilter.of(1, 0).then(BoxFilter.of(mask)), F32, C1));
            means.add(new Mean(ConvertTo64fFilter.of(1, 0).then(BoxFilter.of(mask)), F64, C1));
        }
        onAllCores(means, (on, mean) -> {
            double least = mean.type == F32 ? Float.MIN_VALUE : Double.MIN_VALUE;
            double[] samples = new Random(4)
                    .ints(mean.samples(), 1, 1000)
                    .mapToDouble(multiple -> multiple * least)
                    .toArray();
            try (Device reference = Device.reference()) {
                assertThat(mean.of(samples, on)).isEqualTo(mean.of(samples, reference));
            }
        });
    }

    /** Each filter gives the diagonal neighbour to the lower right no weight. */
    @Test
    void aZeroWeightLetsNothingIn() {
        int[] cross = {0, 1, 0, 1, -4, 1, 0, 1, 0};
        float[] longRow = new float[101];
        Arrays.fill(longRow, 2, 101, 1);
        List<ImageFilter> filters = List.of(
                DerivativeTo64fFilter.of(Derivative.laplacian()),
                ConvolutionFilter.of(Mask.square(3), cross, 2),
                FloatConvolutionFilter.of(Mask.square(3), new float[] {-0f, 1, 1, 1, 1, 1, 1, 1, 1}),
                DoubleConvolutionFilter.of(
                        Mask.square(3), Arrays.stream(cross).asDoubleStream().toArray()),
                SeparableConvolutionFilter.of(new int[] {0, 1, 1}, new int[] {1, 2, 1}, 3),
                FloatSeparableConvolutionFilter.of(new float[] {1, 2, 1}, new float[] {0, 1, 1}),
                FloatSeparableConvolutionFilter.of(longRow, new float[] {1, 2, 1}, 1, 1),
                FloatSeparableConvolutionFilter.of(new float[] {1, 2, 1}, longRow, 1, 1),
                DoubleSeparableConvolutionFilter.of(new double[] {0, 1, 0}, new double[] {0, 1, 0}),
                GaussianFilter.ofSize(3, 3, 0, 1));
        onAllCores(filters, (on, filter) -> assertIgnores(on, filter, 1, 1));
        assertIgnores(device, DerivativeTo64fFilter.of(Derivative.sobelX()), 0, 1);
        assertIgnores(device, DerivativeTo64fFilter.of(Derivative.scharrY()), -1, 0);
        assertIgnores(device, ConvolutionFilter.row(new int[] {1, 0, -1}, 2), 0, 0);
        assertIgnores(device, FloatConvolutionFilter.column(new float[] {0, 1, 2}), 0, 1);
    }

    private static void assertIgnores(Device on, ImageFilter filter, int dx, int dy) {
        int pixel = 20 * WIDTH + 30;
        for (PixelType type : List.of(F32, F64)) {
            double[] samples = SampleGrid.noise(WIDTH * HEIGHT, type);
            double expected = SampleGrid.download(filter.run(SampleGrid.upload(samples, type, C1, WIDTH, on)))[pixel];
            for (double spoiler : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
                samples[pixel + dy * WIDTH + dx] = spoiler;
                double[] spoilt = SampleGrid.download(filter.run(SampleGrid.upload(samples, type, C1, WIDTH, on)));
                assertThat(spoilt[pixel]).isEqualTo(expected);
                assertThat(Arrays.stream(spoilt).allMatch(Double::isFinite)).isFalse();
            }
        }
    }
}
