package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.upload;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.primitives.Doubles;
import filtersmith.Device;
import filtersmith.ExactVariance;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Place;
import filtersmith.TiledGraph;
import filtersmith.Totals;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the built-in measurements against their definitions, and against recorded values. */
final class StatisticsValuesTest extends OnDevice {
    @Override
    protected Device open() {
        return Device.cpu();
    }

    private Image row(PixelType type, double... samples) {
        return upload(samples, type, C1, samples.length, device);
    }

    private static double[] channel(double[] samples, int channels, int channel) {
        return IntStream.range(0, samples.length / channels)
                .mapToDouble(i -> samples[i * channels + channel])
                .toArray();
    }

    @ParameterizedTest
    @EnumSource
    void eachChannelHasItsOwnStatistics(PixelType type) {
        for (Layout layout : Layout.values()) {
            double[] samples = SampleGrid.noise(13 * 7 * layout.channels(), type);
            Statistics all = Statistics.of(upload(samples, type, layout, 13, device));
            assertThat(all.channels()).isEqualTo(layout.filteredChannels());
            double[] means = download(all.meanToImage());
            double[] deviations = download(all.deviationToImage());
            for (int c = 0; c < all.channels(); c++) {
                double[] own = channel(samples, layout.channels(), c);
                DoubleSummaryStatistics expected = Arrays.stream(own).summaryStatistics();
                Statistics one = all.channel(c);
                assertThat(new double[] {(double) one.count(), one.sum(), one.min(), one.max(), one.mean(), means[c]})
                        .isEqualTo(new double[] {
                            91,
                            expected.getSum(),
                            expected.getMin(),
                            expected.getMax(),
                            expected.getAverage(),
                            one.mean()
                        });
                int first = Doubles.indexOf(own, expected.getMax());
                assertThat(one.maxPlace()).hasValue(new Place(first % 13, first / 13));
                assertThat(one.variance() / ExactVariance.of(own))
                        .isWithin(1e-14)
                        .of(1);
                assertThat(deviations[c]).isEqualTo(one.deviation());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "U16, 65534, 1",
        "S16, -32767, 1",
        "F32, 16e6, 1",
        "F32, 3e38, 3e31",
        "F32, -1e-30, 1e-37",
        "F64, 1e15, 1"
    })
    void theDeviationKeepsItsDigitsBesideALargeOffset(PixelType type, double offset, double step) {
        double[] samples = new Random(1)
                .ints(20_000, -1, 2)
                .mapToDouble(steps -> type.stored(offset + steps * step))
                .toArray();
        assertThat(Moments.of(upload(samples, type, C1, 200, device)).variance() / ExactVariance.of(samples))
                .isWithin(1e-12)
                .of(1);
        Arrays.fill(samples, type.stored(offset * 0.937));
        assertThat(Moments.of(upload(samples, type, C1, 200, device)).deviation())
                .isEqualTo(0);
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void nanIsSkipped(PixelType type) {
        Statistics some = Statistics.of(row(type, NaN, 5, 1, NaN, 1, 5));
        assertThat(new double[] {(double) some.count(), some.mean(), some.deviation(), some.min(), some.max()})
                .isEqualTo(new double[] {4, 3, 2, 1, 5});
        assertThat(some.minPlace()).hasValue(new Place(2, 0));

        Image nothing = row(type, NaN, NaN);
        Statistics none = Statistics.of(nothing);
        assertThat(new double[] {
                    (double) none.count(), none.sum(), none.mean(), none.deviation(), none.min(), none.max()
                })
                .isEqualTo(new double[] {0, 0, NaN, NaN, NaN, NaN});
        assertThat(none.maxPlace()).isEmpty();
        assertThat(Percentiles.of(nothing, 0, 50).toDoubles()).isEqualTo(new double[] {NaN, NaN});
        assertThat(Otsu.level(nothing).asDouble()).isNaN();
        assertThat(Histogram.of(nothing, 2).toLongs()).isEqualTo(new long[2]);
    }

    @ParameterizedTest
    @EnumSource
    void aMaskOfAnyTypeSelectsPixels(PixelType type) {
        Image image = row(type, 9, 2, 7, 4, 1);
        Image mask = row(type, 0, 1, 0, type.isInteger() ? 255 : 1e-30, 0);
        Statistics inside = Statistics.of(image, mask);
        assertThat(new double[] {(double) inside.count(), inside.mean(), inside.deviation(), inside.max()})
                .isEqualTo(new double[] {2, 3, 1, 4});
        assertThat(inside.minPlace()).hasValue(new Place(1, 0));
        assertThat(Moments.of(image, mask).sum()).isEqualTo(6);
        assertThat(Percentiles.of(Selection.of(image, mask), 25).asDouble(0)).isEqualTo(2.5);
    }

    @Test
    void laterStepsOfAGraphUseTheMoments() {
        Graph<Image, Image> variation = Graph.of((Image in) -> {
            Moments moments = Moments.of(in);
            return DivideFilter.of().run(List.of(moments.deviationToImage(), moments.meanToImage()));
        });
        assertThat(download(variation.apply(row(U8, 3, 5)))).isEqualTo(new double[] {0.25});
    }

    @ParameterizedTest
    @EnumSource(names = {"U8", "U16", "S16"})
    void integersHaveABinForEachValue(PixelType type) {
        long[] expected = new long[type.highest() - type.lowest() + 1];
        expected[0] = 2;
        expected[7 - type.lowest()] = 1;
        expected[expected.length - 1] = 1;
        assertThat(Histogram.of(row(type, type.lowest(), 7, type.highest(), type.lowest()))
                        .toLongs())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @EnumSource
    void histogramsAndPercentilesAreNumPys(PixelType type) {
        Image scene = RecordedScene.image(3, type, device);
        assertThat(Histogram.of(scene, 7).toLongs()).isEqualTo(new long[] {100, 279, 252, 117, 124, 145, 56});
        assertThat(Histogram.of(scene, 5, 30, 200).toLongs()).isEqualTo(new long[] {263, 272, 125, 115, 152});
        assertThat(Percentiles.of(scene, 1, 33.3, 99.9).toDoubles())
                .isEqualTo(new double[] {11, 67, 239.78400000000033});
    }

    @Test
    void aSampleOnAnEdgeBelongsToTheBinAbove() {
        double[] edges = IntStream.range(0, 49).mapToDouble(i -> i * (1.0 / 49)).toArray();
        long[] ones = LongStream.generate(() -> 1).limit(49).toArray();
        assertThat(Histogram.of(row(F64, edges), 49, 0, 1).toLongs()).isEqualTo(ones);
        double[] below = Arrays.stream(edges).map(Math::nextDown).toArray();
        below[0] = 1;
        assertThat(Histogram.of(row(F64, below), 49, 0, 1).toLongs()).isEqualTo(ones);
    }

    @Test
    void aHistogramSpansTheFiniteSamples() {
        Image wild = row(F64, NEGATIVE_INFINITY, -Double.MAX_VALUE, 0, NaN, Double.MAX_VALUE, POSITIVE_INFINITY);
        assertThat(Histogram.of(wild, 4).toLongs()).isEqualTo(new long[] {1, 0, 1, 1});
        assertThat(Histogram.of(row(F32, 2, 2), 3).toLongs()).isEqualTo(new long[] {0, 2, 0});
    }

    @ParameterizedTest
    @EnumSource
    void percentilesFindEverySortedSample(PixelType type) {
        double[] samples = SampleGrid.noise(9 * 3, type);
        if (!type.isInteger()) {
            boolean wide = type == F64;
            double next = wide ? Math.nextUp(1.1) : Math.nextUp(1.1f);
            double least = wide ? Double.MIN_VALUE : Float.MIN_VALUE;
            double[] hard = {1.1, next, -1.1, -next, least, -least, 0, POSITIVE_INFINITY, NEGATIVE_INFINITY};
            for (int i = 0; i < hard.length; i++) {
                samples[3 * i] = type.stored(hard[i]);
            }
        }
        double[] eighths =
                IntStream.rangeClosed(0, 8).mapToDouble(i -> i * 12.5).toArray();
        Totals<Image> found = Percentiles.of(upload(samples, type, C3, 3, device), eighths);
        for (int c = 0; c < 3; c++) {
            assertThat(found.channel(c).toDoubles())
                    .isEqualTo(Arrays.stream(channel(samples, 3, c)).sorted().toArray());
        }
    }

    @ParameterizedTest
    @EnumSource
    void otsusLevelIsScikitImages(PixelType type) {
        assertThat(Otsu.level(RecordedScene.image(3, type, device)).asDouble())
                .isEqualTo(type.isInteger() ? 120 : 120.033203125);
        assertThat(Otsu.level(row(type, 9, 9)).asDouble()).isEqualTo(9);
    }

    @ParameterizedTest
    @EnumSource
    void similaritiesAreScikitImages(PixelType type) {
        Image a = RecordedScene.image(3, type, device);
        Image b = RecordedScene.image(5, type, device);
        assertThat(Psnr.of(a, b, 255).decibels()).isWithin(1e-12).of(20.510173940910974);
        assertThat(Ssim.of(a, b, 255).mean()).isWithin(1e-12).of(0.8702410631219116);
        assertThat(Ssim.gaussian(a, b, 255).mean()).isWithin(1e-12).of(0.8175489340714248);
        assertThat(Psnr.of(a, a).decibels()).isPositiveInfinity();
        assertThat(Ssim.of(a, a).mean()).isWithin(1e-15).of(1);
        assertThat(Psnr.of(a, b).range()).isEqualTo(type == U8 ? 255 : type.isInteger() ? 65_535 : 1);
    }

    @Test
    void similaritiesSkipWhatNanTouches() {
        double[] samples = RecordedScene.samples(3);
        samples[10 * RecordedScene.WIDTH + 10] = NaN;
        Image holed = upload(samples, F32, C1, RecordedScene.WIDTH, device);
        Image whole = RecordedScene.image(3, F32, device);
        assertThat(Psnr.of(holed, whole).meanSquaredError()).isEqualTo(0);
        assertThat(Ssim.of(whole, holed).count().asLong()).isEqualTo(31 * 23 - 49);
    }

    @Test
    void badArgumentsNameTheWayOut() {
        Image image = row(U8, 1, 2);
        Map<String, Executable> mistakes = Map.of(
                "from 0 to 100", () -> Percentiles.of(image, NaN),
                "Give 1 to", () -> Percentiles.of(image),
                "'bins' must be 1 or more", () -> Histogram.of(image, 0),
                "less than 'high'", () -> Histogram.of(image, 4, 2, 2),
                "Give one that is C1, and 2x1", () -> Statistics.of(image, row(U8, 1)),
                "Give larger images", () -> Ssim.of(image, image),
                "'range' must be", () -> Psnr.of(image, image, 0),
                "less than 'highPercent'", () -> AutoContrastFilter.of(99, 1),
                "Give at most 2048", () -> ClaheFilter.of(2, 64, 64).run(row(U16, 1)),
                "Give them one size", () -> ObjectTable.of(image, row(U8, 1)));
        mistakes.forEach((advice, mistake) -> assertThat(assertThrows(IllegalArgumentException.class, mistake))
                .hasMessageThat()
                .contains(advice));
    }

    private record Report(Statistics statistics, Totals<Image> median, Ssim ssim, ObjectTable objects) {
        static Report of(Image in) {
            return new Report(
                    Statistics.of(in),
                    Percentiles.of(in, 50),
                    Ssim.of(in, GaussianFilter.of(0.5).run(in)),
                    ObjectTable.of(ConvertTo8uFilter.of(1e-4, 0).run(in), in, 3));
        }

        List<Object> exact() {
            return List.of(
                    statistics.sum(),
                    statistics.maxPlace(),
                    median.asDouble(0),
                    ssim.count().asLong(),
                    objects.rows());
        }
    }

    @Test
    void tilesGiveTheWholeImagesNumbers() {
        Image scene = upload(SampleGrid.noise(300 * 200, F64), F64, C1, 300, device);
        Graph<Image, Report> graph = Graph.of((Image in) -> Report.of(in));
        Report whole = graph.apply(scene);
        Report tiled = TiledGraph.of(graph, List.of(device)).withBudget(600_000).apply(scene);
        assertThat(tiled.exact()).isEqualTo(whole.exact());
        assertThat(tiled.statistics().deviation())
                .isWithin(1e-8)
                .of(whole.statistics().deviation());
        assertThat(tiled.ssim().mean()).isWithin(1e-12).of(whole.ssim().mean());
    }
}
