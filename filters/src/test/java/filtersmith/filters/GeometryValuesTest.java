package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.noise;
import static filtersmith.filters.SampleGrid.upload;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Affine;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.TiledFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the filters that move a picture give, and what they refuse. */
final class GeometryValuesTest extends OnDevice {
    private static final double HOLE = -9999;

    @Override
    protected Device open() {
        return Device.cpu(1);
    }

    private Image grid(PixelType type, Layout layout, int width, double... samples) {
        return upload(samples, type, layout, width, device);
    }

    private static void assertImage(Image image, int width, double... expected) {
        assertThat(image.width()).isEqualTo(width);
        assertThat(download(image)).isEqualTo(expected);
    }

    private static void assertRefused(Executable use, String words) {
        assertThat(assertThrows(IllegalArgumentException.class, use))
                .hasMessageThat()
                .contains(words);
    }

    @ParameterizedTest
    @EnumSource
    void exactMoves(PixelType type) {
        Image in = grid(type, C1, 3, 1, 2, 3, 4, 5, 6);
        assertImage(CropFilter.of(1, 1, new Size(2, 1)).run(in), 2, 5, 6);
        assertImage(PadFilter.of(1, 0, 0, 1).run(in), 4, 0, 1, 2, 3, 0, 4, 5, 6, 0, 0, 0, 0);
        assertImage(FlipFilter.leftRight().run(in), 3, 3, 2, 1, 6, 5, 4);
        assertImage(FlipFilter.topBottom().run(in), 3, 4, 5, 6, 1, 2, 3);
        assertImage(TransposeFilter.of().run(in), 2, 1, 4, 2, 5, 3, 6);
        assertImage(RotateFilter.of(90).run(in), 2, 3, 6, 2, 5, 1, 4);
        assertImage(RotateFilter.of(-90).run(in), 2, 4, 1, 5, 2, 6, 3);
        assertImage(RotateFilter.of(540).run(in), 3, 6, 5, 4, 3, 2, 1);
        assertImage(RotateFilter.of(-720).run(in), 3, 1, 2, 3, 4, 5, 6);
        assertImage(PasteFilter.at(-1, 1).run(List.of(in, in)), 3, 1, 2, 3, 2, 3, 6);
    }

    @Test
    void aTurnNearAQuarterIsNearIt() {
        Image in = grid(U8, C1, 6, noise(6 * 3, U8));
        for (int quarter = 0; quarter < 360; quarter += 90) {
            assertThat(download(RotateFilter.of(quarter + 1e-7).run(in)))
                    .isEqualTo(download(RotateFilter.of(quarter).run(in)));
        }
    }

    @Test
    void aTurnKnowsItsSizeBeforeItRuns() {
        Size in = new Size(40, 21);
        // At 30 degrees the corners span 45.1x38.2, and each side grows by an even number.
        Map<RotateFilter, Size> sizes = Map.of(
                RotateFilter.of(180), in,
                RotateFilter.of(-90), new Size(21, 40),
                RotateFilter.of(30), new Size(46, 39),
                RotateFilter.of(120), new Size(39, 46),
                RotateFilter.of(30).keepingSize(), in);
        sizes.forEach((turn, size) -> {
            assertWithMessage("%s", turn).that(turn.size(in)).isEqualTo(size);
            assertThat(turn.run(grid(U8, C1, 40, new double[40 * 21])).size()).isEqualTo(size);
        });
    }

    @Test
    void eachFiltersMapLeadsToThePixelThatItShows() {
        Image in = grid(U16, C1, 9, IntStream.range(1, 64).asDoubleStream().toArray());
        for (ImageFilter filter : List.of(
                CropFilter.of(2, 1, new Size(4, 3)).then(RotateFilter.of(90)),
                PadFilter.of(2, 1, 0, 0).then(RotateFilter.of(270)).then(FlipFilter.topBottom()),
                TransposeFilter.of().then(FlipFilter.leftRight()),
                RotateFilter.of(33, WarpMethod.NEAREST))) {
            Image out = filter.run(in);
            Affine map = filter.toInput(List.of(in)).orElseThrow();
            double[] expected = new double[out.width() * out.height()];
            Arrays.setAll(expected, i -> {
                int row = i / out.width();
                double x = Math.floor(map.x(i % out.width() + 0.5, row + 0.5));
                double y = Math.floor(map.y(i % out.width() + 0.5, row + 0.5));
                return x < 0 || y < 0 || x >= 9 || y >= 7 ? 0 : 1 + x + 9 * y;
            });
            assertWithMessage("%s", filter).that(download(out)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWholeShiftLetsNoNeighbourIn(WarpMethod method) {
        double[] samples = {1, Double.NaN, 3, Double.POSITIVE_INFINITY};
        for (PixelType type : List.of(F32, F64)) {
            Image in = grid(type, C1, 2, samples);
            assertImage(AffineWarpFilter.of(Transform.IDENTITY, method).run(in), 2, samples);
            assertImage(
                    PerspectiveWarpFilter.of(Transform.translation(-1, 0), method)
                            .run(in),
                    2,
                    Double.NaN,
                    0,
                    samples[3],
                    0);
        }
    }

    /** Out there, a float holds a place only to an eighth of a pixel. */
    @Test
    void farFromTheOriginWarpsKeepTheirFractions() {
        int width = 1_500_000;
        double scale = 1.0000003;
        Image in = grid(
                F32,
                C1,
                width,
                IntStream.range(0, width).mapToDouble(x -> x % 2).toArray());
        Transform transform = Transform.affine(1 / scale, 0, 0, 0, 1, 0);
        for (ImageFilter warp : List.of(AffineWarpFilter.of(transform), PerspectiveWarpFilter.of(transform))) {
            double[] last = download(warp.run(in).roi(width - 100, 0, 90, 1));
            for (int i = 0; i < last.length; i++) {
                assertThat(last[i]).isWithin(2e-4).of(1 - Math.abs((width - 100 + i) * scale % 2 - 1));
            }
        }
    }

    @Test
    void warpsTileWithinTheirFootprints() {
        Image in = grid(U8, C1, 900, noise(900 * 700, U8));
        for (ImageFilter filter : List.of(
                PadFilter.of(40).then(FlipFilter.leftRight()),
                RotateFilter.of(200, WarpMethod.CUBIC),
                PerspectiveWarpFilter.of(Transform.of(1, 0.1, 0, 0, 1, 0, 1e-4, 2e-4, 1), WarpMethod.CUBIC))) {
            TiledFilter tiled = TiledFilter.of(filter, List.of(device)).withBudget(500_000);
            assertWithMessage("%s", filter).that(download(tiled.run(in))).isEqualTo(download(filter.run(in)));
        }
        ImageFilter paste = PasteFilter.at(-300, 333);
        assertThat(download(TiledFilter.of(paste, List.of(device))
                        .withBudget(500_000)
                        .run(List.of(in, in))))
                .isEqualTo(download(paste.run(List.of(in, in))));
    }

    @Test
    void overIsPorterAndDuffs() {
        Image top = grid(U8, AC4, 3, 200, 0, 0, 255, 200, 0, 0, 51, 200, 0, 0, 0);
        Image opaque = grid(U8, C3, 3, 0, 100, 0, 0, 100, 0, 0, 100, 0);
        assertImage(OverlayFilter.at(0, 0).run(List.of(opaque, top)), 3, 200, 0, 0, 40, 80, 0, 0, 100, 0);
        assertImage(OverlayFilter.at(2, 0, 0.5).run(List.of(opaque, top)), 3, 0, 100, 0, 0, 100, 0, 100, 50, 0);
        Image faint = grid(U8, AC4, 3, 0, 100, 0, 0, 0, 100, 0, 51, 0, 100, 0, 7);
        assertImage(OverlayFilter.at(0, 0).run(List.of(faint, top)), 3, 200, 0, 0, 255, 111, 44, 0, 92, 0, 100, 0, 7);
    }

    @ParameterizedTest
    @EnumSource
    void aTurnedMapHasOnlyDataOrNoData(WarpMethod method) {
        for (double hole : new double[] {HOLE, Double.NaN, -Float.MAX_VALUE}) {
            double[] flat = new double[20 * 20];
            Arrays.setAll(flat, i -> i / 20 >= 8 && i / 20 < 12 && i % 20 >= 8 && i % 20 < 12 ? hole : 100);
            Image out = MissingPixelsFilter.of(RotateFilter.of(30, method).then(PadFilter.of(1)))
                    .withNoData(hole)
                    .run(grid(F32, C1, 20, flat));
            double[] samples = download(out);
            assertThat(Arrays.stream(samples).distinct().toArray())
                    .usingExactEquality()
                    .containsExactly(hole, 100.0);
            assertThat((double) Arrays.stream(samples)
                            .filter(sample -> sample == 100)
                            .count())
                    .isWithin(8)
                    .of(400 - 16);
            assertThat(samples[out.height() / 2 * out.width() + out.width() / 2])
                    .isEqualTo(hole);
        }
    }

    @Test
    void aResizeLeavesHolesAndTransparentColoursOut() {
        Image in = grid(F32, C1, 6, 1, 3, HOLE, HOLE, HOLE, HOLE, 5, HOLE, 8, HOLE, HOLE, HOLE);
        assertImage(
                MissingPixelsFilter.of(ResizeFilter.of(3, 1, ResizeMethod.AREA))
                        .withNoData(HOLE)
                        .run(in),
                3,
                3,
                8,
                HOLE);
        for (ResizeMethod method : ResizeMethod.values()) {
            Image holed = grid(S16, C1, 3, 50, HOLE, 50);
            assertImage(
                    MissingPixelsFilter.of(ResizeFilter.of(6, 1, method))
                            .withNoData(HOLE)
                            .run(holed),
                    6,
                    50,
                    50,
                    HOLE,
                    HOLE,
                    50,
                    50);
        }
        Image logo = grid(U8, AC4, 2, 200, 100, 50, 255, 0, 255, 0, 0);
        assertImage(
                MissingPixelsFilter.of(ResizeFilter.letterbox(1, 2, 114))
                        .withAlpha(AlphaWeights.FOURTH_CHANNEL)
                        .run(logo),
                1,
                200,
                100,
                50,
                128,
                114,
                114,
                114,
                255);
        Image map = grid(S16, C1, 2, 50, HOLE);
        assertImage(
                MissingPixelsFilter.of(ResizeFilter.letterbox(1, 2))
                        .withNoData(HOLE)
                        .run(map),
                1,
                50,
                HOLE);
        assertImage(
                MissingPixelsFilter.of(ResizeFilter.letterbox(1, 2, 7))
                        .withNoData(HOLE)
                        .run(map),
                1,
                50,
                7);
    }

    @Test
    void marksFollowAMoveIntoLaterSteps() {
        ImageFilter steps = FlipFilter.leftRight()
                .then(CropFilter.of(0, 0, new Size(3, 1)))
                .then(BoxFilter.of(Mask.rectangle(3, 1)));
        assertImage(
                MissingPixelsFilter.of(steps).withNoData(HOLE).run(grid(S16, C1, 4, 1, 30, 10, HOLE)), 3, HOLE, 20, 23);
    }

    @Test
    void transparentColoursAndTheOutsideTintNothing() {
        Image in = grid(U8, AC4, 2, 200, 100, 50, 255, 0, 255, 0, 0);
        MissingPixelsFilter shift = MissingPixelsFilter.of(AffineWarpFilter.of(Transform.translation(0.5, 0)));
        assertImage(shift.withAlpha(AlphaWeights.FOURTH_CHANNEL).run(in), 2, 200, 100, 50, 128, 200, 100, 50, 128);
        List<Image> planes = List.of(grid(U8, C1, 2, 200, 9), grid(U8, C1, 2, 255, 0));
        assertImage(shift.withAlpha(AlphaWeights.PLANE).run(planes), 2, 200, 200);
        assertImage(shift.withAlpha(AlphaWeights.PLANE).alphaOfResult(planes), 2, 128, 128);
        ImageFilter red = PadFilter.of(1, 0, 0, 0).withBorder(Border.constant(9, 0, 0));
        assertImage(
                MissingPixelsFilter.of(red)
                        .withAlpha(AlphaWeights.FOURTH_CHANNEL)
                        .run(in),
                3,
                9,
                0,
                0,
                255,
                200,
                100,
                50,
                255,
                0,
                255,
                0,
                0);
    }

    @Test
    void eachInputHasItsOwnNoData() {
        List<Image> pair = List.of(grid(S16, C1, 3, -1, 7, 7), grid(S16, C1, 3, 2, -1, 0));
        assertImage(
                MissingPixelsFilter.of(AddFilter.of())
                        .withNoData(0, -1)
                        .withNoData(1, 0)
                        .run(pair),
                3,
                -1,
                6,
                -1);
        assertImage(MissingPixelsFilter.of(PasteFilter.at(0, 0)).withNoData(-1).run(pair), 3, 2, 7, 0);
        List<Image> remap = List.of(pair.get(0), grid(F32, C1, 3, 0.75, 0, Double.NaN), grid(F32, C1, 3, 0, 0, 0));
        assertImage(MissingPixelsFilter.of(RemapFilter.of()).withNoData(0, -1).run(remap), 3, 7, -1, -1);
    }

    @Test
    void pointsFixAMapEvenFarFromTheOrigin() {
        Random random = new Random(3);
        for (int count = 4; count < 9; count++) {
            Transform truth =
                    Transform.translation(-5e5, -4e6).then(Transform.of(1.2, 0.3, 5, -0.2, 0.8, 9, 1e-4, 2e-4, 1));
            double[] from = IntStream.range(0, 2 * count)
                    .mapToDouble(i -> (i % 2 == 0 ? 5e5 : 4e6) + random.nextInt(900))
                    .toArray();
            double[] to = IntStream.range(0, 2 * count)
                    .mapToDouble(i -> i % 2 == 0 ? truth.x(from[i], from[i + 1]) : truth.y(from[i - 1], from[i]))
                    .toArray();
            Transform found = Transform.perspectiveOfPoints(from, to);
            assertThat(found.x(500_123, 4_000_456)).isWithin(1e-5).of(truth.x(500_123, 4_000_456));
            assertThat(found.inverse().y(to[0], to[1])).isWithin(1e-5).of(from[1]);
        }
        assertThat(Transform.affineOfPoints(new double[] {0, 0, 10, 0, 0, 10}, new double[] {1, 2, 21, 2, 11, 32})
                        .matrix())
                .usingTolerance(1e-12)
                .containsExactly(new double[] {2, 1, 1, 0, 3, 2, 0, 0, 1})
                .inOrder();
    }

    @Test
    void whatCannotBeDoneIsRefused() {
        double[] square = {0, 0, 9, 0, 9, 9, 0, 9};
        double[] threeInLine = {0, 0, 0.1, 0.1, 0.3, 0.3, 0, 9};
        Image in = grid(U8, C1, 2, 1, 2);
        assertRefused(() -> Transform.affine(0.1, 0.2, 0, 0.3, 0.6, 0), "singular");
        assertRefused(() -> Transform.of(1, 2, 3, 4, 5, 6, 7, 8, 9), "singular");
        assertRefused(() -> Transform.of(1, 0, Double.NaN, 0, 1, 0), "finite");
        assertRefused(() -> Transform.of(1, 0, 0, 1), "6 numbers");
        assertRefused(() -> Transform.perspectiveOfPoints(threeInLine, square), "collinear");
        assertRefused(() -> Transform.perspectiveOfPoints(square, threeInLine), "collinear");
        assertRefused(
                () -> Transform.affineOfPoints(Arrays.copyOf(threeInLine, 6), Arrays.copyOf(square, 6)), "collinear");
        assertRefused(
                () -> Transform.affineOfPoints(Arrays.copyOf(square, 6), Arrays.copyOf(threeInLine, 6)), "collinear");
        double[] round = {0, 0, 9, 0, 9, 9, 0, 9};
        for (double[] byRows : List.of(new double[] {0, 0, 9, 0, 0, 9, 9, 9}, new double[] {0, 0, 9, 1, 2, 7, 8, 9})) {
            assertRefused(() -> Transform.perspectiveOfPoints(byRows, round), "same order");
            assertRefused(() -> Transform.perspectiveOfPoints(round, byRows), "same order");
        }
        assertRefused(() -> Transform.affineOfPoints(new double[6], new double[6]), "repeated");
        assertRefused(() -> Transform.affineOfPoints(square, new double[6]), "8 and 6 numbers");
        assertRefused(() -> AffineWarpFilter.of(Transform.of(1, 0, 0, 0, 1, 0, 0.1, 0, 1)), "PerspectiveWarpFilter");
        assertRefused(() -> AffineWarpFilter.of(Transform.IDENTITY, new Size(0, 4)), "at least 1x1");
        assertRefused(
                () -> AffineWarpFilter.of(Transform.translation(0x1p32, 0)).run(in), "billion");
        assertRefused(() -> RotateFilter.of(Double.NaN), "'degrees'");
        assertRefused(() -> CropFilter.of(1, 0, new Size(2, 1)).run(in), "beyond the picture");
        assertRefused(() -> CropFilter.of(Integer.MAX_VALUE, 0, new Size(2, 1)).run(in), "beyond the picture");
        assertRefused(() -> CropFilter.of(-1, 0, new Size(2, 1)), "'x'");
        assertRefused(() -> PadFilter.of(Integer.MAX_VALUE).run(in), "at most");
        assertRefused(() -> OverlayFilter.at(0, 0, Double.NaN), "'opacity'");
    }

    @Test
    void theyComeBackEqual() throws IOException, ClassNotFoundException {
        for (ImageFilter filter : List.of(
                RotateFilter.of(3).keepingSize(), AffineWarpFilter.of(Transform.scaling(2, 3)), PadFilter.of(1))) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(filter);
            }
            Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            assertThat(copy).isEqualTo(filter);
            assertThat(copy).isNotEqualTo(filter.withBorder(Border.constant(0)));
        }
    }
}
