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

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.Mean;
import filtersmith.Output;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.TiledFilter;
import filtersmith.X;
import filtersmith.Y;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class MissingPixelsCpuTest extends MissingPixelsCases {
    private static final int WIDTH = 13;
    private static final int HEIGHT = 9;
    private static final int NONE = 7;
    private static final List<Border> BORDERS = List.of(
            Border.REPLICATE, Border.REFLECT, Border.MIRROR, Border.WRAP, Border.constant(90), Border.constant(NONE));

    /** Makes what has no green transparent. */
    @Filter(layouts = C3)
    @Output(layout = AC4)
    static final class Keyed {
        record Rgba(int red, int green, int blue, int alpha) {}

        @Kernel
        static Rgba apply(@Radius(0) IntWindow in) {
            return new Rgba(in.at(0, 0, 0), in.at(0, 0, 1), in.at(0, 0, 2), in.at(0, 0, 1) == 0 ? 0 : 255);
        }
    }

    @Filter
    @Mean
    static final class Halves {
        @Kernel
        static float apply(@Radius(x = 1) FloatWindow in) {
            return 0.5f * in.at(0, 0) + 0.5f * in.at(1, 0);
        }
    }

    @Filter
    @Mean
    static final class HalfShift {
        @Kernel
        static float apply(FloatSampler in, @X int x, @Y int y) {
            return 0.5f * in.at(x, y) + 0.5f * in.at(x + 1, y);
        }
    }

    @Filter
    static final class Reverse {
        @Kernel
        static int apply(IntSampler in, @X int x, @Y int y) {
            return in.at(in.width() - x, y);
        }
    }

    @Filter
    static final class Ramp {
        @Kernel
        static int apply(@Radius(x = 1) IntWindow in, @X int x) {
            return in.at(0, 0) + x;
        }
    }

    @Override
    protected Device open() {
        return Device.cpu();
    }

    private static MissingPixelsFilter without(double none, ImageFilter filter) {
        return MissingPixelsFilter.of(filter).withNoData(none);
    }

    /** Noise in which about a quarter of the samples are missing, and alpha is often opaque or transparent. */
    private static double[] holes(Random random, PixelType type, Layout layout) {
        double[] samples = new double[WIDTH * HEIGHT * layout.channels()];
        for (int i = 0; i < samples.length; i++) {
            boolean isAlpha = layout.channels() == 4 && i % 4 == 3;
            int any = random.nextInt(isAlpha ? 0 : type.lowest(), type.highest() + 1);
            samples[i] = isAlpha
                    ? new int[] {0, type.highest(), any}[random.nextInt(3)]
                    : random.nextInt(4) == 0 ? NONE : any;
        }
        return samples;
    }

    private static long at(double[] samples, int channels, int x, int y, int channel, Border border) {
        int column = border.standIn(x, WIDTH);
        int row = border.standIn(y, HEIGHT);
        return column < 0 || row < 0
                ? border.constants().get(0).longValue()
                : (long) samples[(row * WIDTH + column) * channels + channel];
    }

    @Test
    void integerMeansAreExactQuotientsOfWhatIsThere() {
        Random random = new Random(1);
        int[] weights = {1, 2, 0, 3, 4, 1, 0, 2, 5};
        ImageFilter mean = ConvolutionFilter.of(Mask.square(3), weights, 18);
        for (PixelType type : List.of(U8, U16, S16)) {
            for (Layout layout : Layout.values()) {
                for (Border border : BORDERS) {
                    double[] in = holes(random, type, layout);
                    double[] expected = new double[in.length];
                    for (int i = 0; i < in.length; i++) {
                        expected[i] = weightedMean(in, i, type, layout, weights, border);
                    }
                    Image out = without(NONE, mean)
                            .withAlpha(AlphaWeights.FOURTH_CHANNEL)
                            .withBorder(border)
                            .run(SampleGrid.upload(in, type, layout, WIDTH, device));
                    assertWithMessage("%s %s %s", type, layout, border)
                            .that(SampleGrid.download(out))
                            .isEqualTo(expected);
                }
            }
        }
    }

    private static double weightedMean(
            double[] in, int i, PixelType type, Layout layout, int[] weights, Border border) {
        int channels = layout.channels();
        int channel = i % channels;
        if (channel == 3 ? layout == AC4 : in[i] == NONE) {
            return in[i];
        }
        long sum = 0;
        long total = 0;
        long plain = 0;
        boolean readNone = false;
        for (int cell = 0; cell < 9; cell++) {
            int x = i / channels % WIDTH + 1 - cell % 3;
            int y = i / channels / WIDTH + 1 - cell / 3;
            long sample = at(in, channels, x, y, channel, border);
            boolean outside = border.standIn(x, WIDTH) < 0 || border.standIn(y, HEIGHT) < 0;
            long alpha = channels < 4 ? 1 : outside && layout == AC4 ? type.highest() : at(in, 4, x, y, 3, border);
            long weight = weights[cell] * (channel == 3 ? 1 : sample == NONE ? 0 : alpha);
            sum += weight * sample;
            total += weight;
            plain += weights[cell] * sample;
            readNone |= weights[cell] != 0 && sample == NONE;
        }
        if (total == 0 && readNone) {
            return NONE;
        }
        int mean = BigDecimal.valueOf(total == 0 ? plain : sum)
                .divide(BigDecimal.valueOf(total == 0 ? 18 : total), RoundingMode.HALF_EVEN)
                .intValue();
        return mean == NONE && channel < 3 ? NONE - 1 : mean;
    }

    @Test
    void anOpeningLosesWhatEitherPassRead() {
        Random random = new Random(2);
        Mask mask = Mask.of(3, 2, true, false, false, false, true, true).withAnchor(1, 1);
        for (Border border : BORDERS) {
            for (ImageFilter filter : List.of(MorphologyFilter.open(mask), MorphologyFilter.topHat(mask))) {
                double[] in = random.doubles(WIDTH * HEIGHT * 3)
                        .map(u -> u < 0.03 ? NONE : 10 + random.nextInt(240))
                        .toArray();
                Image image = SampleGrid.upload(in, U8, C3, WIDTH, device);
                double[] lost = spread(spread(in, mask, border), mask.flipped(), border);
                double[] expected =
                        SampleGrid.download(filter.withBorder(border).run(image));
                for (int i = 0; i < in.length; i++) {
                    expected[i] = lost[i] == NONE ? NONE : expected[i] == NONE ? NONE - 1 : expected[i];
                }
                assertSamples(without(NONE, filter).withBorder(border).run(image), expected);
            }
        }
    }

    private static double[] spread(double[] in, Mask mask, Border border) {
        double[] out = new double[in.length];
        for (int i = 0; i < in.length; i++) {
            for (int dy = -2; dy <= 2; dy++) {
                for (int dx = -2; dx <= 2; dx++) {
                    if (mask.isOn(dx, dy) && at(in, 3, i / 3 % WIDTH + dx, i / 3 / WIDTH + dy, i % 3, border) == NONE) {
                        out[i] = NONE;
                    }
                }
            }
        }
        return out;
    }

    @Test
    void opaquePixelsWithoutHolesGiveThePlainBits() {
        for (PixelType type : PixelType.values()) {
            for (Layout layout : List.of(AC4, C4)) {
                double[] in = SampleGrid.noise(WIDTH * HEIGHT * 4, type);
                for (int i = 0; i < in.length; i++) {
                    in[i] = i % 4 == 3 ? type.opaque() : 20 + Math.abs(in[i]) * 0.7;
                }
                Image image = SampleGrid.upload(in, type, layout, WIDTH, device);
                for (ImageFilter filter : List.of(GaussianFilter.of(1.3), BOX, TruncatingBoxFilter.of(Mask.disk(2)))) {
                    assertSamples(
                            without(NONE, filter)
                                    .withAlpha(AlphaWeights.FOURTH_CHANNEL)
                                    .run(image),
                            SampleGrid.download(filter.run(image)));
                }
            }
        }
    }

    @Test
    void aGaussianKeepsAFlatFieldFlatAroundHoles() {
        for (PixelType type : List.of(S16, F32, F64)) {
            Image flat = row(type, C1, 100, 100, -9999, -9999, 100, 100, -9999);
            assertThat(SampleGrid.download(without(-9999, GaussianFilter.of(2)).run(flat)))
                    .usingTolerance(1e-12)
                    .containsExactly(new double[] {100, 100, -9999, -9999, 100, 100, -9999})
                    .inOrder();
        }
    }

    @Test
    void onlyWeightsOfOneSignThatAddUpAreAMean() {
        assertThat(ConvolutionFilter.row(new int[] {1, 2, 1}, 4).only(U8).isMean())
                .isTrue();
        assertThat(ConvolutionFilter.row(new int[] {1, 2, 1}, 1).isMean()).isFalse();
        assertThat(ConvolutionFilter.row(new int[] {-1, 3, -1}, 1).isMean()).isFalse();
        assertThat(ConvolutionFilter.of(Mask.of(3, 1, true, true, false), new int[] {1, 2, 9}, 3)
                        .isMean())
                .isTrue();
        assertThat(FloatConvolutionFilter.row(new float[] {0.33333f, 0.33333f, 0.33333f})
                        .isMean())
                .isTrue();
        assertThat(SeparableConvolutionFilter.of(new int[] {1, 1}, new int[] {1, 2, 1}, 8)
                        .isMean())
                .isTrue();
        assertThat(DoubleSeparableConvolutionFilter.of(new double[] {1, 1}, new double[] {1})
                        .isMean())
                .isFalse();
        assertThat(MedianFilter.of(Mask.square(3)).isMean()).isFalse();
        assertThat(MedianFilter.of(Mask.disk(2)).footprint(0)).hasValue(Mask.disk(2));
        assertThat(ReverseFilter.of().footprint(0)).isEmpty();
    }

    @Test
    void usersKernelsAndSamplersFollowTheSameRules() {
        Image in = row(U8, C1, 10, 20, 0, 0, 50);
        assertSamples(without(0, HalvesFilter.of()).run(in), 15, 20, 0, 0, 50);
        assertSamples(without(0, HalfShiftFilter.of()).run(in), 15, 20, 0, 50, 50);
        assertSamples(without(0, ReverseFilter.of()).run(in), 50, 50, 0, 0, 20);
        assertSamples(
                without(0, ReverseFilter.of()).withBorder(Border.constant(0)).run(in), 0, 50, 0, 0, 20);
        assertSamples(without(0, RampFilter.of()).run(row(U8, C3, 0, 5, 5, 5, 5, 5)), 0, 5, 5, 0, 6, 6);
    }

    @Test
    void aWholePixelPassesOnHolesAndTheAlphaThatItWrote() {
        Image in = row(U8, C3, 10, 20, 30, 90, 0, 90, 7, 50, 50);
        assertSamples(without(7, KeyedFilter.of()).run(in), 10, 20, 30, 255, 90, 0, 90, 0, 7, 50, 50, 255);
        ImageFilter weighted =
                MissingPixelsFilter.of(KeyedFilter.of().then(HalvesFilter.of())).withAlpha(AlphaWeights.FOURTH_CHANNEL);
        assertSamples(weighted.run(in), 10, 20, 30, 255, 7, 50, 50, 0, 7, 50, 50, 255);
    }

    @Test
    void movedBandsTakeTheirHolesAlong() {
        Image in = row(U8, C3, 0, 50, 80, 60, 60, 60, 60, 60, 60);
        assertSamples(without(0, ChannelSwapFilter.redAndBlue()).run(in), 80, 50, 0, 60, 60, 60, 60, 60, 60);
        assertSamples(without(0, ExtractChannelFilter.of(1)).run(in), 50, 60, 60);
        assertSamples(without(0, BilateralFilter.of(Mask.square(3), 1, 9)).run(in), 0, 0, 0, 0, 0, 0, 60, 60, 60);
    }

    @Test
    void anotherTypeGetsAValueThatFitsAndThatResultsAvoid() {
        MissingPixelsFilter slope = without(0, DerivativeTo16sFilter.of(Derivative.sobelX()));
        assertSamples(slope.run(row(U8, C1, 9, 9, 9, 0, 9)), 0, 0, -32768, -32768, -32768);
        assertThat(slope.noDataOfResult(U8, S16)).hasValue(-32768);
        assertSamples(without(-9999, ConvertTo8uFilter.of(1, 0)).run(row(F32, C1, -9999, -5, 3)), 0, 1, 3);
        assertSamples(without(-9999, ConvertTo32fFilter.of(2, 0)).run(row(S16, C1, -9999, 4)), -9999, 8);
        assertSamples(without(255, ConvertTo32fFilter.of(3, 0)).run(row(U8, C1, 255, 85)), Double.NaN, 255);
        assertSamples(without(65535, ConvertTo8uFilter.of(1, 0)).run(row(U16, C1, 65535, 300)), 255, 254);
        assertSamples(without(-9999, BOX).run(row(U8, C1, 0, 0, 9)), 0, 3, 6);
        assertThat(without(-9999, BOX).noDataOfResult(U8, U8)).isEmpty();
    }

    @Test
    void anIntermediateMayHaveTheValueOfNoData() {
        ImageFilter downAndUp = ConvertTo8uFilter.of(1, -10).then(ConvertTo8uFilter.of(1, 10));
        assertSamples(without(0, downAndUp).run(row(U8, C1, 10, 0)), 10, 0);
    }

    @Test
    void aHoleInEitherInputIsOneInTheDifference() {
        List<Image> both = List.of(row(S16, C1, -9999, 5, 9), row(S16, C1, 1, -9999, 2));
        assertSamples(without(-9999, SubtractFilter.of()).run(both), -9999, -9999, 7);
    }

    @Test
    void aPlaneWeighsLikeAFourthChannel() {
        ImageFilter twice = BoxFilter.of(Mask.square(3)).then(GaussianFilter.of(1));
        for (Layout layout : List.of(AC4, C4)) {
            Image in = SampleGrid.upload(holes(new Random(3), U8, C4), U8, layout, WIDTH, device);
            Image whole = MissingPixelsFilter.of(twice)
                    .withAlpha(AlphaWeights.FOURTH_CHANNEL)
                    .run(in);
            Image band = MissingPixelsFilter.of(twice)
                    .withAlpha(layout == C4 ? AlphaWeights.FILTERED_PLANE : AlphaWeights.PLANE)
                    .run(List.of(
                            ExtractChannelFilter.of(1).run(in),
                            ExtractAlphaFilter.of().run(in)));
            assertSamples(band, SampleGrid.download(ExtractChannelFilter.of(1).run(whole)));
        }
    }

    @Test
    void itChainsTilesTakesRegionsAndSerializes() throws Exception {
        ImageFilter filter = without(NONE, BoxFilter.of(Mask.square(3)).then(MedianFilter.of(Mask.cross(3, 3))))
                .withAlpha(AlphaWeights.FOURTH_CHANNEL);
        double[] samples =
                new Random(4).ints(200 * 150 * 4, 0, 60).asDoubleStream().toArray();
        Image in = SampleGrid.upload(samples, U8, AC4, 200, device);
        Image whole = filter.run(in);
        double[] expected = SampleGrid.download(whole);
        assertSamples(
                TiledFilter.of(filter, List.of(device)).withBudget(1 << 20).run(in), expected);
        assertSamples(filter.then(ConvertTo8uFilter.of(1, 0)).run(in), expected);
        assertSamples(filter.run(in.roi(3, 2, 20, 9)), SampleGrid.download(whole.roi(3, 2, 20, 9)));
        assertSamples(
                Graph.of((Image image) -> filter.run(image))
                        .withBorder(Border.constant(9))
                        .run(in),
                SampleGrid.download(filter.withBorder(Border.constant(9)).run(in)));

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(filter);
        }
        assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .isEqualTo(filter);
    }
}
