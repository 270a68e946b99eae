package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.FrameLoop;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.Size;
import filtersmith.TiledFilter;
import filtersmith.filters.AddFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.OnDevice;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Filters that state their output's size. */
abstract class SizeCases extends OnDevice {
    private static final ZoomFilter HALVE = ZoomFilter.of(1, 2, 0);

    /** Each sample is its own index. */
    private Image counting(Layout layout, int width, int height) {
        byte[] samples = new byte[width * height * layout.channels()];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) i;
        }
        Image image = Image.allocate(U8, layout, width, height, device);
        image.copyFrom(ByteBuffer.wrap(samples));
        return image;
    }

    private static void assertHolds(Image image, int width, int height, int... samples) {
        assertThat(new Size(image.width(), image.height())).isEqualTo(new Size(width, height));
        byte[] bytes = Pixels.of(image);
        assertThat(IntStream.range(0, bytes.length).map(i -> bytes[i] & 0xFF).toArray())
                .isEqualTo(samples);
    }

    @Test
    void theResultHasTheStatedSizeAloneAndWithinAChain() {
        Image8uC1 in = (Image8uC1) counting(C1, 6, 4);
        assertHolds(HALVE.apply(in), 3, 2, 0, 2, 4, 12, 14, 16);
        assertHolds(HALVE.then(ConvertTo8uFilter.of(2, 1)).run(in), 3, 2, 1, 5, 9, 25, 29, 33);
        assertHolds(HALVE.then(TurnFilter.of()).run(in), 2, 3, 4, 16, 2, 14, 0, 12);
        assertHolds(
                Graph.of((Image8uC1 x) -> AddFilter.of().apply(HALVE.apply(x), HALVE.apply(x)))
                        .apply(in),
                3,
                2,
                0,
                4,
                8,
                24,
                28,
                32);
    }

    @Test
    void aRegionIsThePictureOnBothSides() {
        Image source = counting(C1, 6, 4).roi(2, 1, 2, 2);
        Image canvas = Image.allocate(U8, C1, 5, 3, device);
        CutFilter.of(new int[] {-1, 1, 4, 2}, 0, 0).run(List.of(source), canvas.roi(1, 1, 4, 2));
        assertHolds(canvas, 5, 3, 0, 0, 0, 0, 0, 0, 14, 14, 15, 15, 0, 14, 14, 15, 15);
    }

    @Test
    void aWindowAlsoMeetsItsBorderAtTheRegion() {
        Image parent = counting(C1, 6, 4);
        assertHolds(
                StampFilter.of().run(List.of(parent.roi(1, 0, 1, 1), parent.roi(2, 1, 3, 2))),
                3,
                2,
                1,
                16,
                16,
                15,
                16,
                16);
    }

    @Test
    void alphaMovesWithTheColoursAlsoIntoADestination() {
        Image in = counting(AC4, 2, 1);
        Image out = Image.allocate(U8, AC4, 1, 2, device);
        assertHolds(TurnFilter.of().run(in), 1, 2, 4, 5, 6, 7, 0, 1, 2, 3);
        TurnFilter.of().then(ConvertTo8uFilter.of(1, 10)).run(List.of(in), out);
        assertHolds(out, 1, 2, 14, 15, 16, 7, 10, 11, 12, 3);
        assertHolds(SwellFilter.of().run(in), 2, 1, 4, 5, 6, 7, 4, 5, 6, 7);
    }

    @Test
    void itWorksInPlace() {
        Image image = counting(C1, 2, 2);
        TurnFilter.of().run(List.of(image), image);
        assertHolds(image, 2, 2, 1, 3, 0, 2);
    }

    @Test
    void aSamplerWithoutASizeStillTakesItsDestinations() {
        Image out = Image.allocate(U8, C1, 3, 2, device);
        EverySecondFilter.of().run(List.of(counting(C1, 6, 4)), out);
        assertHolds(out, 3, 2, 0, 2, 4, 12, 14, 16);
        ConvertTo8uFilter.of(1, 1).then(EverySecondFilter.of()).run(List.of(counting(C1, 6, 4)), out);
        assertHolds(out, 3, 2, 1, 3, 5, 13, 15, 17);
    }

    @Test
    void framesAndBatchesChangeTheirSize() {
        List<Image> outputs = List.of(Image.allocate(U8, C1, 2, 1, device), Image.allocate(U8, C1, 1, 2, device));
        HALVE.runEach(List.of(counting(C1, 4, 2), counting(C1, 1, 3)), outputs);
        assertHolds(outputs.get(0), 2, 1, 0, 2);
        assertHolds(outputs.get(1), 1, 2, 0, 2);

        Iterator<Integer> starts = IntStream.range(0, 12).iterator();
        long frames = FrameLoop.of(HALVE, U8, C1, 4, 1)
                .run(
                        List.of(device),
                        spare -> starts.hasNext()
                                ? spare.putInt(0x03020100 + starts.next()).flip()
                                : null,
                        (frame, pixels) -> assertThat(pixels).isEqualTo(ByteBuffer.wrap(new byte[] {(byte) frame, 2})));
        assertThat(frames).isEqualTo(12);
    }

    @Test
    void aFootprintThatIsTooSmallFaultsInTiles() {
        Image in = RandomChain.noise(U8, C1, 200, 160, 1, device);
        int[] box = {-20, -20, 240, 200};
        for (Border border : List.of(Border.MIRROR, Border.constant(9))) {
            ImageFilter right = CutFilter.of(box, 0, 0).withBorder(border);
            Pixels.assertSame(border, inTiles(right, in), right.run(in));
            for (int[] slip : new int[][] {{0, 1}, {0, -1}, {30, 0}, {-30, 0}}) {
                ImageFilter wrong = CutFilter.of(box, slip[0], slip[1]).withBorder(border);
                Pixels.assertSame(border, wrong.run(in), right.run(in));
                assertThat(assertThrows(KernelFaultException.class, () -> inTiles(wrong, in)))
                        .hasMessageThat()
                        .contains("its @Reads method left out");
            }
        }
    }

    @Test
    void aReadThatDoesNotHappenIsNoFault() {
        Image in = RandomChain.noise(U8, C3, 2000, 9, 1, device);
        Pixels.assertSame("tiles", inTiles(LensFilter.of(), in), LensFilter.of().run(in));
    }

    private Image inTiles(ImageFilter filter, Image in) {
        return TiledFilter.of(filter, List.of(device)).withBudget(9000).run(in);
    }
}
