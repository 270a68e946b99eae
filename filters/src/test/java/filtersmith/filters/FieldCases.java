package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;
import static java.lang.Double.NaN;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Faults that users of similar libraries have reported. */
abstract class FieldCases extends OnDevice {
    private static final int[] ONE_TWO_THREE = {1, 2, 3};
    private static final double[] SPIKE = {0, 0, 10, 0, 0};

    private double[] filtered(ImageFilter filter, PixelType type, int width, double... samples) {
        return SampleGrid.download(filter.run(SampleGrid.upload(samples, type, C1, width, device)));
    }

    private static double[] flat(int count, double value) {
        double[] samples = new double[count];
        Arrays.fill(samples, value);
        return samples;
    }

    @Test
    void convolutionFlipsItsWeights() {
        double[][] byAnchor = {{0, 0, 10, 20, 30}, {0, 10, 20, 30, 0}, {10, 20, 30, 0, 0}};
        assertThat(filtered(ConvolutionFilter.row(ONE_TWO_THREE, 1), U8, 5, SPIKE))
                .isEqualTo(byAnchor[1]);
        assertThat(filtered(ConvolutionFilter.column(ONE_TWO_THREE, 1), U8, 1, SPIKE))
                .isEqualTo(byAnchor[1]);
        for (int anchor = 0; anchor < 3; anchor++) {
            ImageFilter square = ConvolutionFilter.of(
                    Mask.square(3).withAnchor(anchor, 1), new int[] {0, 0, 0, 1, 2, 3, 0, 0, 0}, 1);
            assertThat(filtered(ConvolutionFilter.row(ONE_TWO_THREE, anchor, 1), U8, 5, SPIKE))
                    .isEqualTo(byAnchor[anchor]);
            assertThat(filtered(ConvolutionFilter.column(ONE_TWO_THREE, anchor, 1), U8, 1, SPIKE))
                    .isEqualTo(byAnchor[anchor]);
            assertThat(filtered(square, U8, 5, SPIKE)).isEqualTo(byAnchor[anchor]);
        }
    }

    @Test
    void aBoxExtendsTheOtherWay() {
        Mask row = Mask.rectangle(3, 1);
        assertThat(filtered(BoxFilter.of(row.withAnchor(0, 0)), U8, 5, SPIKE)).isEqualTo(new double[] {3, 3, 3, 0, 0});
        assertThat(filtered(BoxFilter.of(row.withAnchor(2, 0)), U8, 5, SPIKE)).isEqualTo(new double[] {0, 0, 3, 3, 3});
    }

    @Test
    void aBoxDividesOnceAndRounds() {
        ImageFilter box = BoxFilter.of(Mask.square(3));
        assertThat(filtered(box, U8, 3, flat(9, 3))).isEqualTo(flat(9, 3));
        assertThat(filtered(box, U8, 3, 2, 2, 2, 2, 1, 2, 2, 2, 2)[4]).isEqualTo(2.0);
    }

    @Test
    void eachBorderGivesItsOwnEdge() {
        ImageFilter box = BoxFilter.of(Mask.rectangle(3, 1));
        assertThat(filtered(box, U8, 3, 30, 60, 90)).isEqualTo(new double[] {40, 60, 80});
        assertThat(filtered(box.withBorder(Border.constant(0)), U8, 3, 30, 60, 90))
                .isEqualTo(new double[] {30, 60, 50});
        assertThat(filtered(box.withBorder(Border.WRAP), U8, 3, 30, 60, 90)).isEqualTo(new double[] {60, 60, 60});
        assertThat(filtered(box.withBorder(Border.MIRROR), U8, 3, 30, 60, 90)).isEqualTo(new double[] {50, 60, 70});
    }

    @Test
    void regionsLeaveNoSeams() {
        Image noise = SampleGrid.upload(SampleGrid.noise(96 * 96, U8), U8, C1, 96, device);
        for (int size : new int[] {3, 13}) {
            int[] weights = new int[size * size];
            Arrays.setAll(weights, cell -> cell % 5);
            ImageFilter filter = ConvolutionFilter.of(Mask.square(size), weights, 2 * weights.length);
            Image pieced = Image.allocate(U8, C1, 96, 96, device);
            for (int region = 0; region < 9; region++) {
                int x = region % 3 * 32;
                int y = region / 3 * 32;
                filter.run(List.of(noise.roi(x, y, 32, 32)), pieced.roi(x, y, 32, 32));
            }
            assertThat(SampleGrid.download(pieced)).isEqualTo(SampleGrid.download(filter.run(noise)));
        }
    }

    @Test
    void longKernelsKeepAFlatImageFlat() {
        double[] hundreds = flat(64 * 64, 100);
        for (int taps : new int[] {33, 1501}) {
            int[] ones = new int[taps];
            Arrays.fill(ones, 1);
            assertThat(filtered(ConvolutionFilter.row(ones, taps), U8, 64, hundreds))
                    .isEqualTo(hundreds);
            assertThat(filtered(ConvolutionFilter.column(ones, taps), U8, 64, hundreds))
                    .isEqualTo(hundreds);
        }
    }

    @Test
    void dilationKeepsChannelsApartInEveryType() {
        double[] dot = new double[75];
        double[] block = new double[75];
        for (int i = 0; i < block.length; i++) {
            int distance = Math.max(Math.abs(i / 3 % 5 - 2), Math.abs(i / 15 - 2));
            dot[i] = distance == 0 ? 10 * (i % 3 + 1) : 0;
            block[i] = distance <= 1 ? 10 * (i % 3 + 1) : 0;
        }
        for (PixelType type : PixelType.values()) {
            Image dilated = DilateFilter.of3x3().run(SampleGrid.upload(dot, type, C3, 5, device));
            assertWithMessage("%s", type).that(SampleGrid.download(dilated)).isEqualTo(block);
        }
    }

    @Test
    void aNanSpoilsOnlyTheWindowsThatHoldIt() {
        double[] line = {3, 3, 3, NaN, 3, 3, 3, 3};
        double[] expected = {3, 3, NaN, NaN, NaN, 3, 3, 3};
        assertThat(filtered(BoxFilter.of(Mask.rectangle(3, 1)), F32, 8, line)).isEqualTo(expected);
        assertThat(filtered(BoxFilter.of(Mask.rectangle(1, 3)), F32, 1, line)).isEqualTo(expected);
    }

    @Test
    void intSumsBeyond32BitsAreExact() {
        ImageFilter heavy = ConvolutionFilter.row(new int[] {1 << 30, 1 << 30}, Integer.MAX_VALUE);
        assertThat(filtered(heavy, PixelType.U16, 2, 65_535, 3)).isEqualTo(new double[] {32_769, 3});
    }

    @Test
    void aDivisorOfZeroIsRefusedAtOnce() {
        assertThat(assertThrows(IllegalArgumentException.class, () -> ConvolutionFilter.row(ONE_TWO_THREE, 0)))
                .hasMessageThat()
                .contains("cannot divide by 0");
    }
}
