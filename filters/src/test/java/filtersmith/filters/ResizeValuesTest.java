package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.ResizeMethod.AREA;
import static filtersmith.ResizeMethod.LINEAR;
import static filtersmith.ResizeMethod.NEAREST;
import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Affine;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Resampling;
import filtersmith.ResamplingAxis;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What a resize should give. {@link ResizeCases} carries that over to every back end. */
final class ResizeValuesTest extends OnDevice {
    @Override
    protected Device open() {
        return Device.cpu();
    }

    @Test
    void resultsAgreeWithPillow() throws IOException {
        List<String> lines;
        try (InputStream recorded = requireNonNull(getClass().getResourceAsStream("pillow-resizes.txt"))) {
            lines = new String(recorded.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
        assertThat(lines).hasSize(44);
        for (String line : lines) {
            String[] parts = line.split("; ", -1);
            String[] head = parts[0].split(" ", 2);
            double[] n = numbers(head[1]);
            int width = (int) n[0];
            double[] picture = IntStream.range(0, width * (int) n[1])
                    .mapToDouble(i -> sample(i % width, i / width))
                    .toArray();
            Resampling how = Resampling.to((int) n[6], (int) n[7])
                    .withMethod(ResizeMethod.valueOf(head[0]))
                    .withBox(n[2], n[3], n[4], n[5]);
            for (PixelType type : List.of(F32, F64, U8)) {
                assertWithMessage("%s in %s", parts[0], type)
                        .that(resized(how, type, C1, width, picture))
                        .usingTolerance(type == U8 ? 1 : 3e-4)
                        .containsExactly(numbers(parts[type == U8 ? 2 : 1]))
                        .inOrder();
            }
        }
    }

    private static long sample(long x, long y) {
        return 64 + (x * x * 31 + y * y * 17 + x * y * 7 + x * 13 + y * 5) % 127;
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    @Test
    void aFlatPictureStaysFlatAtExtremeRatios() {
        double[] white = new double[20_000];
        Arrays.fill(white, 65_535);
        for (ResizeMethod method : ResizeMethod.values()) {
            Resampling toOne = Resampling.to(1, 1).withMethod(method);
            assertThat(resized(toOne, U16, C1, 20_000, white)).isEqualTo(new double[] {65_535});
            assertThat(resized(toOne, U16, C1, 1, white)).isEqualTo(new double[] {65_535});
            assertThat(resized(Resampling.to(20_000, 1).withMethod(method), U16, C1, 1, 65_535))
                    .isEqualTo(white);
            assertThat(resized(Resampling.to(1, 20_000).withMethod(method), U16, C1, 1, 65_535))
                    .isEqualTo(white);
        }
    }

    @Test
    void theSameSizeChangesNothingAndSpreadsNoNan() {
        double[] picture = {0.1, NaN, 3, -4e300, Double.POSITIVE_INFINITY, 6, 7, 8, 9};
        for (ResizeMethod method : ResizeMethod.values()) {
            assertThat(resized(Resampling.to(3, 3).withMethod(method), F64, C1, 3, picture))
                    .isEqualTo(picture);
        }
    }

    @Test
    void nanReachesOnlyThePixelsThatCoverIt() {
        double[] row = {0, 0, 0, 0, NaN, 0, 0, 0, 0, 0};
        assertThat(resized(Resampling.to(6, 1).withMethod(AREA), F32, C1, 10, row))
                .isEqualTo(new double[] {0, 0, NaN, 0, 0, 0});
    }

    @Test
    void withoutAntialiasingTheWeightsStayNarrow() {
        Resampling how = Resampling.to(2, 1).withMethod(LINEAR).withAntialiasing(false);
        assertThat(resized(how, U8, C1, 8, 200, 10, 20, 200, 200, 30, 50, 200)).isEqualTo(new double[] {15, 40});
    }

    @Test
    void aCentreBetweenTwoPixelsTakesTheLater() {
        for (int to = 1; to < 60; to++) {
            for (int from = 1; from < 60; from++) {
                ResamplingAxis axis = Resampling.to(to, 1).withMethod(NEAREST).across(new Size(from, 1));
                for (int x = 0; x < to; x++) {
                    assertThat(axis.firstTap(x)).isEqualTo((2 * x + 1) * from / (2 * to));
                }
            }
        }
    }

    @Test
    void fittingKeepsTheProportions() {
        Resampling fit = Resampling.fit(640, 480);
        assertThat(fit.sizeFor(new Size(3840, 2160))).isEqualTo(new Size(640, 360));
        assertThat(fit.sizeFor(new Size(2, 3))).isEqualTo(new Size(320, 480));
        assertThat(fit.sizeFor(new Size(20_000, 1))).isEqualTo(new Size(640, 1));
        assertThat(fit.withBox(0, 0, 10, 10).sizeFor(new Size(3840, 2160))).isEqualTo(new Size(480, 480));
    }

    @Test
    void barsAndWhatLiesBeyondTheEdgeGetTheFill() {
        assertThat(resized(Resampling.letterbox(1, 4).withFill(7, 8, 9), U8, AC4, 1, 1, 2, 3, 4))
                .isEqualTo(new double[] {7, 8, 9, 0, 1, 2, 3, 4, 7, 8, 9, 0, 7, 8, 9, 0});
        assertThat(resized(Resampling.to(5, 1).withBox(-2, 0, 5, 1).withFill(300), U8, C1, 2, 10, 20))
                .isEqualTo(new double[] {255, 255, 10, 20, 255});
    }

    @Test
    void aPlaceMapsBackToTheSource() {
        Size frame = new Size(3840, 2160);
        Resampling how = Resampling.letterbox(640, 640);
        assertThat(how.toSource(frame)).isEqualTo(new Affine(6, 0, 0, 0, 6, -840));
        assertThat(how.reads(frame, new Region(1, 141, 1, 1))).isEqualTo(new Region(3, 3, 12, 12));
    }

    @Test
    void aResizeIsAMeanUnlessItHasAFill() {
        assertThat(ResizeFilter.letterbox(4, 4).isMean()).isTrue();
        assertThat(ResizeFilter.letterbox(4, 4, 114).isMean()).isFalse();
    }

    @Test
    void aFilterComesBackEqual() throws IOException, ClassNotFoundException {
        ResizeFilter filter =
                ResizeFilter.of(Resampling.fit(3, 4).withBox(1, 2, 3, 4).withFill(5));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(filter);
        }
        assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .isEqualTo(filter);
        assertThat(filter).isNotEqualTo(ResizeFilter.fit(3, 4));
    }

    @Test
    void whatCannotBeDoneIsRefused() {
        Image pixel = Image.allocate(U8, C3, 1, 1, device);
        assertRefused(() -> ResizeFilter.of(0, 5), "cannot be resized to 0x5");
        assertRefused(() -> ResizeFilter.fit(5, -1), "at least 1 pixel");
        assertRefused(() -> Resampling.to(5, 5).withBox(0, 0, 0, 1), "sides above 0");
        assertRefused(() -> Resampling.to(5, 5).withBox(NaN, 0, 1, 1), "corners that fit an int");
        assertRefused(() -> ResizeFilter.letterbox(5, 5, 1, 2, 3, 4, 5), "A fill cannot have 5 values");
        assertRefused(() -> ResizeFilter.letterbox(5, 5, 1, 2).run(pixel), "resamples a C3 image");
        assertRefused(() -> ResizeFilter.of(Integer.MAX_VALUE, 1).run(pixel), "2147483647x1");
        Image base = Image.allocate(U16, C3, 6, 5, device);
        List<Image> images = List.of(base, base, Image.allocate(F32, C1, 2, 2, device));
        assertRefused(
                () -> MixedFilter.of(Resampling.to(6, 5), Resampling.to(5, 6)).run(images),
                "resamples to 5x6, but its picture is 6x5");
    }

    private static void assertRefused(Executable attempt, String reason) {
        assertThat(assertThrows(IllegalArgumentException.class, attempt))
                .hasMessageThat()
                .contains(reason);
    }

    private double[] resized(Resampling how, PixelType type, Layout layout, int width, double... samples) {
        return SampleGrid.download(ResizeFilter.of(how).run(SampleGrid.upload(samples, type, layout, width, device)));
    }
}
