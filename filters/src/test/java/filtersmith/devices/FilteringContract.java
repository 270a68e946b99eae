package filtersmith.devices;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;
import static filtersmith.devices.TestImages.bytes;
import static filtersmith.devices.TestImages.filtered;
import static filtersmith.devices.TestImages.noise;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image16uC1;
import filtersmith.Image64fC1;
import filtersmith.Image8uAC4;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.OnDevice;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How filters treat borders, regions, alpha and mistakes, on every device. */
abstract class FilteringContract extends OnDevice {
    static final BoxFilter BOX = BoxFilter.of(Mask.square(3));
    private static final List<Border> BORDERS =
            List.of(Border.REPLICATE, Border.REFLECT, Border.MIRROR, Border.WRAP, Border.constant(9));

    @Test
    final void eachBorderContinuesARowAsItsDocumentationSays() {
        List<String> continued = List.of("1111234444", "3211234432", "4321234321", "2341234123", "9991234999");
        for (int i = 0; i < BORDERS.size(); i++) {
            Image8uC1 row = Image8uC1.from(new byte[] {1, 2, 3, 4}, 4, 1, device);
            byte[] expected = new byte[10];
            for (int at = 0; at < expected.length; at++) {
                expected[at] = (byte) (continued.get(i).charAt(at) - '0');
            }
            ConvolutionFilter fromLeft = ConvolutionFilter.row(new int[] {0, 0, 0, 0, 0, 0, 1}, 1);
            ConvolutionFilter fromRight = ConvolutionFilter.row(new int[] {1, 0, 0, 0, 0, 0, 0}, 1);
            assertThat(fromLeft.withBorder(BORDERS.get(i)).apply(row).toArray())
                    .isEqualTo(Arrays.copyOfRange(expected, 0, 4));
            assertThat(fromRight.withBorder(BORDERS.get(i)).apply(row).toArray())
                    .isEqualTo(Arrays.copyOfRange(expected, 6, 10));
        }
    }

    @Test
    final void aConstantBorderHasASaturatedValueForEachChannel() {
        Image8uC3 black = Image8uC3.allocate(1, 1, device);
        assertThat(BOX.withBorder(Border.constant(9, -5, 1000)).apply(black).toArray())
                .isEqualTo(new byte[] {8, 0, (byte) 227});
        assertRefused(() -> BOX.withBorder(Border.constant(1, 2)).apply(black), "2 values", "C3");
    }

    @Test
    final void paddedRowsGiveThePixelsOfTightOnesAndKeepTheirPadding() {
        byte[] tight = bytes(noise(U8, C1, 15, 3, device));
        byte[] filteredTight = BOX.apply(Image8uC3.from(tight, 5, 3, device)).toArray();
        Image8uC3 image = Image8uC3.allocate(5, 3, device);
        image.copyFrom(withStep16(tight), 0, 16);
        byte[] result = withStep16(new byte[45]);
        BOX.apply(image).copyTo(result, 0, 16);
        assertThat(result).isEqualTo(withStep16(filteredTight));
    }

    private static byte[] withStep16(byte[] tight) {
        byte[] padded = new byte[48];
        Arrays.fill(padded, (byte) 0xEE);
        for (int y = 0; y < 3; y++) {
            System.arraycopy(tight, 15 * y, padded, 16 * y, 15);
        }
        return padded;
    }

    @Test
    final void regionsLeaveNoSeams() {
        Image source = noise(U8, C1, 41, 23, device);
        for (Border border : BORDERS) {
            ImageFilter filter = CrispenFilter.of(0.5f).withBorder(border);
            Image pieced = Image.allocate(U8, C1, 41, 23, device);
            for (int[] part : new int[][] {{0, 0, 17, 9}, {17, 0, 24, 9}, {0, 9, 1, 14}, {1, 9, 40, 14}}) {
                filter.run(List.of(roi(source, part)), roi(pieced, part));
            }
            assertThat(bytes(pieced)).isEqualTo(bytes(filter.run(source)));
        }
    }

    @Test
    final void anOverlappingDestinationGetsTheResultOfTheOldPixels() {
        int[] from = {0, 0, 20, 9};
        // In place; shifted; beside it, under the window's rim; and at the far edge, which only WRAP reads.
        int[][] destinations = {from, {3, 2, 20, 9}, {20, 0, 20, 9}, {0, 9, 20, 9}, {30, 21, 20, 9}};
        for (Border border : BORDERS) {
            for (int[] to : destinations) {
                Image expected = noise(U8, C1, 50, 30, device);
                BOX.withBorder(border).run(roi(expected, from)).copyTo(roi(expected, to));
                Image image = noise(U8, C1, 50, 30, device);
                BOX.withBorder(border).run(List.of(roi(image, from)), roi(image, to));
                assertWithMessage("%s into %s", border, Arrays.toString(to))
                        .that(bytes(image))
                        .isEqualTo(bytes(expected));
            }
        }
    }

    @Test
    final void alphaIsKeptInADestinationAndCopiedIntoANewImage() {
        Image8uAC4 source = Image8uAC4.from(new byte[] {0, 3, 6, 100, 3, 6, 9, 101}, 2, 1, device);
        Image8uAC4 destination = Image8uAC4.from(new byte[] {0, 0, 0, 50, 0, 0, 0, 51}, 2, 1, device);
        BOX.apply(source, destination);
        assertThat(destination.toArray()).isEqualTo(new byte[] {1, 4, 7, 50, 2, 5, 8, 51});
        assertThat(BOX.apply(source).toArray()).isEqualTo(new byte[] {1, 4, 7, 100, 2, 5, 8, 101});
        BOX.apply(source, source);
        assertThat(source.toArray()).isEqualTo(new byte[] {1, 4, 7, 100, 2, 5, 8, 101});
    }

    @ParameterizedTest
    @CsvSource({"1,1", "7,1", "1,70001", "70001,1", "2,33000"})
    final void extremeShapesAgreeWithTheReference(int width, int height) {
        try (Device reference = Device.reference()) {
            for (ImageFilter filter : List.of(BOX.withBorder(Border.MIRROR), CrispenFilter.of(2))) {
                byte[] expected = filtered(filter, noise(U8, C1, width, height, reference));
                assertThat(Arrays.mismatch(filtered(filter, noise(U8, C1, width, height, device)), expected))
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    final void imagesOfTwoDevicesAreRefused() {
        try (Device other = open()) {
            Image8uC1 here = Image8uC1.allocate(2, 2, device);
            Image8uC1 there = Image8uC1.allocate(2, 2, other);
            assertRefused(() -> BOX.apply(here, there), "one Device object", "copyTo");
            assertRefused(() -> AddFilter.of().apply(here, there, here), "'second'", "one Device object");
        }
    }

    @Test
    final void mismatchedImagesAreRefusedByName() {
        Image8uC1 image = Image8uC1.allocate(600, 450, device);
        assertRefused(() -> BOX.apply(image, image.roi(1, 1, 598, 448)), "600x450", "598x448", "roi");
        assertRefused(() -> AddFilter.of().run(image), "first, second", "given 1");
        assertRefused(() -> BOX.run(List.of(image), Image16uC1.allocate(600, 450, device)), "16uC1", "8u");
        assertRefused(() -> CrispenFilter.of(1).run(Image64fC1.allocate(1, 1, device)), "64fC1", "32f");
    }

    @Test
    final void closedImagesAreNeitherReadNorWritten() {
        Image8uC1 open = Image8uC1.allocate(2, 2, device);
        Image8uC1 closed = Image8uC1.allocate(2, 2, device);
        closed.close();
        assertThrows(IllegalStateException.class, () -> BOX.apply(closed));
        assertThrows(IllegalStateException.class, () -> BOX.apply(closed, open));
        assertThrows(IllegalStateException.class, () -> BOX.apply(open, closed));
    }

    private static Image roi(Image image, int[] place) {
        return image.roi(place[0], place[1], place[2], place[3]);
    }

    private static void assertRefused(Executable call, String... facts) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        Arrays.stream(facts).forEach(fact -> assertThat(message).contains(fact));
    }
}
