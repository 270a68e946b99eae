package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.RecordedScene.HEIGHT;
import static filtersmith.filters.RecordedScene.WIDTH;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.upload;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.io.Resources;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.filters.StructureTensorFilter.Part;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the built-in graphs against other libraries and against their definitions. */
final class RecipeValuesTest extends OnDevice {
    private static final int RECORDED_STRIDE = 19;
    private static final float[] SPREAD = {1, 2, 0, 3, 9, 1, 0, 4, 2, 1, 0, 0, 0, 1, 0};

    @Override
    protected Device open() {
        return Device.reference();
    }

    private Image scene(int seed, PixelType type) {
        return RecordedScene.image(seed, type, device);
    }

    private Image colours(PixelType type) {
        return MergeChannelsFilter.of().run(List.of(scene(2, type), scene(3, type), scene(4, type)));
    }

    private static void assertRecorded(String name, Image actual, double shareOfLargest) throws IOException {
        double[] recorded =
                Resources.readLines(Resources.getResource(RecipeValuesTest.class, "recipes.txt"), UTF_8).stream()
                        .filter(line -> line.startsWith(name + " "))
                        .flatMap(line -> Stream.of(line.split(" ", -1)).skip(1))
                        .mapToDouble(Double::parseDouble)
                        .toArray();
        double[] all = download(actual);
        double[] ours = IntStream.iterate(0, i -> i < all.length, i -> i + RECORDED_STRIDE)
                .mapToDouble(i -> all[i])
                .toArray();
        double largest = Arrays.stream(recorded).map(Math::abs).max().orElseThrow();
        assertWithMessage(name)
                .that(ours)
                .usingTolerance(shareOfLargest * largest)
                .containsExactly(recorded)
                .inOrder();
    }

    private static void assertNear(Image actual, double[] expected, double tolerance) {
        assertThat(download(actual))
                .usingTolerance(tolerance)
                .containsExactly(expected)
                .inOrder();
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void theyAgreeWithScikitImageAndOpenCv(PixelType type) throws IOException {
        Image in = scene(1, type);
        JointGuidedFilter joint = JointGuidedFilter.of(3, 400).withBorder(Border.REFLECT);
        assertRecorded("difference", DifferenceOfGaussiansFilter.of(1, 2).run(in), 2e-6);
        assertRecorded(
                "guided", GuidedFilter.of(3, 400).withBorder(Border.REFLECT).run(in), 1e-4);
        assertRecorded("joint", joint.apply(in, scene(2, U8)), 1e-4);
        assertRecorded("colours", joint.apply(in, colours(U8)), 1e-4);
        for (Part part : EnumSet.range(Part.XX, Part.COHERENCE)) {
            assertRecorded(
                    part.name().toLowerCase(Locale.ROOT),
                    StructureTensorFilter.of(1.5, part).run(in),
                    5e-3);
        }
        Border black = Border.constant(0);
        assertRecorded(
                "deconvolved",
                RichardsonLucyFilter.of(Mask.rectangle(3, 5), SPREAD, 7)
                        .withBorder(black)
                        .run(in),
                2e-6);
        assertRecorded(
                "sharpened",
                RichardsonLucyFilter.gaussian(1, 7).withBorder(black).run(in),
                2e-6);
        assertRecorded("down", PyramidDownFilter.of().withBorder(Border.MIRROR).run(in), 1e-7);
        Image up =
                PyramidUpFilter.to(new Size(73, 57)).withBorder(Border.MIRROR).run(in);
        assertRecorded("up", CropFilter.of(0, 0, new Size(72, 56)).run(up), 1e-7);
    }

    @ParameterizedTest
    @EnumSource
    void diffusionFollowsItsFormula(Conductance conductance) {
        double[] expected = RecordedScene.samples(1);
        for (int round = 0; round < 6; round++) {
            double[] last = expected;
            expected = IntStream.range(0, last.length)
                    .mapToDouble(i -> last[i]
                            + 0.25
                                    * IntStream.of(
                                                    i % WIDTH == 0 ? i : i - 1,
                                                    i % WIDTH == WIDTH - 1 ? i : i + 1,
                                                    i - WIDTH,
                                                    i + WIDTH)
                                            .filter(other -> other >= 0 && other < last.length)
                                            .mapToDouble(other -> last[other] - last[i])
                                            .map(d -> d
                                                    * switch (conductance) {
                                                        case EXPONENTIAL -> Math.exp(-d * d / 900);
                                                        case RATIONAL -> 1 / (1 + d * d / 900);
                                                        case TUKEY ->
                                                            Math.abs(d) < 30 ? Math.pow(1 - d * d / 900, 2) : 0;
                                                    })
                                            .sum())
                    .toArray();
        }
        DiffusionFilter filter = DiffusionFilter.of(6, 30, 0.25, conductance);
        assertNear(filter.run(scene(1, F64)), expected, 1e-11);
        assertNear(filter.run(scene(1, F32)), expected, 1e-3);
    }

    @Test
    void integersAreRoundedOnlyOnce() {
        ImageFilter secondLevel =
                Graph.of((Image in) -> Pyramid.gaussian(in, 3).levels().get(2));
        for (ImageFilter filter : List.of(
                GuidedFilter.of(2, 400), DiffusionFilter.of(5, 30), RichardsonLucyFilter.gaussian(1, 3), secondLevel)) {
            double[] exact = download(filter.run(scene(1, F64)));
            for (PixelType type : List.of(U8, U16, S16)) {
                assertNear(
                        filter.run(scene(1, type)),
                        Arrays.stream(exact)
                                .map(value -> Math.min(value, type.highest()))
                                .toArray(),
                        0.501);
            }
        }
    }

    @Test
    void aRampsTensorIsTheProductsOfItsSlopes() {
        double[] ramp = IntStream.range(0, 15 * 15)
                .mapToDouble(i -> 100 + 3 * (i % 15) - 2 * (i / 15))
                .toArray();
        try (StructureTensor tensor = StructureTensor.of(upload(ramp, U8, C1, 15, device), 1)) {
            // Sobel's weights give eight times the slope.
            assertThat(tensor.xx().type()).isEqualTo(F32);
            assertThat(download(tensor.xx())[7 * 15 + 7]).isWithin(1e-3).of(24 * 24);
            assertThat(download(tensor.xy())[7 * 15 + 7]).isWithin(1e-3).of(24 * -16);
            assertThat(download(tensor.yy())[7 * 15 + 7]).isWithin(1e-3).of(16 * 16);
        }
    }

    @Test
    void aGuideFiltersIntoAnyDestination() {
        // A flat guide leaves a box mean of a box mean.
        double[] spike = {0, 0, 0, 90, 0, 0, 0};
        JointGuidedFilter filter = JointGuidedFilter.of(1, 1);
        for (int which = 0; which < 3; which++) {
            Image in = upload(spike, U8, C1, 7, device);
            Image guide = upload(new double[7], U8, C1, 7, device);
            Image destination =
                    List.of(upload(spike, U8, C1, 7, device), in, guide).get(which);
            assertThat(filter.apply(in, guide, destination)).isSameInstanceAs(destination);
            assertThat(download(destination)).isEqualTo(new double[] {0, 10, 20, 30, 20, 10, 0});
        }
    }

    @Test
    void theGuidedFilterKeepsFaintDetailOnBrightSixteenBits() {
        GuidedFilter filter = GuidedFilter.of(2, 400);
        Image bright = filter.run(ConvertTo16uFilter.of(1, 65_000).run(scene(1, U8)));
        assertNear(ConvertTo32fFilter.of(1, -65_000).run(bright), download(filter.run(scene(1, F64))), 0.501);
    }

    @Test
    void aGuideLeadsEachChannel() {
        JointGuidedFilter joint = JointGuidedFilter.of(2, 100);
        Image gray = scene(1, F32);
        ImageFilter green = ExtractChannelFilter.of(1);
        assertNear(green.run(joint.apply(colours(F32), gray)), download(joint.apply(scene(3, F32), gray)), 0);
        assertNear(
                joint.apply(colours(F32), colours(F32)),
                download(GuidedFilter.of(2, 100).run(colours(F32))),
                1e-3);
    }

    @Test
    void theOrientationIsThatOfTheSlope() {
        double[] ramp = IntStream.range(0, 15 * 15)
                .mapToDouble(i -> 3 * (i % 15) - 2 * (i / 15))
                .toArray();
        Image angles = StructureTensorFilter.of(1, Part.ORIENTATION).run(upload(ramp, F32, C1, 15, device));
        assertThat(download(angles)[7 * 15 + 7]).isWithin(1e-6).of(Math.atan2(-2, 3));
    }

    @Test
    void aLaplacianPyramidCollapsesToItsImage() {
        try (Pyramid bands = Pyramid.laplacian(colours(U8), 8)) {
            assertThat(bands.levels().stream()
                            .map(level -> level.size().toString())
                            .toList())
                    .containsExactly("37x29", "19x15", "10x8", "5x4", "3x2", "2x1", "1x1", "1x1")
                    .inOrder();
            assertNear(bands.collapse(), download(colours(U8)), 1e-4);
        }
    }

    @Test
    void flatAndBlackImagesStayAsTheyAre() {
        for (double level : new double[] {0, 200}) {
            double[] flat = DoubleStream.generate(() -> level).limit(35).toArray();
            Image in = upload(flat, F32, C1, 7, device);
            for (ImageFilter filter : List.of(
                    GuidedFilter.of(2, 1e-300), DiffusionFilter.of(2, 1e-300), RichardsonLucyFilter.gaussian(1, 2))) {
                assertNear(filter.run(in), flat, 1e-3);
            }
            assertNear(StructureTensorFilter.of(1, Part.COHERENCE).run(in), new double[flat.length], 0);
        }
    }

    @Test
    void wrongArgumentsAreNamed() {
        Map<String, Executable> mistakes = Map.of(
                "'low' must be less than 'high'", () -> DifferenceOfGaussiansFilter.of(2, 1),
                "'radius' must be from 1", () -> GuidedFilter.of(0, 1),
                "'epsilon' must be", () -> GuidedFilter.of(1, 0),
                "convert it to gray",
                        () -> JointGuidedFilter.of(1, 1)
                                .apply(Image.allocate(U8, C4, WIDTH, HEIGHT, device), colours(U8)),
                "Take more rounds", () -> DiffusionFilter.of(1, 1, 0.3, Conductance.RATIONAL),
                "'rounds' must be", () -> RichardsonLucyFilter.gaussian(1, 0),
                "'spread' must be", () -> RichardsonLucyFilter.of(Mask.rectangle(2, 1), new float[] {2, -1}, 1),
                "one for each", () -> RichardsonLucyFilter.of(Mask.square(3), SPREAD, 1),
                "1 to 32 levels", () -> Pyramid.gaussian(scene(1, U8), 0),
                "twice its sides", () -> new Pyramid(List.of(scene(1, F32), scene(1, F32))).collapse());
        mistakes.forEach((text, mistake) -> assertThat(assertThrows(IllegalArgumentException.class, mistake))
                .hasMessageThat()
                .contains(text));
    }
}
