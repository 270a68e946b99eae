package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.upload;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.TiledFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The thresholds and contrast filters, where OpenCV has no counterpart to compare with. */
final class ToneValuesTest extends OnDevice {
    @Override
    protected Device open() {
        return Device.cpu();
    }

    private double[] filtered(ImageFilter filter, PixelType type, double... samples) {
        return download(filter.run(upload(samples, type, C1, samples.length, device)));
    }

    private long sumOfWhiteIndexes(ImageFilter filter, PixelType type, double white) {
        double[] result = download(filter.run(RecordedScene.image(3, type, device)));
        return IntStream.range(0, result.length).filter(i -> result[i] == white).sum();
    }

    @ParameterizedTest
    @EnumSource
    void adaptiveThresholdsAreScikitImages(PixelType type) {
        ImageFilter sauvola = SauvolaThresholdFilter.of(Mask.square(9), 0.2, 255);
        assertThat(sumOfWhiteIndexes(sauvola.withBorder(Border.MIRROR), type, 255))
                .isEqualTo(273_623);
        if (!type.isInteger()) {
            ImageFilter mean = MeanThresholdFilter.of(Mask.square(7), 2.5);
            assertThat(sumOfWhiteIndexes(mean.withBorder(Border.REFLECT), type, 1))
                    .isEqualTo(271_229);
            ImageFilter gaussian = GaussianThresholdFilter.ofSize(9, 1, 2.5);
            assertThat(sumOfWhiteIndexes(gaussian.withBorder(Border.REFLECT), type, 1))
                    .isEqualTo(295_313);
        }
    }

    @ParameterizedTest
    @EnumSource
    void resultsReachWhite(PixelType type) {
        double white = type.opaque();
        assertThat(filtered(OtsuThresholdFilter.of(), type, 10, 90, 10, 100))
                .isEqualTo(new double[] {0, white, 0, white});
        assertThat(filtered(AutoContrastFilter.of(), type, 10, 20, 50))
                .isEqualTo(new double[] {0, type.stored(white / 4), white});
        assertThat(filtered(AutoContrastFilter.of(25, 75).withWhite(100), type, 0, 10, 20, 50, 200))
                .isEqualTo(new double[] {0, 0, 25, 100, 100});
        assertThat(filtered(EqualizeFilter.of().withWhite(200), type, 5, 6, 7, 7, 99))
                .isEqualTo(new double[] {0, 50, 150, 150, 200});
        assertThat(filtered(ClaheFilter.of(0, 1, 1).withWhite(200), type, 5, 6, 7, 99))
                .isEqualTo(new double[] {50, 100, 150, 200});
    }

    @ParameterizedTest
    @EnumSource
    void aFlatImageStays(PixelType type) {
        for (ImageFilter filter : List.of(AutoContrastFilter.of(), AutoContrastFilter.of(1, 99), EqualizeFilter.of())) {
            assertThat(filtered(filter, type, 7, 7)).isEqualTo(new double[] {7, 7});
        }
    }

    @Test
    void nanStaysAndInfinitiesDoNotCount() {
        double[] samples = {NaN, NEGATIVE_INFINITY, -4, 0, 4, POSITIVE_INFINITY};
        for (ImageFilter filter :
                List.of(AutoContrastFilter.of(), AutoContrastFilter.of(25, 75), EqualizeFilter.of())) {
            assertThat(filtered(filter, F32, samples)).isEqualTo(new double[] {NaN, 0, 0, 0.5, 1, 1});
        }
        assertThat(filtered(OtsuThresholdFilter.of(), F64, NaN, 1, 9, POSITIVE_INFINITY))
                .isEqualTo(new double[] {0, 0, 1, 1});
        assertThat(filtered(ClaheFilter.of(0, 1, 1), F32, 3, NaN, 8)).isEqualTo(new double[] {0.5, NaN, 1});
    }

    @Test
    void claheTakesItsLevelsFromWhite() {
        ImageFilter clahe = ClaheFilter.of(2, 3, 2).withWhite(255);
        assertThat(download(clahe.run(RecordedScene.image(3, U16, device))))
                .isEqualTo(download(clahe.run(RecordedScene.image(3, U8, device))));
    }

    private static List<ImageFilter> graphs() {
        return List.of(
                OtsuThresholdFilter.of(),
                AutoContrastFilter.of(5, 90),
                EqualizeFilter.of().withWhite(100),
                ClaheFilter.of(3, 3, 2));
    }

    @ParameterizedTest
    @EnumSource(names = {"U8", "F32"})
    void aRegionIsThePictureAndEachChannelIsAlone(PixelType type) {
        Image region = upload(SampleGrid.noise(20 * 16 * 4, type), type, AC4, 20, device)
                .roi(3, 2, 13, 11);
        Image green = ExtractChannelFilter.of(1).run(region);
        for (ImageFilter filter : graphs()) {
            Image result = filter.run(region);
            assertWithMessage("%s", filter)
                    .that(download(ExtractChannelFilter.of(1).run(result)))
                    .isEqualTo(download(filter.run(green)));
            assertWithMessage("the alpha of %s", filter)
                    .that(download(ExtractAlphaFilter.of().run(result)))
                    .isEqualTo(download(ExtractAlphaFilter.of().run(region)));
        }
    }

    private void checkRoundTrip(ImageFilter filter) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageFilter copy = assertDoesNotThrow(() -> {
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(filter);
            }
            return (ImageFilter) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        });
        assertThat(copy).isEqualTo(filter);
        assertThat(filtered(copy, U8, 1, 90, 7, 30)).isEqualTo(filtered(filter, U8, 1, 90, 7, 30));
    }

    @Test
    void theyAreValues() {
        graphs().forEach(this::checkRoundTrip);
        checkRoundTrip(HarrisFilter.of().withBorder(Border.MIRROR));
        assertThat(ClaheFilter.of()).isNotEqualTo(ClaheFilter.of(3));
        assertThat(ClaheFilter.of()).isNotEqualTo(ClaheFilter.of().withWhite(4095));
        assertThat(ClaheFilter.of()).isNotEqualTo(ClaheFilter.of().withBorder(Border.WRAP));
    }

    @ParameterizedTest
    @EnumSource(names = {"U8", "F32"})
    void tilesGiveTheWholeImagesResult(PixelType type) {
        Image scene = upload(SampleGrid.noise(600 * 400, type), type, C1, 600, device);
        for (ImageFilter filter : graphs()) {
            Image tiled = Image.allocate(type, C1, 600, 400, device);
            TiledFilter.of(filter, List.of(device))
                    .withBudget(type.bytes() * 330_000L)
                    .run(List.of(scene), tiled);
            assertArrayEquals(download(filter.run(scene)), download(tiled), filter.toString());
        }
    }
}
