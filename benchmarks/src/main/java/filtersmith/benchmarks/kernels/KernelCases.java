package filtersmith.benchmarks.kernels;

import static filtersmith.Border.MIRROR;
import static filtersmith.Border.REFLECT;
import static filtersmith.Border.WRAP;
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
import filtersmith.GeneratedFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.FloatConvolutionFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MedianFilter;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The filters that are timed beside their twins, for inputs of one size. */
public record KernelCases(int width, int height) {
    /** For floating results of library methods that are not bit-exact. */
    private static final double LAST_BITS = 1e-5;

    public List<KernelCase> all() {
        return Stream.of(headline(), others(), builtIns()).flatMap(List::stream).toList();
    }

    /** Returns the users' kernels that the README shows. */
    public List<KernelCase> headline() {
        float cosine = 0.9848f;
        float sine = 0.1736f;
        float right = (width - cosine * width + sine * height) / 2;
        float down = (height - sine * width - cosine * height) / 2;
        return List.of(
                of("kuwahara 11x11", noise(U8, C1), KuwaharaSmoothFilter.of()),
                of("non-local means 11x11", noise(U8, C1), NonLocalMeansFilter.of(1e-5f), 1e-5f)
                        .within(1),
                of("non-local means with FloatMath", noise(U8, C1), FloatNonLocalMeansFilter.of(1e-5f), 1e-5f)
                        .within(1),
                of("rank 15x15", noise(U8, C1), LocalRankFilter.of()),
                warp("bilinear rotation", cosine, -sine, right, sine, cosine, down),
                warp("bilinear halving", 2, 0, 0.5f, 0, 2, 0.5f).withSize(width / 2, height / 2),
                of("gamma by Math.pow", noise(U8, C3), GammaCurveFilter.of(0.45f), 0.45f)
                        .within(1));
    }

    /** Returns users' kernels of many other kinds. */
    public List<KernelCase> others() {
        return Stream.of(windows(), samplers(), points(), wholePixels())
                .flatMap(List::stream)
                .toList();
    }

    /** Returns the built-in filters with large masks. */
    public List<KernelCase> builtIns() {
        Random random = new Random(1);
        float[] dense = table(225, unused -> random.nextFloat() / 112);
        return List.of(
                bilateral(C1),
                bilateral(C3),
                gaussian(15, C1),
                gaussian(31, C1),
                gaussian(15, C3),
                gaussian(31, C3),
                median(7, U8),
                median(15, U8),
                median(31, U8),
                median(15, U16),
                median(15, F32),
                of("dense 15x15", noise(F32, C1), FloatConvolutionFilter.of(Mask.square(15), dense), (Object) dense));
    }

    private List<KernelCase> windows() {
        float[] bySpace = table(33, squared -> Math.exp(-squared / 18.0));
        float[] byRange = table(256, difference -> Math.exp(-difference * difference / 800.0));
        return List.of(
                of("joint bilateral 9x9", photo(U16, C1), JointBilateralFilter.of(bySpace, byRange), bySpace, byRange)
                        .withInputs(photo(U16, C1), photo(U8, C1))
                        .withBorder(MIRROR),
                of("block matching 5x5 by 32", photo(U8, C1), BlockMatchFilter.of())
                        .withInputs(photo(U8, C1), new InputImage(Motif.PHOTO, U8, C1, 11)),
                of("vector median 3x3", photo(U8, C3), VectorMedianFilter.of()).withBorder(REFLECT),
                of("selective blur 7x7", photo(U8, AC4), SelectiveBlurFilter.of(30), 30)
                        .withBorder(MIRROR),
                of("motion blur 25", photo(U8, C4), MotionBlurFilter.of(25, 0.5f), 25, 0.5f)
                        .withBorder(REFLECT),
                of("sauvola of radius 7", photo(U8, C1), LocalThresholdFilter.of(7, 0.1f), 7, 0.1f)
                        .withBorder(MIRROR),
                of("oil paint 7x7", photo(U8, C3), OilPaintFilter.of()),
                of("trimmed mean 5x5", photo(U16, C1), TrimmedMeanFilter.of()).withBorder(REFLECT),
                of("edge distance to 24", new InputImage(Motif.LINES, U8, C1), EdgeDistanceFilter.of())
                        .withBorder(Border.constant(0)),
                ruggedness(7).withBorder(REFLECT),
                of("local contrast 41x41", photo(U16, C1), LocalContrastFilter.of(5000), 5000)
                        .withBorder(MIRROR),
                of("census 7x7", photo(U8, C1), CensusFilter.of()).withOutputType(U16),
                of("diffusion step", photo(F64, C1), PeronaMalikFilter.of(0.1), 0.1)
                        .withBorder(WRAP)
                        .within(LAST_BITS),
                of("lee 11x11", photo(F64, C1), LeeSpeckleFilter.of(0.002), 0.002)
                        .withBorder(Border.constant(1)),
                of("nearer neighbour 9x9", photo(F32, C4), NearerNeighbourFilter.of()));
    }

    private List<KernelCase> samplers() {
        return List.of(
                of("displacement map", photo(U8, C4), DisplaceFilter.of())
                        .withInputs(
                                photo(U8, C4),
                                new InputImage(Motif.OFFSETS, S16, C1),
                                new InputImage(Motif.OFFSETS, S16, C1, 40))
                        .withBorder(WRAP),
                of("lens remap", photo(U16, C3), LensRemapFilter.of())
                        .withInputs(
                                photo(U16, C3),
                                new InputImage(Motif.LENS_COLUMNS, F32, C1),
                                new InputImage(Motif.LENS_ROWS, F32, C1))
                        .withBorder(Border.constant(0)),
                of("bicubic zoom", photo(U8, C4), BicubicZoomFilter.of(0.7f), 0.7f),
                of("lanczos zoom", photo(F32, C1), LanczosZoomFilter.of(0.7f), 0.7f)
                        .withBorder(MIRROR)
                        .within(LAST_BITS),
                of("radial blur 32", photo(U8, C3), RadialBlurFilter.of(32, 0.1f), 32, 0.1f),
                of("area shrink by 6", photo(U8, C3), AreaShrinkFilter.of(6), 6).withSize(width / 6, height / 6),
                of("sigma mean 9x9 by sampler", photo(S16, C1), SigmaMeanFilter.of(4000), 4000)
                        .withBorder(WRAP),
                of("transpose", photo(F32, C1), SwapAxesFilter.of()).withSize(/* width= */ height, /* height= */ width),
                of("swirl", photo(U8, AC4), SwirlWarpFilter.of(2), 2f)
                        .withBorder(MIRROR)
                        .within(1));
    }

    private List<KernelCase> points() {
        float step = 3.5f / width;
        return List.of(
                of("hue turn", photo(U8, C3), HueTurnFilter.of(1.5f), 1.5f),
                of("srgb to linear", photo(U16, C3), SrgbToLinearFilter.of()).within(1),
                of("log tone map", photo(F32, C3), LogToneMapFilter.of(20), 20f).within(LAST_BITS),
                of("gamma by FloatMath.pow", photo(F32, C4), FloatGammaFilter.of(0.45f), 0.45f)
                        .within(LAST_BITS),
                of("mandelbrot 256", noise(U16, C1), EscapeTimeFilter.of(step, 256), step, 256));
    }

    private List<KernelCase> wholePixels() {
        return List.of(
                of("whole-pixel vector median 3x3", photo(U8, C3), WholeVectorMedianFilter.of())
                        .withBorder(REFLECT),
                of("whole-pixel oil paint 7x7", photo(U8, C3), WholeOilPaintFilter.of()),
                of("whole-pixel hue turn", photo(U8, C3), WholeHueTurnFilter.of(1.5f), 1.5f),
                of("whole-pixel mean shift 11x11", photo(U16, C3), MeanShiftFilter.of(6000), 6000f)
                        .withBorder(MIRROR),
                of("whole-pixel alpha blur 9x9", photo(U8, C4), AlphaWeightedBlurFilter.of())
                        .withBorder(Border.constant(0)));
    }

    private KernelCase warp(String name, float a, float b, float c, float d, float e, float f) {
        return of(name, noise(U8, C3), BilinearWarpFilter.of(a, b, c, d, e, f), a, b, c, d, e, f);
    }

    private KernelCase ruggedness(int radius) {
        Mask disk = Mask.disk(radius);
        byte[] cells = new byte[disk.width() * disk.height()];
        for (int cell = 0; cell < cells.length; cell++) {
            cells[cell] = (byte) (disk.isOn(cell % disk.width() - radius, cell / disk.width() - radius) ? 1 : 0);
        }
        return of(
                "ruggedness disk " + disk.width(),
                photo(F32, C1),
                RuggednessFilter.of(disk),
                cells,
                radius,
                disk.count());
    }

    /** The twin takes its weights from {@code expf}. */
    private KernelCase bilateral(Layout layout) {
        float rangeScale = (float) Math.sqrt(0.5) / (25 * layout.channels());
        return of(
                        "bilateral 11x11",
                        noise(U8, layout),
                        BilateralFilter.of(Mask.square(11), 3, 25),
                        0.5f / 9,
                        rangeScale)
                .within(1);
    }

    private KernelCase gaussian(int size, Layout layout) {
        double sigma = size / 6.0;
        IntToDoubleFunction bell = i -> Math.exp(-0.5 * Math.pow((i - (size - 1) / 2.0) / sigma, 2));
        double total = IntStream.range(0, size).mapToDouble(bell).sum();
        Object weights = table(size, i -> bell.applyAsDouble(i) / total);
        return of("gaussian " + size + "x" + size, noise(U8, layout), GaussianFilter.ofSize(size, sigma), weights);
    }

    private KernelCase median(int size, PixelType type) {
        return of("median " + size + "x" + size, noise(type, C1), MedianFilter.of(Mask.square(size)));
    }

    private KernelCase of(String name, InputImage input, GeneratedFilter filter, Object... values) {
        KernelCase.OutputImage output = new KernelCase.OutputImage(input.type(), input.layout(), width, height);
        return new KernelCase(name, filter, List.of(input), output, List.of(values), 0);
    }

    private static InputImage noise(PixelType type, Layout layout) {
        return new InputImage(Motif.NOISE, type, layout);
    }

    private static InputImage photo(PixelType type, Layout layout) {
        return new InputImage(Motif.PHOTO, type, layout);
    }

    private static float[] table(int length, IntToDoubleFunction entry) {
        float[] table = new float[length];
        for (int i = 0; i < length; i++) {
            table[i] = (float) entry.applyAsDouble(i);
        }
        return table;
    }
}
