package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.HostImages.bytes;
import static filtersmith.HostImages.ints;
import static filtersmith.Refusals.assertRefused;

import filtersmith.HostImages.Noise;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies from and to BufferedImages, which convert on the host whatever the device. */
class PictureTest {
    @AutoClose
    private final Device device = Device.cpu();

    private final Random random = new Random(3);

    /** Leaves out the two gray types, whose getRGB converts colour spaces. */
    static IntStream typesThatGetRgbReadsPlainly() {
        return IntStream.rangeClosed(BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_BYTE_INDEXED)
                .filter(type -> type != BufferedImage.TYPE_BYTE_GRAY && type != BufferedImage.TYPE_USHORT_GRAY);
    }

    @ParameterizedTest
    @MethodSource("typesThatGetRgbReadsPlainly")
    void aSubimageOfAStandardTypeArrivesAsRgba(int type) {
        BufferedImage picture = noise(type).getSubimage(3, 2, 9, 5);
        int[] samples = ints(Image8uC4.from(picture, device));
        // Java divides by alpha in floats, which may round a tie the other way.
        int tolerance = picture.isAlphaPremultiplied() ? 1 : 0;
        for (int i = 0; i < samples.length; i++) {
            int argb = picture.getRGB(i / 4 % 9, i / 4 / 9);
            int expected = Integer.rotateLeft(argb, 16 + 8 * (i % 4)) & 0xFF;
            assertWithMessage("sample %s", i)
                    .that(samples[i])
                    .isWithin(tolerance)
                    .of(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 10, 11})
    void aSubimageOfAFullDepthTypeIsWrittenAndNothingAroundIt(int type) {
        BufferedImage source = noise(type).getSubimage(1, 3, 9, 5);
        BufferedImage destination = noise(type);
        BufferedImage expected = new BufferedImage(13, 8, type);
        expected.setData(destination.getRaster());
        expected.getSubimage(3, 2, 9, 5).getRaster().setRect(source.getRaster());

        Image.from(source, device).copyTo(destination.getSubimage(3, 2, 9, 5));

        assertThat(samples(destination)).isEqualTo(samples(expected));
    }

    @ParameterizedTest
    @MethodSource("filtersmith.ImageContract#variants")
    void everyVariantSurvivesARoundTrip(PixelType type, Layout layout) {
        Image image = HostImages.noise(type, layout, 7, 5, device, 4, Noise.ROUGH);
        BufferedImage picture = image.toBufferedImage();
        assertThat(samples(picture)).isEqualTo(HostImages.samples(image));
        Image back = Image.from(picture, device);
        assertThat(back.type()).isEqualTo(type);
        assertThat(back.layout()).isEqualTo(layout == Layout.C4 ? Layout.AC4 : layout);
        assertThat(bytes(back)).isEqualTo(bytes(image));
    }

    @Test
    void grayKeepsItsValueAndFillsTheColours() {
        BufferedImage gray = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
        gray.getRaster().setSample(0, 0, 0, 128);
        assertThat(ints(Image.from(gray, device))).isEqualTo(new int[] {128});
        assertThat(ints(Image32fC3.from(gray, device))).isEqualTo(new int[] {128, 128, 128});
        assertThat(ints(Image8uAC4.from(gray, device))).isEqualTo(new int[] {128, 128, 128, 255});

        BufferedImage withAlpha = components(ColorSpace.getInstance(ColorSpace.CS_GRAY), true);
        withAlpha.getRaster().setPixel(0, 0, new int[] {128, 7});
        assertThat(ints(Image.from(withAlpha, device))).isEqualTo(new int[] {128, 128, 128, 7});
    }

    @Test
    void bandsInSeparateBanksAreInterleaved() {
        ColorModel model =
                components(ColorSpace.getInstance(ColorSpace.CS_sRGB), false).getColorModel();
        BufferedImage planar =
                new BufferedImage(model, Raster.createBandedRaster(DataBuffer.TYPE_BYTE, 2, 1, 3, null), false, null);
        planar.getRaster().setPixels(0, 0, 2, 1, new int[] {1, 2, 3, 4, 5, 6});
        assertThat(ints(Image.from(planar, device))).isEqualTo(new int[] {1, 2, 3, 4, 5, 6});
    }

    @Test
    void aPaletteChoosesTheNarrowestLayout() {
        assertThat(fromPalette(false, 0xFF000000, 0xFF505050)).isEqualTo(new int[] {0x50});
        assertThat(fromPalette(false, 0xFF000000, 0xFF010203)).isEqualTo(new int[] {1, 2, 3});
        assertThat(fromPalette(true, 0xFF000000, 0x04010203)).isEqualTo(new int[] {1, 2, 3, 4});
    }

    @Test
    void aCopyThatWouldLoseSomethingIsRefusedBeforeItWrites() {
        BufferedImage argb = new BufferedImage(1, 2, BufferedImage.TYPE_INT_ARGB);
        argb.setRGB(0, 0, 0xFF010203);
        Image8uC3 image = Image8uC3.allocate(1, 2, device);
        assertRefused(() -> image.copyFrom(argb), "transparency", "Image8uAC4");
        assertThat(image.toArray()).isEqualTo(new byte[6]);
        argb.setRGB(0, 1, 0xFF040506);
        image.copyFrom(argb);
        assertThat(ints(image)).isEqualTo(new int[] {1, 2, 3, 4, 5, 6});

        BufferedImage rgb = new BufferedImage(1, 2, BufferedImage.TYPE_INT_RGB);
        Image translucent = Image8uC4.from(new byte[] {1, 1, 1, -1, 1, 1, 1, 9}, 1, 2, device);
        assertRefused(() -> translucent.copyTo(rgb), "transparency", "toBufferedImage");
        assertThat(samples(rgb)).isEqualTo(new double[6]);

        assertRefused(() -> Image8uC1.from(rgb, device), "Image8uC3");
        assertRefused(() -> Image8uC1.from(noise(BufferedImage.TYPE_USHORT_GRAY), device), "Image16uC1");
        assertRefused(() -> Image16sC1.from(noise(BufferedImage.TYPE_USHORT_GRAY), device), "Image16uC1");
        assertRefused(() -> Image16uC3.allocate(1, 2, device).copyTo(rgb), "8u RGB", "16uC3");
        for (int shallow : new int[] {8, 9, 12, 13}) {
            assertRefused(() -> image.copyTo(new BufferedImage(1, 2, shallow)), "toBufferedImage");
        }
        assertRefused(
                () -> Image.from(components(ColorSpace.getInstance(ColorSpace.CS_CIEXYZ), false), device),
                "neither gray nor RGB");
    }

    private int[] fromPalette(boolean alpha, int... entries) {
        IndexColorModel palette = new IndexColorModel(1, 2, entries, 0, alpha, -1, DataBuffer.TYPE_BYTE);
        BufferedImage picture = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_BINARY, palette);
        picture.getRaster().setSample(0, 0, 0, 1);
        return ints(Image.from(picture, device));
    }

    private static BufferedImage components(ColorSpace space, boolean alpha) {
        ColorModel model = new ComponentColorModel(
                space, alpha, false, alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE, DataBuffer.TYPE_BYTE);
        return new BufferedImage(model, model.createCompatibleWritableRaster(1, 1), false, null);
    }

    private BufferedImage noise(int type) {
        BufferedImage picture = new BufferedImage(13, 8, type);
        picture.setRGB(0, 0, 13, 8, random.ints(13 * 8).toArray(), 0, 13);
        return picture;
    }

    private static double[] samples(BufferedImage picture) {
        return picture.getRaster().getPixels(0, 0, picture.getWidth(), picture.getHeight(), (double[]) null);
    }
}
