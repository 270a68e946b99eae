package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The windows define what every back end must compute, so their results are spelt out here. */
class WindowTest {
    private final IntWindow oneToNine = IntWindow.of(new int[][] {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});

    @Test
    void offsetsCountRightAndDownFromTheAnchor() {
        assertThat(oneToNine.at(1, -1)).isEqualTo(3);
        IntWindow in = IntWindow.of(Mask.rectangle(3, 2).withAnchor(0, 1), 1, 2, 3, 4, 5, 6);
        assertThat(List.of(in.minDx(), in.maxDx(), in.minDy(), in.maxDy(), in.at(0, 0), in.at(2, -1)))
                .isEqualTo(List.of(0, 2, -1, 0, 4, 3));
        assertRefused(IndexOutOfBoundsException.class, () -> in.at(-1, 0), "(-1, 0)", "0 to 2");
    }

    @Test
    void channelsAreChosenAndChecked() {
        DoubleWindow green = DoubleWindow.of(Mask.rectangle(2, 1), Layout.C3, 1, 1, 2, 3, 4, 5, 6);
        assertThat(List.of(green.at(0, 0), green.at(-1, 0, 2), green.sum())).isEqualTo(List.of(5.0, 3.0, 7.0));
        assertRefused(IndexOutOfBoundsException.class, () -> green.at(0, 0, 3), "C3", "channel 3");
        assertThat(oneToNine.at(0, 0, 3)).isEqualTo(5);
    }

    @Test
    void reductionsCoverTheCellsThatAreOn() {
        IntWindow in = IntWindow.of(Mask.cross(3, 3), 99, 2, 99, 4, 1, 6, -99, 8, 99);
        assertThat(List.of(in.count(), in.min(), in.max(), in.median())).isEqualTo(List.of(5, 1, 8, 4));
        assertThat(List.of(in.sum(), in.sumOfSquares())).isEqualTo(List.of(21L, 121L));
        assertThat(in.at(-1, 1)).isEqualTo(-99);
        assertThat(IntWindow.of(new int[][] {{4, 1, 3, 2}}).median()).isEqualTo(3);
    }

    @Test
    void convolutionsFlipTheirWeights() {
        int[] first = {1, 0, 0, 0, 0, 0, 0, 0, 0};
        assertThat(oneToNine.convolve(first)).isEqualTo(9);
        assertThat(oneToNine.convolve(new int[] {1, 0, 0}, new int[] {0, 0, 10}))
                .isEqualTo(30);
        assertThat(FloatWindow.of(new float[][] {{1, 2}}).convolve(new float[] {0.5f, 8}))
                .isEqualTo(9f);
        assertThat(DoubleWindow.of(new double[][] {{1}, {2}}).convolve(new double[] {2}, new double[] {0.5, 8}))
                .isEqualTo(18.0);
        assertRefused(() -> oneToNine.convolve(new int[3]), "3 weights", "needs 9");
    }

    @Test
    void nanIsSkippedByExtremesAndSortedLastByTheMedian() {
        FloatWindow in = FloatWindow.of(new float[][] {{Float.NaN, 0f, -0f}});
        assertThat(List.of(in.min(), in.max(), in.median(), in.sum())).isEqualTo(List.of(-0f, 0f, 0f, Float.NaN));
        assertThat(DoubleWindow.of(new double[][] {{Double.NaN}}).max()).isNaN();
    }

    @Test
    void samplersReplicateTheirEdges() {
        IntSampler in = IntSampler.of(new int[][] {{1, 2, 3}, {4, 5, 6}});
        assertThat(List.of(in.width(), in.height(), in.at(1, 1), in.at(Integer.MAX_VALUE, Integer.MIN_VALUE)))
                .isEqualTo(List.of(3, 2, 5, 3));
        assertThat(FloatSampler.of(1, 1, Layout.C3, 2, 1, 2, 3).at(5, 5)).isEqualTo(3f);
        assertThat(DoubleSampler.of(new double[][] {{0.1}}).at(0, 0, 2)).isEqualTo(0.1);
    }

    @Test
    void factoriesCheckTheirSamples() {
        assertRefused(() -> IntWindow.of(new int[][] {{1, 2}, {3}}), "Row 1 has 1", "row 0 has 2");
        assertRefused(() -> FloatWindow.of(new float[0][]), "no samples");
        assertRefused(() -> DoubleWindow.of(Mask.square(3), 1, 2), "2 samples", "3x3");
    }

    @Test
    void aPercentilePicksASampleInTheMediansOrder() {
        FloatWindow window = FloatWindow.of(new float[][] {{Float.NaN, 0, 7, -0f}});
        assertThat(DoubleStream.of(0, 24.9, 25, 50, 75, 100)
                        .mapToObj(window::percentile)
                        .toList())
                .containsExactly(-0f, -0f, 0f, 7f, Float.NaN, Float.NaN)
                .inOrder();
        assertThrows(IllegalArgumentException.class, () -> window.percentile(Double.NaN));
    }

    @ParameterizedTest
    @CsvSource({
        "1e6, 1, 31",
        "1e6, 0.07, 3",
        "0, 1e15, 9",
        "-3e-5, 1e-9, 5",
        "16777000, 2, 301",
        "0.1, 0, 31",
        "3e38, 0, 7"
    })
    void aVarianceKeepsItsDigits(double mean, double spread, int side) {
        double[] samples = new SplittableRandom(1)
                .doubles((long) side * side)
                .map(each -> (float) (mean + spread * each))
                .toArray();
        float[] floats = new float[samples.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) samples[i];
        }
        double exact = ExactVariance.of(samples);
        assertThat((double) FloatWindow.of(Mask.square(side), floats).variance())
                .isWithin((2 * side + 8) * 0x1p-23 * exact)
                .of(exact);
        assertThat(DoubleWindow.of(Mask.square(side), samples).variance())
                .isWithin((2 * side + 8) * 0x1p-52 * exact)
                .of(exact);
    }

    @ParameterizedTest
    @CsvSource({"65535, 65536, 3", "65534, 65536, 31", "0, 65536, 256", "-32768, 32768, 501", "65534, 65536, 501"})
    void aVarianceOfIntegersIsRoundedFromTheExactOne(int least, int beyond, int side) {
        int[] samples =
                new SplittableRandom(1).ints((long) side * side, least, beyond).toArray();
        double exact = ExactVariance.of(Arrays.stream(samples).asDoubleStream().toArray());
        assertThat((double) IntWindow.of(Mask.square(side), samples).variance())
                .isWithin(5 * 0x1p-24 * exact)
                .of(exact);
    }

    @Test
    void onlyASampleThatIsNotFiniteMakesAVarianceNaN() {
        assertThat(FloatWindow.of(new float[][] {{-Float.MAX_VALUE, Float.MAX_VALUE, 1}})
                        .variance())
                .isPositiveInfinity();
        assertThat(FloatWindow.of(new float[][] {{1 / 0f, 2, 1}}).variance()).isNaN();
        assertThat(FloatWindow.of(Mask.of(3, 1, true, false, true), 1, Float.NaN, 5)
                        .variance())
                .isEqualTo(4f);
    }
}
