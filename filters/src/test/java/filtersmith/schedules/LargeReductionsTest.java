package filtersmith.schedules;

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
import static filtersmith.schedules.ScheduleCases.fractions;
import static filtersmith.schedules.ScheduleCases.random;
import static filtersmith.schedules.ScheduleCases.weights;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatMath;
import filtersmith.FloatWindow;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.FloatSeparableConvolutionFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.SeparableConvolutionFilter;
import filtersmith.filters.UnsharpMaskFilter;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Scene.Placement;
import filtersmith.internal.cuda.emit.CudaGroup;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Separable convolutions in one pass, percentiles and sums under any shape, alone and within a kernel's body. */
final class LargeReductionsTest {
    private static final String BAND = "fs::reduceBand<";
    private static final String TWO_PASSES = "fs::reduceColumns<";
    private static final String OUTLINE = "fs::sumByOutline<";
    private static final String NETWORK = "fs::Percentile<";
    private static final String PLANES = "fs::selectByPlanes<";
    private static final String HISTOGRAMS = "fs::selectByHistograms<";

    @Filter
    static final class Quantile {
        @Kernel
        static int apply(IntWindow in, double percent) {
            return in.percentile(percent);
        }

        @Kernel
        static float apply(FloatWindow in, double percent) {
            return in.percentile(percent);
        }

        @Kernel
        static double apply(DoubleWindow in, double percent) {
            return in.percentile(percent);
        }
    }

    @Filter
    static final class LocalSpread {
        @Kernel
        static float apply(IntWindow in) {
            return (float) Math.sqrt(in.variance());
        }
    }

    @Filter
    static final class Outliers {
        @Kernel
        static float apply(FloatWindow in, @Radius(0) FloatWindow other, float percent) {
            return in.at(0, 0) < in.percentile(percent) || in.at(0, 0) > in.percentile(100 - percent)
                    ? other.at(0, 0)
                    : in.at(0, 0, 1);
        }
    }

    @Filter
    static final class TwoBlurs {
        @Kernel
        static float apply(FloatWindow a, FloatWindow b, float[] wide, float[] narrow) {
            return a.convolve(wide, narrow) - b.convolve(narrow, wide);
        }
    }

    @Filter
    static final class Medley {
        @Kernel
        static float apply(FloatWindow in, float[] weights) {
            return in.convolve(weights, weights) + in.max() - in.median();
        }
    }

    @Filter
    static final class LocalGamma {
        @Kernel
        static float apply(@Radius(6) FloatWindow in, float[] weights) {
            return 255 * FloatMath.pow(in.at(0, 0) / 255, in.convolve(weights, weights) / 128) + in.at(1, -2);
        }
    }

    /** The scenes shrink with the {@code cells} of the mask, since the reference visits them all for each sample. */
    private record Case(String path, ImageFilter filter, PixelType type, Layout layout, int cells) {
        List<Scene> scenes() {
            List<Scene> all = new ArrayList<>(Scene.standard());
            all.add(new Scene(531, 19, Placement.WHOLE, Border.MIRROR));
            all.add(new Scene(261, 35, Placement.ODD_STEPS, Border.constant(3)));
            all.add(new Scene(13, 135, Placement.REGIONS, Border.WRAP));
            all.add(new Scene(67, 2, Placement.REGIONS, Border.REFLECT));
            return all.stream()
                    .filter(scene -> (long) scene.width() * scene.height() * cells < 10_000_000)
                    .toList();
        }
    }

    private static Case gaussian(String path, int width, int height, PixelType type, Layout layout) {
        return new Case(
                path, GaussianFilter.ofSize(width, height, width / 5.0, height / 5.0), type, layout, width * height);
    }

    private static Case quantile(String path, Mask mask, double percent, PixelType type, Layout layout) {
        return new Case(path, QuantileFilter.of(mask, percent), type, layout, mask.count());
    }

    private static float[] withZeros(int count) {
        float[] weights = fractions(count);
        weights[0] = weights[count / 2] = weights[count - 1] = 0;
        return weights;
    }

    private static List<Case> cases() {
        ImageFilter toFloats = ConvertTo32fFilter.of(0.5f, -3);
        ImageFilter toBytes = ConvertTo8uFilter.of(2, 1);
        return List.of(
                gaussian(BAND, 15, 15, U8, C1),
                gaussian(BAND, 17, 33, U8, C3),
                gaussian(BAND, 35, 3, U16, AC4),
                gaussian(BAND, 3, 35, F32, C4),
                gaussian(BAND, 19, 11, F64, C1),
                gaussian(BAND, 11, 19, F64, C3),
                gaussian(BAND, 101, 9, U8, C4),
                gaussian(BAND, 49, 51, S16, C1),
                gaussian(TWO_PASSES, 801, 3, F32, C3),
                new Case(BAND, FloatSeparableConvolutionFilter.of(withZeros(18), withZeros(10)), F32, C1, 180),
                new Case(
                        BAND,
                        SeparableConvolutionFilter.of(weights(12, -9, 99), weights(14, 1, 30), 99_999),
                        U8,
                        C3,
                        168),
                new Case(
                        BAND,
                        SeparableConvolutionFilter.of(weights(13, -9, 999), weights(9, 1, 999), 1 << 25),
                        S16,
                        C1,
                        117),
                new Case(BAND, UnsharpMaskFilter.of(2, 1), U8, AC4, 169),
                new Case(BAND, LocalGammaFilter.of(fractions(13)), U8, C3, 169),
                new Case(BAND, toFloats.then(GaussianFilter.ofSize(13, 2)).then(toBytes), U16, C3, 169),
                new Case(
                        BAND,
                        TwoBlursFilter.of(Mask.rectangle(41, 5), Mask.rectangle(5, 41), fractions(41), fractions(5)),
                        F32,
                        C1,
                        410),
                new Case(BAND, MedleyFilter.of(Mask.square(11), fractions(11)), U16, C1, 363),
                quantile(NETWORK, Mask.square(3), 25, U8, C3),
                quantile(NETWORK, Mask.cross(3, 3), 100, S16, C1),
                quantile(NETWORK, Mask.rectangle(4, 3).withAnchor(3, 0), 80, F32, C1),
                quantile(NETWORK, Mask.cross(3, 3), 50, F64, AC4),
                quantile(PLANES, Mask.square(15), 50, U8, C1),
                quantile(PLANES, random(9, 7).withAnchor(8, 0), 0, U8, AC4),
                quantile(PLANES, Mask.disk(5), 100, S16, C3),
                quantile(PLANES, Mask.rectangle(32, 31), 37, U16, C1),
                quantile(PLANES, Mask.rectangle(12, 16), 99, F32, C4),
                quantile(PLANES, Mask.rectangle(41, 2), 10, F64, C1),
                new Case(PLANES, OutliersFilter.of(Mask.square(9), 20), U8, C3, 162),
                new Case(PLANES, toFloats.then(MedianFilter.of(Mask.square(9))).then(toBytes), U8, C1, 81),
                quantile(HISTOGRAMS, Mask.square(33), 50, U8, C3),
                quantile(HISTOGRAMS, random(35, 34).withAnchor(0, 33), 100, U8, C1),
                quantile(HISTOGRAMS, Mask.disk(17), 0, S16, C1),
                quantile(HISTOGRAMS, Mask.rectangle(2, 70), 25, U16, AC4),
                quantile(HISTOGRAMS, Mask.cross(71, 33), 97, F32, C1),
                quantile(HISTOGRAMS, Mask.rectangle(131, 3), 50, F64, C3),
                quantile(HISTOGRAMS, Mask.square(257), 99.9, U8, C1),
                quantile(HISTOGRAMS, Mask.rectangle(300, 220), 60, F32, C1),
                new Case(HISTOGRAMS, toBytes.then(MedianFilter.of(Mask.rectangle(3, 33))), F32, C1, 99),
                new Case(OUTLINE, BoxFilter.of(Mask.disk(9).withAnchor(0, 18)), U8, AC4, 361),
                new Case(OUTLINE, BoxFilter.of(Mask.cross(13, 41)), S16, C3, 533),
                new Case(OUTLINE, LocalSpreadFilter.of(Mask.disk(8)), U16, C1, 289));
    }

    @Test
    void eachCaseTakesThePathThatItIsMeantToTest() {
        for (Case c : cases()) {
            String source = Compilation.source(c.filter, c.type, c.layout, Placement.WHOLE);
            assertWithMessage("%s", c).that(source.contains(c.path)).isTrue();
        }
    }

    @Test
    void aCaseOfEachPathCompilesForTuring() {
        Hardware.requireNvrtc();
        Set<String> paths = new HashSet<>();
        cases().stream().filter(c -> c.type == F64 && paths.add(c.path)).toList().parallelStream()
                .forEach(c -> assertThat(Compilation.compile(c.filter, c.type, c.layout, 75)
                                .canFault())
                        .isFalse());
    }

    @Test
    void aSliderSoonStopsCompiling() {
        assertThat(kernels(i -> GaussianFilter.ofSize(11 + 2 * i, 2 + i / 3.0))).isAtMost(10);
        assertThat(kernels(i -> MedianFilter.of(Mask.square(9 + 2 * i)))).isAtMost(12);
        assertThat(kernels(i -> QuantileFilter.of(Mask.square(3), i / 2.0))).isAtMost(2);
        assertThat(kernels(i -> QuantileFilter.of(Mask.square(15), i / 2.0))).isEqualTo(1);
    }

    private static int kernels(IntFunction<ImageFilter> slider) {
        Set<Object> sources = new HashSet<>();
        try (Device dry = Backstage.dryDevice(
                call -> sources.add(CudaGroup.programFor(call).source()))) {
            Image image = Image.allocate(U8, C3, 64, 64, dry);
            IntStream.rangeClosed(0, 200).forEach(i -> slider.apply(i).run(image));
        }
        return sources.size();
    }

    @Test
    @Tag("gpu")
    void everyCaseGivesTheReferencePixels() {
        try (Device device = Hardware.cudaOrSkip()) {
            cases().parallelStream()
                    .forEach(c -> assertThat(Backstage.compare(c.filter, device, 0, c.type, c.layout, c.scenes()))
                            .isEqualTo(c.scenes().size()));
        }
    }

    /** The tiles of so large an image take turns at the working memory, and those of a strip of it do not. */
    @Test
    @Tag("gpu")
    void aLargeImageHasThePercentilesOfItsStrips() {
        int width = 2500;
        int height = 2000;
        int stripRows = 250;
        byte[] noise = new byte[width * height * Float.BYTES];
        new Random(1).nextBytes(noise);
        ImageFilter filter = QuantileFilter.of(Mask.rectangle(63, 61), 70);
        try (Device device = Hardware.cudaOrSkip();
                Image image = Image.allocate(F32, C1, width, height, device)) {
            image.copyFrom(ByteBuffer.wrap(noise));
            Image whole = filter.run(image);
            for (int top = 0; top < height; top += stripRows) {
                assertThat(bytesOf(whole.roi(0, top, width, stripRows)))
                        .isEqualTo(bytesOf(filter.run(image.roi(0, top, width, stripRows))));
            }
        }
    }

    private static ByteBuffer bytesOf(Image floats) {
        ByteBuffer bytes = ByteBuffer.allocate(floats.width() * floats.height() * Float.BYTES);
        floats.copyTo(bytes);
        return bytes.clear();
    }
}
