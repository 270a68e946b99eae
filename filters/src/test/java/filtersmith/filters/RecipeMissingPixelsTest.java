package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.upload;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.StructureTensorFilter.Part;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What is missing must not reach the other pixels, through any term of the built-in graphs. */
final class RecipeMissingPixelsTest extends OnDevice {
    private static final int SIDE = 12;

    @Override
    protected Device open() {
        return Device.reference();
    }

    static List<ImageFilter> smoothing() {
        JointGuidedFilter joint = JointGuidedFilter.of(2, 400);
        return List.of(
                GuidedFilter.of(2, 400),
                Graph.of((Image in) -> joint.apply(in, in)),
                DiffusionFilter.of(4, 300),
                RichardsonLucyFilter.gaussian(0.6, 2),
                Graph.of((Image in) -> Pyramid.laplacian(in, 2).collapse()));
    }

    static List<ImageFilter> all() {
        return Stream.concat(
                        smoothing().stream(),
                        Stream.of(DifferenceOfGaussiansFilter.of(0.5, 1), StructureTensorFilter.of(1, Part.LARGER)))
                .toList();
    }

    private static boolean isHole(int pixel) {
        return pixel % SIDE >= 4 && pixel % SIDE < 7 && pixel / SIDE < 5;
    }

    private Image picture(PixelType type, Layout layout, IntBinaryOperator ofPixelAndChannel) {
        int channels = layout.channels();
        double[] samples = IntStream.range(0, SIDE * SIDE * channels)
                .mapToDouble(i -> ofPixelAndChannel.applyAsInt(i / channels, i % channels))
                .toArray();
        return upload(samples, type, layout, SIDE, device);
    }

    private static int alpha(int pixel) {
        return isHole(pixel) ? 0 : 100 + pixel;
    }

    private static double[] outsideHole(Image image, int channel) {
        double[] all = download(image);
        return IntStream.range(0, SIDE * SIDE)
                .filter(pixel -> !isHole(pixel))
                .mapToDouble(pixel -> all[pixel * image.layout().channels() + channel])
                .toArray();
    }

    private static void assertFlat(double[] samples, double level) {
        assertThat(samples)
                .usingTolerance(0.01)
                .containsExactly(Arrays.stream(samples).map(unused -> level).toArray())
                .inOrder();
    }

    @ParameterizedTest
    @MethodSource("smoothing")
    void aFlatImageStaysFlatAroundNoData(ImageFilter filter) {
        Image in = picture(S16, C1, (pixel, channel) -> isHole(pixel) ? -9999 : 70);
        Image out = MissingPixelsFilter.of(filter).withNoData(-9999).run(in);
        assertFlat(outsideHole(out, 0), 70);
        assertThat(Arrays.stream(download(out))
                        .filter(sample -> sample == -9999)
                        .count())
                .isEqualTo(15);
    }

    @ParameterizedTest
    @MethodSource("smoothing")
    void aFlatColourStaysFlatUnderAnyAlpha(ImageFilter filter) {
        for (Layout layout : List.of(AC4, C4)) {
            Image in = picture(U8, layout, (pixel, channel) -> channel == 3 ? alpha(pixel) : isHole(pixel) ? 250 : 70);
            Image out = MissingPixelsFilter.of(filter)
                    .withAlpha(AlphaWeights.FOURTH_CHANNEL)
                    .run(in);
            assertFlat(outsideHole(out, 1), 70);
            assertThat(download(ExtractAlphaFilter.of().run(out)))
                    .isEqualTo(download(ExtractAlphaFilter.of().run(filter.run(in))));
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void hiddenColoursChangeNothing(ImageFilter filter) {
        Image plane = picture(U8, C1, (pixel, channel) -> alpha(pixel));
        for (AlphaWeights place : EnumSet.range(AlphaWeights.FOURTH_CHANNEL, AlphaWeights.FILTERED_PLANE)) {
            IntFunction<double[]> withHidden = hidden -> {
                Image in = picture(
                        U8,
                        place.isPlane() ? C1 : AC4,
                        (pixel, channel) -> channel == 3 ? alpha(pixel) : isHole(pixel) ? hidden : pixel * 37 % 101);
                return outsideHole(
                        MissingPixelsFilter.of(filter)
                                .withAlpha(place)
                                .run(place.isPlane() ? List.of(in, plane) : List.of(in)),
                        0);
            };
            assertWithMessage("%s", place).that(withHidden.apply(255)).isEqualTo(withHidden.apply(0));
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void theValueOfNoDataChangesNothing(ImageFilter filter) {
        IntFunction<double[]> withValue = value -> outsideHole(
                MissingPixelsFilter.of(filter)
                        .withNoData(value)
                        .withResultNoData(-5000)
                        .run(picture(S16, C1, (pixel, channel) -> isHole(pixel) ? value : pixel * 37 % 101)),
                0);
        assertThat(withValue.apply(30_000)).isEqualTo(withValue.apply(-9999));
    }

    @ParameterizedTest
    @EnumSource(names = {"C1", "C3"})
    void holesInTheImageAreLeftOutOfItsGuideToo(Layout layout) {
        Image in = picture(S16, C1, (pixel, channel) -> isHole(pixel) ? -9999 : 70);
        Image guide = picture(U8, layout, (pixel, channel) -> pixel * (37 + channel) % 101);
        assertFlat(
                outsideHole(
                        MissingPixelsFilter.of(JointGuidedFilter.of(2, 1))
                                .withNoData(-9999)
                                .run(List.of(in, guide)),
                        0),
                70);
    }

    @Test
    void nothingDiffusesIntoAnEmptyBorder() {
        ImageFilter filter = MissingPixelsFilter.of(DiffusionFilter.of(3, 500))
                .withNoData(255)
                .withBorder(Border.EMPTY);
        assertFlat(download(filter.run(picture(U8, C1, (pixel, channel) -> 70))), 70);
    }
}
