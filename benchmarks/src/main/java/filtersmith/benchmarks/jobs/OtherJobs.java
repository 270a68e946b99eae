package filtersmith.benchmarks.jobs;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.AbsoluteDifferenceFilter;
import filtersmith.filters.AddFilter;
import filtersmith.filters.CannyFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.Conductance;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.Derivative;
import filtersmith.filters.DerivativeTo16sFilter;
import filtersmith.filters.DerivativeTo32fFilter;
import filtersmith.filters.DifferenceOfGaussiansFilter;
import filtersmith.filters.DiffusionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.DivideFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.ExtractChannelFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.GuidedFilter;
import filtersmith.filters.HarrisFilter;
import filtersmith.filters.JointGuidedFilter;
import filtersmith.filters.LinearToSrgbFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MergeChannelsFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.MultiplyFilter;
import filtersmith.filters.Pyramid;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.RgbToYCbCrFilter;
import filtersmith.filters.RichardsonLucyFilter;
import filtersmith.filters.SrgbToLinearFilter;
import filtersmith.filters.StructureTensor;
import filtersmith.filters.StructureTensorFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.filters.UnsharpMaskFilter;
import filtersmith.filters.YCbCrToRgbFilter;
import java.util.List;

/** Graphs of many other shapes, which show whether fusing serves more than five jobs. Each makes its filters once. */
final class OtherJobs {
    private static final ImageFilter ADD = AddFilter.of();
    private static final ImageFilter SUBTRACT = SubtractFilter.of();
    private static final ImageFilter MULTIPLY = MultiplyFilter.of();
    private static final ImageFilter LENGTH = LengthFilter.of();
    private static final ImageFilter SOFTEN = GaussianFilter.ofSize(5, 1);
    private static final ImageFilter BLUR = GaussianFilter.of(2);
    private static final ImageFilter GRAY = GrayFilter.ofRgb();
    private static final ImageFilter SOBEL_X = DerivativeTo32fFilter.of(Derivative.sobelX());
    private static final ImageFilter SOBEL_Y = DerivativeTo32fFilter.of(Derivative.sobelY());
    private static final ImageFilter ERODE = ErodeFilter.of3x3();
    private static final ImageFilter DILATE = DilateFilter.of3x3();

    private OtherJobs() {}

    static List<WholeJob> all() {
        WholeJob slopes = WholeJob.of("gradient length", F32, C1, OtherJobs::gradientLength);
        WholeJob edges = WholeJob.of("gray blur edges threshold", U8, C3, edges());
        WholeJob normalised = WholeJob.of("local normalisation", F32, C1, localNormalisation());
        WholeJob restored = WholeJob.of("richardson-lucy 5 rounds", F32, C1, RichardsonLucyFilter.gaussian(1, 5)::run);
        WholeJob bands = WholeJob.of(
                "laplacian pyramid", F32, C1, in -> Pyramid.laplacian(in, 5).levels());
        Graph<Image, StructureTensor> tensor = StructureTensor.graph(1.5);
        EnergyFilter energy = EnergyFilter.of();
        ImageFilter laplacian = DerivativeTo16sFilter.of(Derivative.laplacian());
        ImageFilter halving = ResizeFilter.of(1920, 1080);
        return List.of(
                slopes,
                edges,
                WholeJob.of("two sobels", U8, C1, in -> List.of(SOBEL_X.run(in), SOBEL_Y.run(in))),
                WholeJob.of("hessian outputs", F32, C1, hessian()),
                WholeJob.of("corner peaks", F32, C1, cornerPeaks()),
                WholeJob.of("built-in harris", U8, C1, HarrisFilter.of()::run),
                WholeJob.of("built-in canny", U8, C1, CannyFilter.euclidean(Jobs.CANNY_LOW, Jobs.CANNY_HIGH)::run),
                WholeJob.of("sharpened luma", U8, C3, sharpenedLuma()),
                WholeJob.of("high-pass sharpening", U8, C4, in -> two(ADD, in, two(SUBTRACT, in, SOFTEN.run(in)))),
                WholeJob.of("top-hat 3x3", U8, C1, in -> two(SUBTRACT, in, DILATE.run(ERODE.run(in)))),
                WholeJob.of("top-hat 15x15", U16, C1, MorphologyFilter.topHat(Mask.square(15))::run),
                WholeJob.of("dilation minus erosion", U8, C3, in -> two(SUBTRACT, DILATE.run(in), ERODE.run(in))),
                WholeJob.ofTwo("cleaned motion mask", U8, C1, motionMask()),
                normalised,
                WholeJob.of("structure tensor", F32, C1, in -> components(tensor.apply(in))),
                WholeJob.of(
                        "coherence", U8, C1, StructureTensorFilter.of(1, StructureTensorFilter.Part.COHERENCE)::run),
                WholeJob.of("three bands", F32, C1, threeBands()),
                WholeJob.of("colour difference of gaussians", U8, C3, DifferenceOfGaussiansFilter.of(1, 1.6)::run),
                WholeJob.of("colour guided radius 4", U8, C3, GuidedFilter.of(4, 400)::run),
                WholeJob.ofTwo("joint guided radius 16", F32, C1, withBoth(JointGuidedFilter.of(16, 0.01))),
                WholeJob.of(
                        "rational diffusion 5 rounds",
                        U16,
                        C1,
                        DiffusionFilter.of(5, 5000, 0.25, Conductance.RATIONAL)::run),
                WholeJob.of(
                        "tukey diffusion 10 rounds", F32, C1, DiffusionFilter.of(10, 0.2, 0.2, Conductance.TUKEY)::run),
                restored,
                bands,
                WholeJob.of("blur then resize", U8, C3, SOFTEN.then(halving)::run),
                WholeJob.of(
                        "gray sharpen resize",
                        U8,
                        C3,
                        GRAY.then(UnsharpMaskFilter.of(0.6, 1)).then(ResizeFilter.of(1280, 720))::run),
                WholeJob.of("blur then letterbox", F32, C3, SOFTEN.then(ResizeFilter.letterbox(640, 640, 0.5))::run),
                WholeJob.of(
                        "sharpen then resize",
                        F32,
                        C1,
                        UnsharpMaskFilter.of(0.6, 1).then(halving)::run),
                WholeJob.of("gradient then resize", U8, C1, in -> halving.run(gradientLength(in))),
                WholeJob.of("dilate then resize", U16, C1, DILATE.then(ResizeFilter.of(1280, 720))::run),
                WholeJob.of("focus measure", U8, C1, in -> energy.run(laplacian.run(in))),
                WholeJob.ofTwo(
                        "blurred error measure",
                        F32,
                        C1,
                        in -> energy.run(SOFTEN.run(two(SUBTRACT, in.first(), in.second())))),
                WholeJob.of(
                        "despeckle then blur", U8, C1, DespeckleFilter.of(12).then(SOFTEN)::run),
                WholeJob.of("life 8 rounds", U8, C1, life()),
                WholeJob.ofTwo("jacobi 12 rounds", F32, C1, jacobi()),
                WholeJob.ofTwo("flat field", U16, C1, flatField()),
                WholeJob.of("eight point steps", U8, C3, grading()),
                Jobs.HARRIS.at(Jobs.FULL_HD),
                slopes.at(Jobs.FULL_HD),
                edges.at(Jobs.FULL_HD),
                normalised.at(Jobs.FULL_HD),
                restored.at(Jobs.FULL_HD));
    }

    private static Image two(ImageFilter filter, Image first, Image second) {
        return filter.run(List.of(first, second));
    }

    private static Graph.Body<WholeJob.Pair, Object> withBoth(ImageFilter filter) {
        return in -> two(filter, in.first(), in.second());
    }

    private static List<Image> components(StructureTensor tensor) {
        return List.of(tensor.xx(), tensor.xy(), tensor.yy());
    }

    private static Image gradientLength(Image in) {
        return two(LENGTH, SOBEL_X.run(in), SOBEL_Y.run(in));
    }

    private static Graph.Body<Image, Object> edges() {
        ImageFilter mask = ThresholdFilter.binary(60, 255).then(ConvertTo8uFilter.of(1, 0));
        return in -> mask.run(gradientLength(SOFTEN.run(GRAY.run(in))));
    }

    private static Graph.Body<Image, Object> hessian() {
        CurvaturesFilter curvatures = CurvaturesFilter.of();
        return in -> curvatures.run(List.of(SOFTEN.run(in)));
    }

    private static Graph.Body<Image, Object> cornerPeaks() {
        ImageFilter peaks = PeaksFilter.of(1);
        return in -> peaks.run(Jobs.harris(in));
    }

    private static Graph.Body<Image, Object> sharpenedLuma() {
        ImageFilter split = RgbToYCbCrFilter.of();
        List<ImageFilter> planes = List.of(
                ExtractChannelFilter.of(0).then(UnsharpMaskFilter.of(0.6, 1)),
                ExtractChannelFilter.of(1).then(SOFTEN),
                ExtractChannelFilter.of(2).then(SOFTEN));
        ImageFilter join = MergeChannelsFilter.of().then(YCbCrToRgbFilter.of());
        return in -> {
            Image colours = split.run(in);
            return join.run(planes.stream().map(plane -> plane.run(colours)).toList());
        };
    }

    private static Graph.Body<WholeJob.Pair, Object> motionMask() {
        return withBoth(AbsoluteDifferenceFilter.of()
                .then(ThresholdFilter.binary(20, 255))
                .then(ERODE)
                .then(DILATE)
                .then(DILATE)
                .then(ERODE));
    }

    private static Graph.Body<Image, Object> localNormalisation() {
        ImageFilter quotient = OverDeviationFilter.of();
        return in -> {
            Image detail = two(SUBTRACT, in, BLUR.run(in));
            return two(quotient, detail, BLUR.run(two(MULTIPLY, detail, detail)));
        };
    }

    private static Graph.Body<Image, Object> threeBands() {
        ImageFilter fine = GaussianFilter.of(1);
        ImageFilter coarse = GaussianFilter.of(4);
        return in -> {
            Image first = fine.run(in);
            Image second = BLUR.run(in);
            return List.of(
                    two(SUBTRACT, in, first), two(SUBTRACT, first, second), two(SUBTRACT, second, coarse.run(in)));
        };
    }

    private static Graph.Body<Image, Object> life() {
        ImageFilter seed = ThresholdFilter.binary(100, 1);
        ImageFilter round = LifeFilter.of();
        return in -> {
            Image cells = seed.run(in);
            for (int i = 0; i < 8; i++) {
                cells = round.run(cells);
            }
            return cells;
        };
    }

    private static Graph.Body<WholeJob.Pair, Object> jacobi() {
        ImageFilter round = RelaxFilter.of();
        return in -> {
            Image guess = in.first();
            for (int i = 0; i < 12; i++) {
                guess = two(round, guess, in.second());
            }
            return guess;
        };
    }

    private static Graph.Body<WholeJob.Pair, Object> flatField() {
        ImageFilter signal = ConvertTo32fFilter.of(1, -100);
        ImageFilter gain = ConvertTo32fFilter.of(1, 1000);
        ImageFilter corrected =
                DivideFilter.of(20_000).then(ConvertTo16uFilter.of(1, 0)).then(MedianFilter.of(Mask.square(3)));
        return in -> two(corrected, signal.run(in.first()), gain.run(in.second()));
    }

    private static Graph.Body<Image, Object> grading() {
        return ConvertTo32fFilter.of(1 / 255.0, 0)
                .then(ChannelSwapFilter.redAndBlue())
                .then(SrgbToLinearFilter.of())
                .then(ConvertTo32fFilter.of(1.4, -0.02))
                .then(VignetteFilter.of())
                .then(ThresholdFilter.replaceAbove(1, 1))
                .then(LinearToSrgbFilter.of())
                .then(ConvertTo8uFilter.of(255, 0))::run;
    }
}
