package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image16sC1;
import filtersmith.Image16uC1;
import filtersmith.Image32fC1;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the definitions say about cases that OpenCV cannot judge, and about bad arguments. */
final class EverydayValuesTest extends OnDevice {
    private static final float NAN = Float.NaN;

    @Override
    protected Device open() {
        return Device.cpu();
    }

    @Test
    void aSigmaOfZeroLeavesThatDirectionAlone() {
        Image32fC1 row = row(0, 0, 9, 0, 0);
        assertThat(GaussianFilter.of(0).apply(row).toArray()).isEqualTo(row.toArray());
        assertThat(GaussianFilter.ofSize(3, 1, 0, 2).apply(row).toArray()).isEqualTo(row.toArray());
    }

    @Test
    void aBlurKeepsTheBrightestFlatImage() {
        Image16uC1 white = Image16uC1.from(new short[] {-1}, 1, 1, device);
        for (double sigma = 0.1; sigma < 200; sigma *= 1.7) {
            assertThat(GaussianFilter.of(sigma).apply(white).toArray()).isEqualTo(new short[] {-1});
        }
    }

    @Test
    void theUnsharpThresholdSparesSmallDetail() {
        float[] result = UnsharpMaskFilter.of(0.5, 1, 5)
                .apply(row(10, 12, 10, 10, 10, 110, 10))
                .toArray();
        assertThat(Arrays.copyOf(result, 4)).isEqualTo(new float[] {10, 12, 10, 10});
        assertThat(result[5]).isWithin(0.01f).of(131.34f);
    }

    @Test
    void percentileAndVarianceDescribeTheWindow() {
        Image32fC1 row = row(1e6f + 4, 1e6f, 1e6f + 3, 1e6f + 1, 1e6f + 2);
        Mask all = Mask.rectangle(5, 1);
        assertThat(PercentileFilter.of(all, 70).apply(row).toArray()[2]).isEqualTo(1e6f + 3);
        assertThat(VarianceFilter.of(all).apply(row).toArray()[2]).isEqualTo(2f);
        refused(() -> PercentileFilter.of(all, -1), "from 0 to 100");
    }

    @Test
    void bilateralGivesNoWeightToMissingValues() {
        Image32fC1 row = row(3, 3, NAN, 3, Float.POSITIVE_INFINITY, 3);
        assertThat(BilateralFilter.of(2, 100).apply(row).toArray()).isEqualTo(row.toArray());
        Image32fC1 withOutlier = row(3, 3, -Float.MAX_VALUE, 3);
        assertThat(BilateralFilter.of(2, 100).apply(withOutlier).toArray()).isEqualTo(withOutlier.toArray());
    }

    @Test
    void bilateralWithATinySigmaChangesNothing() {
        Image32fC1 row = row(1, 2, 4);
        assertThat(BilateralFilter.of(1e-200, 5).apply(row).toArray()).isEqualTo(row.toArray());
        assertThat(BilateralFilter.of(2, 1e-200).apply(row).toArray()).isEqualTo(row.toArray());
    }

    @Test
    void bilateralWeightsAreCloseToTheExponential() {
        Bilateral.Slopes slopes = Bilateral.Slopes.of(0.125, 1, 1);
        for (float step = 0; step < 7; step += 0.0001f) {
            double t = (double) step * step;
            assertThat((double) slopes.weight(step, 0, 0)).isWithin(5e-6).of(Math.exp(-t));
            assertThat((double) slopes.weight(step, 2, -2)).isWithin(5e-6).of(Math.exp(-t - 1));
        }
        assertThat(slopes.weight(5.2f, 0, 0)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"U8, 25", "U8, 1e-200", "U16, 9000", "S16, 3", "F32, 40"})
    void everyBilateralKernelAgreesWithTheOneInDoubles(PixelType type, double sigmaRange) {
        ImageFilter filter = BilateralFilter.of(Mask.disk(3), 2, sigmaRange);
        ImageFilter toDoubles = ConvertTo64fFilter.of(1, 0);
        try (Device device = Device.cpu(1)) {
            for (Layout layout : Layout.values()) {
                Image in = Image.allocate(type, layout, 13, 9, device);
                byte[] noise = new byte[13 * 9 * layout.channels() * type.bytes()];
                new SplittableRandom(1).nextBytes(noise);
                for (int i = 3; type == PixelType.F32 && i < noise.length; i += 4) {
                    noise[i] = 0x42;
                }
                ByteBuffer bytes = ByteBuffer.wrap(noise).order(ByteOrder.LITTLE_ENDIAN);
                in.copyFrom(type == PixelType.F32 ? bytes.putFloat(52, NAN).putFloat(400, -1 / 0f) : bytes);
                double[] expected = samples(toDoubles.then(filter).run(in));
                double[] actual = samples(filter.then(toDoubles).run(in));
                for (int i = 0; i < expected.length; i++) {
                    if (Double.isFinite(expected[i])) {
                        assertThat(actual[i])
                                .isWithin(type.isInteger() ? 0.55 : 2e-4)
                                .of(expected[i]);
                    } else {
                        assertThat(actual[i]).isEqualTo(expected[i]);
                    }
                }
            }
        }
    }

    private static double[] samples(Image doubles) {
        ByteBuffer bytes = ByteBuffer.allocate(
                        doubles.width() * doubles.height() * doubles.layout().channels() * Double.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        doubles.copyTo(bytes);
        double[] samples = new double[bytes.capacity() / Double.BYTES];
        bytes.rewind().asDoubleBuffer().get(samples);
        return samples;
    }

    @Test
    void neitherTheLevelNorNaNIsAbove() {
        Image32fC1 row = row(0, 0.1f, 0.2f, NAN);
        assertThat(ThresholdFilter.binary(0.1, 9).apply(row).toArray()).isEqualTo(new float[] {0, 0, 9, 0});
        assertThat(ThresholdFilter.replaceAbove(0.1, NAN).apply(row).toArray())
                .isEqualTo(new float[] {0, 0.1f, NAN, NAN});
        assertThat(ThresholdFilter.keepAbove(0.1, -1).apply(row).toArray()).isEqualTo(new float[] {-1, -1, 0.2f, -1});
    }

    @Test
    void levelsAndValuesMayLieBeyondThePixelType() {
        Image16sC1 row = Image16sC1.from(new short[] {-32768, -1, 0, 32767}, 4, 1, device);
        assertThat(ThresholdFilter.binary(-0.5, 1e12).apply(row).toArray()).isEqualTo(new short[] {0, 0, 32767, 32767});
        assertThat(ThresholdFilter.binary(-1e12, 1).apply(row).toArray()).isEqualTo(new short[] {1, 1, 1, 1});
    }

    @Test
    void conversionRoundsTiesToEvenAndSaturates() {
        assertThat(ConvertTo8uFilter.of(0.5, 1).apply(row(-9, 3, 5, 1e30f, NAN)).toArray())
                .isEqualTo(new byte[] {0, 2, 4, -1, 0});
    }

    @Test
    void grayKeepsEveryLevelOfAGrayImage() {
        short[] levels = new short[65536];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (short) i;
        }
        assertThat(GrayFilter.ofRgb()
                        .apply(Image16uC1.from(levels, 256, 256, device))
                        .toArray())
                .isEqualTo(levels);
    }

    @Test
    void anOpeningWithAnEvenMaskShiftsNothing() {
        assertThat(MorphologyFilter.open(Mask.rectangle(2, 1))
                        .apply(row(0, 5, 5, 0, 7, 0))
                        .toArray())
                .isEqualTo(new float[] {0, 5, 5, 0, 0, 0});
    }

    @Test
    void filtersAreValues() {
        MorphologyFilter open = MorphologyFilter.open(Mask.disk(2));
        assertThat(open).isEqualTo(MorphologyFilter.open(Mask.disk(2)).withBorder(Border.REPLICATE));
        assertThat(open).isNotEqualTo(MorphologyFilter.close(Mask.disk(2)));
        assertThat(MorphologyFilter.open(Mask.of(3, 1, new boolean[] {true, true, false})))
                .isNotEqualTo(MorphologyFilter.open(Mask.of(3, 1, new boolean[] {false, true, true})));
        assertThat(open).isNotEqualTo(open.withBorder(Border.WRAP));
        assertThat(Derivative.sobelX()).isEqualTo(Derivative.sobel(1, 0, 3));
        assertThat(Derivative.sobelX()).isNotEqualTo(Derivative.sobelY());
    }

    @Test
    void badArgumentsAreNamed() {
        refused(() -> GaussianFilter.of(-1), "'sigma' must be a finite number of 0 or more, but it is -1.0.");
        refused(() -> GaussianFilter.of(1, Double.NaN), "'sigmaY'");
        refused(() -> GaussianFilter.of(1e9), "at most 1365");
        refused(() -> GaussianFilter.ofSize(4, 1), "Give an odd size.");
        refused(() -> UnsharpMaskFilter.of(1, Double.POSITIVE_INFINITY), "'amount'");
        refused(() -> BilateralFilter.of(2, 0), "'sigmaRange' must be a finite number above 0");
        refused(() -> Derivative.sobel(3, 0, 3), "Give each from 0 to 2");
        refused(() -> Derivative.sobel(0, 0, 3), "not both 0");
        refused(() -> Derivative.laplacian(4), "Give 3, 5 or 7");
        refused(() -> ThresholdFilter.binary(Double.NaN, 1), "'level'");
        refused(() -> ConvertTo8uFilter.of(Double.NaN, 0), "'scale'");
        refused(() -> ChannelSwapFilter.of(0, 1, 3), "no channel 3");
        refused(() -> FourChannelSwapFilter.of(-1, 1, 2, 3), "no channel -1");
        MorphologyFilter open = MorphologyFilter.open(Mask.square(3));
        refused(() -> open.apply(row(1, 2), row(1)), "gives a 2x1 32fC1 image, so it cannot filter into a 1x1");
        refused(() -> open.run(List.of()), "Open(3x3 mask at (1, 1)) with border REPLICATE needs an input");
    }

    private static void refused(Executable call, String message) {
        assertThat(assertThrows(IllegalArgumentException.class, call))
                .hasMessageThat()
                .contains(message);
    }

    private Image32fC1 row(float... samples) {
        return Image32fC1.from(samples, samples.length, 1, device);
    }
}
