package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.noise;
import static filtersmith.filters.SampleGrid.upload;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.TiledFilter;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The filters that move a picture give the reference back end's bits: whole, on a region, and in tiles. */
abstract class GeometryCases extends OnDevice {
    private static final Transform SKEW = Transform.affine(0.9, 0.31, -4.2, -0.27, 1.15, 6.6);
    private static final Transform KEYSTONE = Transform.of(1.1, 0.1, -3, 0.05, 0.9, 2, 0.002, -0.001, 1);

    /** Its horizon crosses the result. */
    private static final Transform HORIZON = Transform.of(1, 0, 0, 0, 1, 0, 0, 0.05, 1);

    private static final Size SIZE = new Size(131, 77);

    private record Case(ImageFilter filter, PixelType type, Layout layout, Function<Device, List<Image>> further) {
        Case(ImageFilter filter, PixelType type, Layout layout) {
            this(filter, type, layout, on -> List.of());
        }
    }

    private static List<Case> cases() {
        Function<Device, List<Image>> maps = on -> List.of(map(on, 1), map(on, 2));
        return List.of(
                new Case(CropFilter.of(3, 5, new Size(101, 1)), U8, C3),
                new Case(PadFilter.of(2, 0, 140, 3).withBorder(Border.REFLECT), U16, AC4),
                new Case(PadFilter.of(1), F64, C1),
                new Case(FlipFilter.leftRight(), U8, C1),
                new Case(FlipFilter.topBottom(), F32, C4),
                new Case(TransposeFilter.of(), F32, C1),
                new Case(RotateFilter.of(90), U8, C3),
                new Case(RotateFilter.of(10), U8, C3),
                new Case(RotateFilter.of(-100, WarpMethod.CUBIC), U8, AC4),
                new Case(AffineWarpFilter.of(SKEW, WarpMethod.NEAREST).withBorder(Border.WRAP), S16, C1),
                new Case(AffineWarpFilter.of(SKEW).withBorder(Border.MIRROR), F32, C3),
                new Case(AffineWarpFilter.of(SKEW, WarpMethod.CUBIC).withBorder(Border.REPLICATE), F64, C1),
                new Case(PerspectiveWarpFilter.of(KEYSTONE).withBorder(Border.constant(1, 2, 3)), U16, C3),
                new Case(PerspectiveWarpFilter.of(HORIZON, WarpMethod.CUBIC), F32, C1),
                new Case(RemapFilter.of(), U8, AC4, maps),
                new Case(RemapFilter.of(WarpMethod.NEAREST).withBorder(Border.REFLECT), F64, C1, maps),
                new Case(PasteFilter.at(-4, 60), U8, AC4, on -> List.of(image(U8, AC4, 40, 30, on))),
                new Case(OverlayFilter.at(100, -7, 0.8), U8, C3, on -> List.of(image(U8, AC4, 40, 30, on))),
                new Case(OverlayFilter.at(9, 9), U16, AC4, on -> List.of(image(U16, AC4, 40, 30, on))));
    }

    private static Image image(PixelType type, Layout layout, int width, int height, Device on) {
        double[] samples = noise(width * height * layout.channels(), type);
        if (!type.isInteger()) {
            samples[width + 7] = Double.NaN;
            samples[samples.length / 2] = Double.NEGATIVE_INFINITY;
        }
        return upload(samples, type, layout, width, on);
    }

    private static Image map(Device on, long seed) {
        double[] places = new Random(seed).doubles(53 * 19, -9, 140).toArray();
        System.arraycopy(new double[] {Double.NaN, Double.POSITIVE_INFINITY, -1e30, 3e9, 5}, 0, places, (int) seed, 5);
        return upload(places, F32, C1, 53, on);
    }

    private static List<Image> inputs(Case test, Device on) {
        Image parent = image(test.type, test.layout, SIZE.width() + 4, SIZE.height() + 2, on);
        return Stream.concat(Stream.of(parent.roi(3, 1, SIZE.width(), SIZE.height())), test.further.apply(on).stream())
                .toList();
    }

    @Test
    void everyFilterGivesTheReferencesBits() {
        onAllCores(cases(), (on, test) -> {
            try (Device reference = Device.reference()) {
                double[] expected = download(test.filter.run(inputs(test, reference)));
                assertThat(download(test.filter.run(inputs(test, on)))).isEqualTo(expected);
            }
        });
    }

    /** On a GPU, a thread takes several pixels of a large image. */
    @Test
    void largeImagesOfOddSizesDoToo() {
        List<Case> large = List.of(
                new Case(RotateFilter.of(270), U8, C3),
                new Case(FlipFilter.leftRight().then(ConvertTo32fFilter.of(2, 1)), U8, C1),
                new Case(RotateFilter.of(10).keepingSize(), U8, C4));
        onAllCores(large, (on, test) -> {
            try (Device reference = Device.reference()) {
                double[] expected = download(test.filter.run(image(test.type, test.layout, 1001, 803, reference)));
                assertThat(download(test.filter.run(image(test.type, test.layout, 1001, 803, on))))
                        .isEqualTo(expected);
            }
        });
    }

    @Test
    void tilesReadWithinTheirFootprints() {
        Image in = image(U8, C3, 700, 500, device);
        for (ImageFilter filter : List.of(
                CropFilter.of(30, 50, new Size(600, 400)),
                RotateFilter.of(90),
                RotateFilter.of(270),
                RotateFilter.of(10))) {
            TiledFilter tiled = TiledFilter.of(filter, List.of(device)).withBudget(700_000);
            assertWithMessage("%s", filter).that(download(tiled.run(in))).isEqualTo(download(filter.run(in)));
        }
    }
}
