package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.GeneratedFilter;
import filtersmith.Image;
import filtersmith.Image16sC3;
import filtersmith.Image16uC3;
import filtersmith.Image32fC1;
import filtersmith.Image32fC3;
import filtersmith.Image64fC3;
import filtersmith.Image8uC3;
import filtersmith.Image8uC4;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.schedules.Hardware;
import filtersmith.spi.FilterDefinition;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

final class ColourCpuTest extends ColourCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }

    @Override
    List<PixelType> types(FilterDefinition definition, int turn) {
        return definition.types();
    }

    private byte[] bytes(ImageFilter filter, int... pixel) {
        byte[] samples = bytes(pixel);
        return pixel.length == 3
                ? ((Image8uC3) filter.run(Image8uC3.from(samples, 1, 1, device))).toArray()
                : ((Image8uC4) filter.run(Image8uC4.from(samples, 1, 1, device))).toArray();
    }

    private static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return bytes;
    }

    private float[] floats(ImageFilter filter, float... pixel) {
        return ((Image32fC3) filter.run(Image32fC3.from(pixel, 1, 1, device))).toArray();
    }

    @Test
    void knownColoursHaveTheirKnownValues() {
        assertThat(floats(RgbToLabFilter.of(), 1, 0, 0))
                .usingTolerance(1e-3)
                .containsExactly(53.2408, 80.0925, 67.2032)
                .inOrder();
        assertThat(floats(RgbToLabFilter.of(), 1, 1, 1)).isEqualTo(new float[] {100, 0, 0});
        assertThat(floats(RgbToLabFilter.of(), 0, 0, 0)).isEqualTo(new float[3]);
        assertThat(floats(RgbToHsvFilter.of(), 0, 0.25f, 0.5f)).isEqualTo(new float[] {210, 1, 0.5f});
        assertThat(floats(HsvToRgbFilter.of(), -120, 1, 1)).isEqualTo(new float[] {0, 0, 1});
        assertThat(bytes(RgbToHsvFilter.of(), 255, 0, 1, 9)).isEqualTo(bytes(0, 255, 255, 9));
        assertThat(bytes(RgbToYCbCrFilter.of(YuvMatrix.BT709, YuvRange.LIMITED), 255, 0, 0))
                .isEqualTo(bytes(63, 102, 240));
        assertThat(bytes(SrgbToLinearFilter.of(), 0, 188, 255, 188)).isEqualTo(bytes(0, 128, 255, 188));
        assertThat(bytes(UnpremultiplyFilter.of(), 1, 2, 3, 0)).isEqualTo(new byte[4]);
    }

    @Test
    void eachConversionIsUndoneByItsInverse() {
        short[] samples = new short[3 * 4096];
        Random random = new Random(3);
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (short) random.nextInt();
        }
        Image in = Image16uC3.from(samples, 64, 64, device);
        Map.of(
                        RgbToHsvFilter.of(), HsvToRgbFilter.of(),
                        RgbToLabFilter.of(), LabToRgbFilter.of(),
                        SrgbToLinearFilter.of(), LinearToSrgbFilter.of(),
                        RgbToYCbCrFilter.of(YuvMatrix.BT2020, YuvRange.LIMITED),
                                YCbCrToRgbFilter.of(YuvMatrix.BT2020, YuvRange.LIMITED))
                .forEach((there, back) -> {
                    ImageFilter trip = ConvertTo32fFilter.of(1 / 65535.0, 0)
                            .then(there)
                            .then(back)
                            .then(ConvertTo16uFilter.of(65535, 0));
                    short[] returned = ((Image16uC3) trip.run(in)).toArray();
                    assertWithMessage("%s", there)
                            .that(IntStream.range(0, samples.length)
                                    .map(i -> Math.abs((short) (returned[i] - samples[i])))
                                    .max()
                                    .orElseThrow())
                            .isAtMost(1);
                });
    }

    @Test
    void tablesSpanZeroToWhite() {
        float[] table = {10, 20, 60};
        assertThat(floats(LookUpFilter.of(table), 0.75f, 7, Float.NaN)).isEqualTo(new float[] {40, 60, 10});
        assertThat(bytes(ChannelLookUpFilter.of(table, new float[3], table), 0, 9, 255, 7))
                .isEqualTo(bytes(10, 0, 60, 7));
        assertThat(bytes(ChannelLookUpFilter.of(table, table, table, table), 0, 0, 0, 255))
                .isEqualTo(bytes(10, 10, 10, 60));
        Image32fC1 heights = Image32fC1.from(new float[] {-50, 150, 900}, 3, 1, device);
        assertThat(ColourMapFilter.of(new int[] {0x0000FF, 0xC80001}, 100, 200)
                        .apply(heights)
                        .toArray())
                .isEqualTo(bytes(0, 0, 255, 100, 0, 128, 200, 0, 1));
    }

    @Test
    void signedSamplesHaveHalfTheCodesOfUnsignedOnes() {
        Image blue = Image16sC3.from(new short[] {0, 0, 32767}, 1, 1, device);
        Map.of(
                        RgbToHsvFilter.of(), new short[] {21845, 32767, 32767},
                        RgbToLabFilter.of(), new short[] {10583, 26623, 2588},
                        RgbToYCbCrFilter.of(), new short[] {3735, 32767, 13720},
                        LookUpFilter.of(new float[] {-7, 9}), new short[] {-7, -7, 9})
                .forEach((filter, codes) -> assertWithMessage("%s", filter)
                        .that(((Image16sC3) filter.run(blue)).toArray())
                        .isEqualTo(codes));
    }

    @Test
    void tablesKeepTheDigitsOfDoubles() {
        Image64fC3 in = Image64fC3.from(new double[] {0.5 + 0x1p-40, -3, Double.NaN}, 1, 1, device);
        float[] table = {10, 20, 60};
        double[] expected = {20 + 80 * 0x1p-40, 10, 10};
        assertThat(LookUpFilter.of(table).apply(in).toArray()).isEqualTo(expected);
        assertThat(ChannelLookUpFilter.of(table, table, table).apply(in).toArray())
                .isEqualTo(expected);
    }

    @Test
    void badArgumentsAreRefused() {
        Map.<String, Executable>of(
                        "at least two entries", () -> LookUpFilter.of(new float[1]),
                        "one length", () -> ChannelLookUpFilter.of(new float[2], new float[2], new float[3]),
                        "two different numbers", () -> ColourMapFilter.of(new int[2], 5, 5),
                        "'fullTurn' must be", () -> RgbToHsvFilter.of(0))
                .forEach((words, make) -> assertThat(assertThrows(IllegalArgumentException.class, make))
                        .hasMessageThat()
                        .contains(words));
    }

    /** A kernel that keeps a check makes its caller wait for the GPU. */
    @Test
    void tablesCompileWithNoCheckLeft() {
        Hardware.requireNvrtc();
        all().subList(all().size() - 3, all().size()).parallelStream().forEach(filter -> {
            Layout layout = ((GeneratedFilter) filter).definition().layouts().get(0);
            assertWithMessage("%s", filter)
                    .that(Compilation.compile(filter, PixelType.U16, layout, 75).canFault())
                    .isFalse();
        });
    }
}
