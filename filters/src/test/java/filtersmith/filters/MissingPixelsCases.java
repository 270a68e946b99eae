package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import org.junit.jupiter.api.Test;

/** Rows worked out by hand, which between them run each kernel of {@link MissingPixelsFilter}. */
abstract class MissingPixelsCases extends OnDevice {
    static final ImageFilter BOX = BoxFilter.of(Mask.rectangle(3, 1));

    final Image row(PixelType type, Layout layout, double... samples) {
        return SampleGrid.upload(samples, type, layout, samples.length / layout.channels(), device);
    }

    static void assertSamples(Image image, double... expected) {
        assertThat(SampleGrid.download(image)).isEqualTo(expected);
    }

    @Test
    void transparentRedDoesNotTintWhite() {
        double[] pixels = {255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0};
        ImageFilter box = MissingPixelsFilter.of(BOX).withAlpha(AlphaWeights.FOURTH_CHANNEL);
        assertSamples(
                box.run(row(U8, AC4, pixels)), 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 255, 0, 0, 0);
        assertSamples(
                box.run(row(U8, C4, pixels)), 255, 255, 255, 255, 255, 255, 255, 170, 255, 255, 255, 85, 255, 0, 0, 0);
    }

    @Test
    void aMeanLeavesNoDataOutAndOtherStepsSpreadIt() {
        for (double none : new double[] {-9999, Double.NaN, -Float.MAX_VALUE}) {
            Image terrain = row(F32, C1, 100, 100, none, 100, 100);
            assertSamples(MissingPixelsFilter.of(BOX).withNoData(none).apply(terrain), 100, 100, none, 100, 100);
            ImageFilter dilate = DilateFilter.of(Mask.rectangle(3, 1));
            assertSamples(MissingPixelsFilter.of(dilate).withNoData(none).apply(terrain), 100, none, none, none, 100);
        }
    }

    @Test
    void aBandThatIsMixedInSpoilsThePixel() {
        Image pixels = row(U8, C3, 0, 50, 80, 90, 90, 90, 0, 0, 0);
        assertSamples(MissingPixelsFilter.of(GrayFilter.ofRgb()).withNoData(0).run(pixels), 0, 90, 0);
    }
}
