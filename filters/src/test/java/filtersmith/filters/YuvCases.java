package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Image;
import filtersmith.Image8uAC4;
import filtersmith.Image8uC3;
import filtersmith.Image8uC4;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.Yuv420Image.Plane;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The colour conversions, against the standards' formulas in double precision. */
abstract class YuvCases extends OnDevice {
    private static final YuvConversion HD = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED);
    private static final int[][] SIZES = {{1, 1}, {2, 2}, {3, 1}, {7, 5}, {134, 9}, {133, 10}};

    /** Fixed point may move a value that lies this close to a tie. */
    private static final double ROUNDING = 0.501;

    private record Case(Format format, Layout layout, boolean blueFirst) {
        static List<Case> all() {
            List<Case> cases = new ArrayList<>();
            for (Format format : Format.values()) {
                for (Layout layout : List.of(Layout.C3, Layout.C4, Layout.AC4)) {
                    cases.add(new Case(format, layout, false));
                    cases.add(new Case(format, layout, true));
                }
            }
            return cases;
        }

        int channel(int rgb) {
            return blueFirst ? 2 - rgb : rgb;
        }

        /** Returns where a block's U (0) or V (1) lies in a frame with no gaps. */
        int chromaAt(int width, int height, int x, int y, int component) {
            int columns = (width + 1) / 2;
            int place = format == Format.YV12 || format == Format.NV21 ? 1 - component : component;
            int block = y / 2 * columns + x / 2;
            boolean interleaved = format == Format.NV12 || format == Format.NV21;
            return width * height + (interleaved ? 2 * block + place : place * columns * ((height + 1) / 2) + block);
        }
    }

    @Test
    void eachMatrixAndRangeGivesItsOwnColour() {
        assertThat(bgr(YuvMatrix.BT601, YuvRange.LIMITED, 120, 100, 170))
                .containsExactly(65, 98, 188)
                .inOrder();
        assertThat(bgr(YuvMatrix.BT709, YuvRange.LIMITED, 120, 100, 170))
                .containsExactly(62, 105, 196)
                .inOrder();
        assertThat(bgr(YuvMatrix.BT601, YuvRange.FULL, 120, 100, 170))
                .containsExactly(70, 100, 179)
                .inOrder();
        assertThat(bgr(YuvMatrix.ANALOGUE, YuvRange.FULL, 120, 100, 170))
                .containsExactly(63, 107, 168)
                .inOrder();
        assertThat(HD.toString()).isEqualTo("BT709 in LIMITED range");
    }

    @Test
    void onlyLimitedRangeStretchesLuma() {
        for (YuvMatrix matrix : YuvMatrix.values()) {
            assertThat(bgr(matrix, YuvRange.LIMITED, 16, 128, 128)).containsExactly(0, 0, 0);
            assertThat(bgr(matrix, YuvRange.LIMITED, 235, 128, 128)).containsExactly(255, 255, 255);
            assertThat(bgr(matrix, YuvRange.FULL, 16, 128, 128)).containsExactly(16, 16, 16);
            assertThat(bgr(matrix, YuvRange.FULL, 235, 128, 128)).containsExactly(235, 235, 235);
        }
    }

    private List<Integer> bgr(YuvMatrix matrix, YuvRange range, int y, int u, int v) {
        Yuv420Image frame = Yuv420Image.from(new byte[] {(byte) y, (byte) u, (byte) v}, Format.I420, 1, 1, device);
        byte[] pixel = YuvConversion.of(matrix, range).toBgr(frame).toArray();
        return List.of(pixel[0] & 255, pixel[1] & 255, pixel[2] & 255);
    }

    @Test
    void paddedPlanesGiveThePixelsOfATightFrame() {
        byte[] tight = noise(36, 1);
        byte[] luma = padded(tight, 0, 6, 4, 8);
        byte[] chroma = padded(tight, 24, 6, 2, 16);
        Yuv420Image frame = Yuv420Image.from(planes(luma, chroma), Format.NV12, 6, 4, device);
        assertThat(frame.toArray()).isEqualTo(tight);
        assertThat(HD.toRgb(frame).toArray())
                .isEqualTo(HD.toRgb(Yuv420Image.from(tight, Format.NV12, 6, 4, device))
                        .toArray());

        byte[] lumaBack = padded(new byte[24], 0, 6, 4, 8);
        byte[] chromaBack = padded(new byte[12], 0, 6, 2, 16);
        frame.copyTo(planes(lumaBack, chromaBack));
        assertThat(lumaBack).isEqualTo(luma);
        assertThat(chromaBack).isEqualTo(chroma);
    }

    private static List<Plane> planes(byte[] luma, byte[] chroma) {
        return List.of(new Plane(ByteBuffer.wrap(luma), 8), new Plane(ByteBuffer.wrap(chroma), 16));
    }

    private static byte[] padded(byte[] tight, int start, int width, int height, int step) {
        byte[] rows = new byte[step * height];
        Arrays.fill(rows, (byte) 0xEE);
        for (int y = 0; y < height; y++) {
            System.arraycopy(tight, start + y * width, rows, y * step, width);
        }
        return rows;
    }

    @Test
    void aWrongPlaneIsNamedAndNothingIsWritten() {
        Yuv420Image frame = Yuv420Image.allocate(Format.YV12, 5, 3, device);
        Plane good = new Plane(ByteBuffer.wrap(noise(15, 2)), 5);
        assertThat(refusal(() -> frame.copyFrom(List.of(good, good, new Plane(good.bytes(), 2)))))
                .isEqualTo("The U plane of a 5x3 YV12 frame has a step of 2, but the least that works is 3.");
        assertThat(refusal(() -> frame.copyFrom(List.of(good, new Plane(good.bytes(), 13), good))))
                .startsWith("The V plane of a 5x3 YV12 frame needs 16 bytes");
        assertThat(refusal(() -> frame.copyFrom(List.of(good, good)))).contains("3 planes (Y, V, U)");
        assertThat(refusal(() -> frame.copyFrom(new byte[22]))).contains("exactly 27 bytes, but 22");
        assertThat(refusal(() -> HD.fromRgb(Image8uC3.allocate(6, 4, device), frame)))
                .contains("6x4 8uC3");
        assertThat(frame.toArray()).isEqualTo(new byte[27]);
    }

    private static String refusal(Runnable action) {
        return assertThrows(IllegalArgumentException.class, action::run).getMessage();
    }

    @Test
    void onlyTheFrameFreesItsPlanes() {
        Yuv420Image frame = Yuv420Image.allocate(Format.NV21, 2, 2, device);
        frame.planes().forEach(Image::close);
        assertThat(frame.toArray()).hasLength(6);
        frame.close();
        assertThrows(IllegalStateException.class, () -> HD.toRgb(frame));
    }

    @Test
    void convertsFrames() {
        onAllCores(
                Case.all(),
                (on, test) -> forEachConversion((conversion, width, height) -> {
                    byte[] yuv = noise((int) test.format.frameBytes(width, height), width);
                    int channels = test.layout.channels();
                    byte[] before = noise(width * height * channels, 3);
                    Image image = Image.allocate(PixelType.U8, test.layout, width, height, on);
                    image.copyFrom(ByteBuffer.wrap(before));
                    decode(conversion, Yuv420Image.from(yuv, test.format, width, height, on), image, test.blueFirst);
                    byte[] actual = new byte[before.length];
                    image.copyTo(ByteBuffer.wrap(actual));
                    for (int pixel = 0; pixel < width * height; pixel++) {
                        int u = yuv[test.chromaAt(width, height, pixel % width, pixel / width, 0)] & 255;
                        int v = yuv[test.chromaAt(width, height, pixel % width, pixel / width, 1)] & 255;
                        double[] rgb = Formulas.of(conversion).rgb(yuv[pixel] & 255, u, v);
                        for (int c = 0; c < 3; c++) {
                            checkRounded(actual[pixel * channels + test.channel(c)], rgb[c], test, conversion);
                        }
                        if (channels == 4) {
                            assertThat(actual[4 * pixel + 3])
                                    .isEqualTo(test.layout == Layout.C4 ? -1 : before[4 * pixel + 3]);
                        }
                    }
                }));
    }

    @Test
    void allocatingFormsGiveTheSamePixels() {
        Yuv420Image frame = Yuv420Image.from(noise(27, 4), Format.NV12, 5, 3, device);
        Image8uC4 existing = Image8uC4.allocate(5, 3, device);
        assertThat(HD.toRgba(frame).toArray())
                .isEqualTo(HD.toRgba(frame, existing).toArray());
        assertThat(HD.toBgra(frame).toArray())
                .isEqualTo(HD.toBgra(frame, existing).toArray());
        assertThat(((Image8uC3) HD.toRgbFilter(Format.NV12, Layout.C3).run(frame.planes())).toArray())
                .isEqualTo(HD.toRgb(frame, Image8uC3.allocate(5, 3, device)).toArray());
    }

    @Test
    void convertsRegionsIntoFrames() {
        onAllCores(
                Case.all(),
                (on, test) -> forEachConversion((conversion, width, height) -> {
                    // The margin gives three channels an odd or an even address, and must never be read.
                    int margin = conversion.range() == YuvRange.FULL ? 1 : 2;
                    int parentWidth = (width + 4) / 2 * 2;
                    int channels = test.layout.channels();
                    byte[] colours = noise(parentWidth * (height + 1) * channels, height);
                    Image parent = Image.allocate(PixelType.U8, test.layout, parentWidth, height + 1, on);
                    parent.copyFrom(ByteBuffer.wrap(colours));
                    Yuv420Image frame = Yuv420Image.allocate(test.format, width, height, on);
                    encode(conversion, parent.roi(margin, 0, width, height), frame, test.blueFirst);
                    byte[] actual = frame.toArray();
                    double[] expected = new double[actual.length];
                    int[] counts = new int[actual.length];
                    for (int pixel = 0; pixel < width * height; pixel++) {
                        int x = pixel % width;
                        int y = pixel / width;
                        int at = (y * parentWidth + x + margin) * channels;
                        double[] yuv = Formulas.of(conversion)
                                .yuv(
                                        colours[at + test.channel(0)] & 255,
                                        colours[at + 1] & 255,
                                        colours[at + test.channel(2)] & 255);
                        for (int c = 0; c < 3; c++) {
                            int place = c == 0 ? pixel : test.chromaAt(width, height, x, y, c - 1);
                            expected[place] += yuv[c];
                            counts[place]++;
                        }
                    }
                    for (int i = 0; i < actual.length; i++) {
                        checkRounded(actual[i], expected[i] / counts[i], test, conversion);
                    }
                }));
    }

    private static void checkRounded(byte actual, double exact, Case test, YuvConversion conversion) {
        if (Math.abs((actual & 255) - Math.max(0, Math.min(255, exact))) > ROUNDING) {
            assertWithMessage("%s, %s: %s is not %s rounded", test, conversion, actual & 255, exact)
                    .fail();
        }
    }

    private interface Trial {
        void run(YuvConversion conversion, int width, int height);
    }

    private static void forEachConversion(Trial trial) {
        for (YuvMatrix matrix : YuvMatrix.values()) {
            for (YuvRange range : YuvRange.values()) {
                YuvConversion conversion = YuvConversion.of(matrix, range);
                for (int[] size : SIZES) {
                    trial.run(conversion, size[0], size[1]);
                }
            }
        }
    }

    private static Image decode(YuvConversion conversion, Yuv420Image frame, Image image, boolean blueFirst) {
        if (image instanceof Image8uC3 three) {
            return blueFirst ? conversion.toBgr(frame, three) : conversion.toRgb(frame, three);
        }
        if (image instanceof Image8uC4 four) {
            return blueFirst ? conversion.toBgra(frame, four) : conversion.toRgba(frame, four);
        }
        return blueFirst ? conversion.toBgra(frame, (Image8uAC4) image) : conversion.toRgba(frame, (Image8uAC4) image);
    }

    private static Yuv420Image encode(YuvConversion conversion, Image image, Yuv420Image frame, boolean blueFirst) {
        if (image instanceof Image8uC3 three) {
            return blueFirst ? conversion.fromBgr(three, frame) : conversion.fromRgb(three, frame);
        }
        if (image instanceof Image8uC4 four) {
            return blueFirst ? conversion.fromBgra(four, frame) : conversion.fromRgba(four, frame);
        }
        return blueFirst
                ? conversion.fromBgra((Image8uAC4) image, frame)
                : conversion.fromRgba((Image8uAC4) image, frame);
    }

    /** A third of the bytes are 0 or 255, where sums are largest. */
    private static byte[] noise(int length, int seed) {
        Random random = new Random(seed);
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) Math.max(0, Math.min(255, random.nextInt(384) - 64));
        }
        return bytes;
    }

    /** U and V are the differences of blue and red from luma, times {@code uGain} and {@code vGain}. */
    private record Formulas(double kr, double kb, double uGain, double vGain, boolean limited) {
        static Formulas of(YuvConversion conversion) {
            boolean limited = conversion.range() == YuvRange.LIMITED;
            return switch (conversion.matrix()) {
                case BT601 -> new Formulas(0.299, 0.114, 1 / 1.772, 1 / 1.402, limited);
                case BT709 -> new Formulas(0.2126, 0.0722, 1 / 1.8556, 1 / 1.5748, limited);
                case BT2020 -> new Formulas(0.2627, 0.0593, 1 / 1.8814, 1 / 1.4746, limited);
                case ANALOGUE -> new Formulas(0.299, 0.114, 1 / 2.03211, 1 / 1.13983, limited);
            };
        }

        double[] rgb(int y, int u, int v) {
            double luma = limited ? (y - 16) * 255.0 / 219 : y;
            double stretch = limited ? 255.0 / 224 : 1;
            double red = luma + (v - 128) * stretch / vGain;
            double blue = luma + (u - 128) * stretch / uGain;
            return new double[] {red, (luma - kr * red - kb * blue) / (1 - kr - kb), blue};
        }

        double[] yuv(int red, int green, int blue) {
            double luma = kr * red + (1 - kr - kb) * green + kb * blue;
            double squeeze = limited ? 224.0 / 255 : 1;
            return new double[] {
                limited ? 16 + luma * 219 / 255 : luma,
                128 + (blue - luma) * uGain * squeeze,
                128 + (red - luma) * vGain * squeeze
            };
        }
    }
}
