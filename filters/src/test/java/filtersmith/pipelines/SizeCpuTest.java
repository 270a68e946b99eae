package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Affine;
import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.TiledFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo8uFilter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Also what no back end takes part in. */
final class SizeCpuTest extends SizeCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }

    private Image gray(int width, int height) {
        return Image.allocate(U8, C1, width, height, device);
    }

    private static String refusal(Executable call) {
        return assertThrows(IllegalArgumentException.class, call).getMessage();
    }

    @Test
    void aDestinationOfAnotherSizeIsRefused() {
        ImageFilter turn = TurnFilter.of();
        String message = "Turn gives a 3x4 image for a 4x3 input, but the destination is 4x3. Pass one of that size, or"
                + " let the filter allocate it.";
        assertThat(refusal(() -> turn.run(List.of(gray(4, 3)), gray(4, 3)))).isEqualTo(message);
        assertThat(refusal(() -> turn.runEach(List.of(gray(4, 3)), List.of(gray(4, 3)))))
                .isEqualTo("Image 0: " + message);
        assertThat(refusal(() -> TiledFilter.of(turn, List.of(device)).run(List.of(gray(4, 3)), gray(4, 3))))
                .isEqualTo(message);
        assertThat(refusal(() -> turn.then(ConvertTo8uFilter.of(1, 0)).run(List.of(gray(4, 3)), gray(4, 3))))
                .startsWith("In this chain, Turn gives a 3x4 8uC1 image.");
    }

    @Test
    void anImpossibleSizeIsRefused() {
        Image in = Image.allocate(U8, C4, 3, 2, device);
        assertThat(refusal(() -> StretchFilter.of(1, 4).run(in)))
                .isEqualTo("Stretch's @OutputSize method gives 0x2 for a 3x2 input, but each side needs at least 1"
                        + " pixel. Check the filter's arguments.");
        assertThat(refusal(() -> StretchFilter.of(1 << 30, 1).run(in))).endsWith("whether an int overflowed.");
        assertThat(refusal(() -> StretchFilter.of(1 << 29, 1).run(in)))
                .startsWith("Stretch's @OutputSize method gives 1610612736x2 for a 3x2 input. A row of");
        ImageFilter vast = CutFilter.of(new int[] {0, 0, 1 << 28, Integer.MAX_VALUE}, 0, 0);
        assertThat(assertThrows(RuntimeException.class, () -> vast.run(in)))
                .hasMessageThat()
                .contains("268435456x2147483647");
    }

    @Test
    void aFailingSizeMethodIsNamed() {
        assertThat(refusal(() -> StretchFilter.of(1, -1).run(gray(3, 2))))
                .isEqualTo("Stretch cannot run for a 3x2 input: Divide by a positive number.");
        assertThat(refusal(() -> StretchFilter.of(1, 0).run(gray(3, 2))))
                .startsWith("Stretch's @OutputSize method threw java.lang.ArithmeticException");
        assertThat(refusal(() -> StretchFilter.of(1, 99).run(gray(3, 2))))
                .startsWith("Stretch's @OutputSize method returned null");
    }

    @Test
    void theStepsMapsAreJoined() {
        List<Image> in = List.of(gray(40, 20));
        ImageFilter box = BoxFilter.of(Mask.square(3));
        assertThat(box.toInput(in)).hasValue(Affine.IDENTITY);
        Affine map = ZoomFilter.of(1, 4, 0)
                .then(box)
                .then(TurnFilter.of())
                .toInput(in)
                .orElseThrow();
        // The result's top left corner is the input's top right one.
        assertThat(new double[] {map.x(0, 0), map.y(0, 0), map.x(5, 10), map.y(5, 10)})
                .usingExactEquality()
                .containsExactly(40.0, 0.0, 0.0, 20.0)
                .inOrder();
        assertThat(box.then(StretchFilter.of(2, 1)).toInput(in)).isEmpty();
    }

    @Test
    void filterCheckTakesTheSizesThatAFilterDoes() {
        FilterCheck.matchesReference(ZoomFilter.of(2, 3, 2), device);
        FilterCheck.matchesReference(SwellFilter.of(), device);
        FilterCheck.matchesReference(StampFilter.of(), device);
        FilterCheck.matchesReference(StretchFilter.of(1, 5).then(TurnFilter.of()), device);
        FilterCheck.matchesReference(StretchFilter.of(1, 100), device);
    }

    @Test
    void filterCheckFindsAFootprintThatIsTooSmall() {
        ImageFilter wrong = CutFilter.of(new int[] {3, 3, 20, 6}, 1, 0).only(U8).only(C1);
        assertThat(assertThrows(AssertionError.class, () -> FilterCheck.matchesReference(wrong, device)))
                .hasMessageThat()
                .contains("its @Reads method left out");
    }
}
