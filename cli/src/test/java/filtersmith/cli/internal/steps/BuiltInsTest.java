package filtersmith.cli.internal.steps;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Connectivity;
import filtersmith.DistanceFilter;
import filtersmith.ImageFilter;
import filtersmith.LabelFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.filters.AbsoluteDifferenceFilter;
import filtersmith.filters.AddFilter;
import filtersmith.filters.AffineWarpFilter;
import filtersmith.filters.AutoContrastFilter;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.BlendFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.CannyFilter;
import filtersmith.filters.ChannelLookUpFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ClaheFilter;
import filtersmith.filters.ClearEdgeFilter;
import filtersmith.filters.ColourMapFilter;
import filtersmith.filters.ColourScale;
import filtersmith.filters.Conductance;
import filtersmith.filters.ConvertTo16sFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.CropFilter;
import filtersmith.filters.Derivative;
import filtersmith.filters.DerivativeTo16sFilter;
import filtersmith.filters.DerivativeTo32fFilter;
import filtersmith.filters.DerivativeTo64fFilter;
import filtersmith.filters.DifferenceOfGaussiansFilter;
import filtersmith.filters.DiffusionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.DivideFilter;
import filtersmith.filters.DoubleConvolutionFilter;
import filtersmith.filters.DoubleSeparableConvolutionFilter;
import filtersmith.filters.EqualizeFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.ExtractAlphaFilter;
import filtersmith.filters.ExtractChannelFilter;
import filtersmith.filters.FillHolesFilter;
import filtersmith.filters.FlipFilter;
import filtersmith.filters.FloatConvolutionFilter;
import filtersmith.filters.FloatSeparableConvolutionFilter;
import filtersmith.filters.FourChannelSwapFilter;
import filtersmith.filters.FrameDifferenceFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GaussianThresholdFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.GuidedFilter;
import filtersmith.filters.HarrisFilter;
import filtersmith.filters.HsvToRgbFilter;
import filtersmith.filters.JointGuidedFilter;
import filtersmith.filters.LabToRgbFilter;
import filtersmith.filters.LinearToSrgbFilter;
import filtersmith.filters.LookUpFilter;
import filtersmith.filters.MaximumFilter;
import filtersmith.filters.MeanThresholdFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MergeChannelsFilter;
import filtersmith.filters.MinimumFilter;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.filters.MorphologicalGradientFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.MultiplyFilter;
import filtersmith.filters.OtsuThresholdFilter;
import filtersmith.filters.OverlayFilter;
import filtersmith.filters.PadFilter;
import filtersmith.filters.PercentileFilter;
import filtersmith.filters.PerspectiveWarpFilter;
import filtersmith.filters.PremultiplyFilter;
import filtersmith.filters.PyramidDownFilter;
import filtersmith.filters.PyramidUpFilter;
import filtersmith.filters.RemapFilter;
import filtersmith.filters.RemoveSmallObjectsFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.RgbToHsvFilter;
import filtersmith.filters.RgbToLabFilter;
import filtersmith.filters.RgbToYCbCrFilter;
import filtersmith.filters.RichardsonLucyFilter;
import filtersmith.filters.RotateFilter;
import filtersmith.filters.RunningMeanFilter;
import filtersmith.filters.SauvolaThresholdFilter;
import filtersmith.filters.SeparableConvolutionFilter;
import filtersmith.filters.SrgbToLinearFilter;
import filtersmith.filters.StructureTensorFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.filters.TemporalDenoiseFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.filters.Transform;
import filtersmith.filters.TransposeFilter;
import filtersmith.filters.UnpremultiplyFilter;
import filtersmith.filters.UnsharpMaskFilter;
import filtersmith.filters.VarianceFilter;
import filtersmith.filters.WarpMethod;
import filtersmith.filters.YCbCrToRgbFilter;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ReflectionSupport;

final class BuiltInsTest {
    private static final int[] WHOLE = {1, 2, 3, 4};
    private static final float[] FLOATS = {0.1f, 2, 3, 4};
    private static final double[] DOUBLES = {0.1, 2, 3, 4};
    private static final Mask THREE = Mask.square(3);

    record Case(String typed, PixelType input, ImageFilter expected) {}

    static List<Case> cases() {
        return List.of(
                new Case("box:size=7x3", U8, BoxFilter.of(Mask.rectangle(7, 3))),
                new Case(
                        "box:size=5,shape=disk,anchor=0x1",
                        U8,
                        BoxFilter.of(Mask.disk(2).withAnchor(0, 1))),
                new Case("gaussian:sigma=1.5", U8, GaussianFilter.of(1.5)),
                new Case("gaussian:size=5,sigma=1", U8, GaussianFilter.ofSize(5, 1)),
                new Case("median:size=3,shape=cross", U8, MedianFilter.of(Mask.cross(3, 3))),
                new Case("percentile:size=5,percent=90", U8, PercentileFilter.of(Mask.square(5), 90)),
                new Case("variance:size=3", U8, VarianceFilter.of(Mask.square(3))),
                new Case("temporaldenoise:motion=0.2", U8, TemporalDenoiseFilter.of(51, 0.8)),
                new Case("runningmean:weight=0.25", U8, RunningMeanFilter.of(0.25)),
                new Case("framedifference", U8, FrameDifferenceFilter.of()),
                new Case("bilateral:sigmaSpace=2,sigmaRange=30", U8, BilateralFilter.of(2, 30)),
                new Case("unsharp:sigma=2", U8, UnsharpMaskFilter.of(2, 1)),
                new Case("dilate", U8, DilateFilter.of(THREE)),
                new Case("erode:size=3x1,shape=1/1/0", U8, ErodeFilter.of(Mask.of(3, 1, true, true, false))),
                new Case("open:size=3", U8, MorphologyFilter.open(THREE)),
                new Case("close:size=3", U8, MorphologyFilter.close(THREE)),
                new Case("Top-Hat:size=3", U8, MorphologyFilter.topHat(THREE)),
                new Case("blackhat:size=3", U8, MorphologyFilter.blackHat(THREE)),
                new Case("gradient:size=3", U8, MorphologicalGradientFilter.of(THREE)),
                new Case("row:weights=1/2/3/4", U8, ConvolutionFilter.row(WHOLE, 1)),
                new Case("row:weights=0.1/2/3/4,anchor=1", U8, FloatConvolutionFilter.row(FLOATS, 1)),
                new Case("column:weights=1/2/3/4,anchor=0,divisor=10", U8, ConvolutionFilter.column(WHOLE, 0, 10)),
                new Case("column:weights=0.1/2/3/4", F64, DoubleConvolutionFilter.column(DOUBLES)),
                new Case("convolve:weights=1/2/3/4,divisor=3", U8, ConvolutionFilter.of(Mask.square(2), WHOLE, 3)),
                new Case(
                        "convolve:weights=0.1/2/3/4,size=1x4,anchor=0x3",
                        F32,
                        FloatConvolutionFilter.column(FLOATS, 3)),
                new Case(
                        "separable:row=1/2/3/4,column=5,divisor=2",
                        U8,
                        SeparableConvolutionFilter.of(WHOLE, new int[] {5}, 2)),
                new Case(
                        "separable:row=0.1/2/3/4,column=5,anchor=3x0",
                        U16,
                        FloatSeparableConvolutionFilter.of(FLOATS, new float[] {5}, 3, 0)),
                new Case(
                        "separable:row=5,column=0.1/2/3/4",
                        F64,
                        DoubleSeparableConvolutionFilter.of(new double[] {5}, DOUBLES)),
                new Case("sobel", U8, DerivativeTo16sFilter.of(Derivative.sobelX())),
                new Case("sobel:axis=y,size=7", U8, DerivativeTo32fFilter.of(Derivative.sobel(0, 1, 7))),
                new Case("sobel:dy=2,to=64f", U8, DerivativeTo64fFilter.of(Derivative.sobel(0, 2, 3))),
                new Case("scharr:axis=y", U16, DerivativeTo32fFilter.of(Derivative.scharrY())),
                new Case("laplacian", F64, DerivativeTo64fFilter.of(Derivative.laplacian())),
                new Case("threshold:level=9", U16, ThresholdFilter.binary(9, 65_535)),
                new Case("threshold:level=9,mode=inverse,value=2", U8, ThresholdFilter.binaryInverse(9, 2)),
                new Case("threshold:level=9,mode=replace-above", U8, ThresholdFilter.replaceAbove(9, 9)),
                new Case("threshold:level=9,mode=keep_above", U8, ThresholdFilter.keepAbove(9, 0)),
                new Case("convert:to=8u,scale=2,offset=-3", F32, ConvertTo8uFilter.of(2, -3)),
                new Case("resize:fit=4x3,method=cubic", U8, ResizeFilter.fit(4, 3, ResizeMethod.CUBIC)),
                new Case(
                        "resize:size=4x3,antialias=false",
                        U8,
                        ResizeFilter.of(Resampling.to(4, 3).withAntialiasing(false))),
                new Case("letterbox:size=4x3,fill=1/2/3", U8, ResizeFilter.letterbox(4, 3, 1, 2, 3)),
                new Case("crop:x=1,y=2,size=3x4", U8, CropFilter.of(1, 2, new Size(3, 4))),
                new Case("pad:margin=2", U8, PadFilter.of(2)),
                new Case("pad:top=1,right=2", U8, PadFilter.of(0, 1, 2, 0)),
                new Case("flip:axis=y", U8, FlipFilter.topBottom()),
                new Case("transpose", U8, TransposeFilter.of()),
                new Case("rotate:degrees=5,expand=false", U8, RotateFilter.of(5).keepingSize()),
                new Case("affine:matrix=1/2/3/4/5/6", U8, AffineWarpFilter.of(Transform.of(1, 2, 3, 4, 5, 6))),
                new Case(
                        "perspective:matrix=1/2/3/4/5/6/7/8/1",
                        U8,
                        PerspectiveWarpFilter.of(Transform.of(1, 2, 3, 4, 5, 6, 7, 8, 1))),
                new Case("remap:method=cubic", U8, RemapFilter.of(WarpMethod.CUBIC)),
                new Case("composite:x=1,y=2,opacity=0.5", U8, OverlayFilter.at(1, 2, 0.5)),
                new Case("add", U8, AddFilter.of()),
                new Case("subtract", U8, SubtractFilter.of()),
                new Case("difference", U8, AbsoluteDifferenceFilter.of()),
                new Case("multiply", U8, MultiplyFilter.of()),
                new Case("divide", U8, DivideFilter.of()),
                new Case("minimum", U8, MinimumFilter.of()),
                new Case("maximum", U8, MaximumFilter.of()),
                new Case("blend:fraction=0.25", U8, BlendFilter.of(0.25)),
                new Case("merge", U8, MergeChannelsFilter.of()),
                new Case("convert:to=16u", U8, ConvertTo16uFilter.of(1, 0)),
                new Case("convert:scale=2", S16, ConvertTo16sFilter.of(2, 0)),
                new Case("convert:to=32f", U8, ConvertTo32fFilter.of(1, 0)),
                new Case("convert:to=F64", U8, ConvertTo64fFilter.of(1, 0)),
                new Case("hsv", U8, RgbToHsvFilter.of()),
                new Case("fromhsv:turn=180", U8, HsvToRgbFilter.of(180)),
                new Case("lab", U8, RgbToLabFilter.of()),
                new Case("fromlab", U8, LabToRgbFilter.of()),
                new Case("ycbcr", U8, RgbToYCbCrFilter.of()),
                new Case(
                        "fromycbcr:matrix=bt709,range=limited",
                        U8,
                        YCbCrToRgbFilter.of(YuvMatrix.BT709, YuvRange.LIMITED)),
                new Case("linear", U16, SrgbToLinearFilter.of()),
                new Case("fromlinear", U16, LinearToSrgbFilter.of()),
                new Case("premultiply", U8, PremultiplyFilter.of()),
                new Case("unpremultiply", U8, UnpremultiplyFilter.of()),
                new Case("lut:table=0.1/2/3/4", U8, LookUpFilter.of(FLOATS)),
                new Case(
                        "lut:red=0.1/2/3/4,green=0/0/0/0,blue=0.1/2/3/4",
                        U8,
                        ChannelLookUpFilter.of(FLOATS, new float[4], FLOATS)),
                new Case("colourmap", U16, ColourMapFilter.of(ColourScale.VIRIDIS.colours(), 0, 65_535)),
                new Case(
                        "colourmap:colours=000001/FF8000,low=5",
                        U8,
                        ColourMapFilter.of(new int[] {1, 0xFF8000}, 5, 255)),
                new Case("threshold:level=otsu", U16, OtsuThresholdFilter.of().withWhite(65_535)),
                new Case("adaptive:size=3,offset=2", U8, MeanThresholdFilter.of(THREE, 2, 255)),
                new Case("adaptive:sigma=2", F32, GaussianThresholdFilter.of(2, 0, 1)),
                new Case("sauvola:size=3", U8, SauvolaThresholdFilter.of(THREE, 0.2, 255)),
                new Case(
                        "auto-contrast:low=1,high=99",
                        U8,
                        AutoContrastFilter.of(1, 99).withWhite(255)),
                new Case("equalize", U8, EqualizeFilter.of().withWhite(255)),
                new Case("clahe:tiles=4x2", U8, ClaheFilter.of(2, 4, 2).withWhite(255)),
                new Case("canny:low=5,high=9", U8, new ObjectSteps.OnGray(CannyFilter.of(5, 9))),
                new Case("canny:low=5,high=9,norm=l2", U8, new ObjectSteps.OnGray(CannyFilter.euclidean(5, 9))),
                new Case("harris:block=2,size=5", U8, new ObjectSteps.OnGray(HarrisFilter.of(2, 5, 0.04))),
                new Case("dog:low=2", U8, DifferenceOfGaussiansFilter.of(2, 3.2)),
                new Case("guided:radius=3,epsilon=90", U8, GuidedFilter.of(3, 90)),
                new Case("joint-guided:radius=3,epsilon=90", U8, JointGuidedFilter.of(3, 90)),
                new Case("diffusion:edge=9", U8, DiffusionFilter.of(10, 9)),
                new Case(
                        "diffusion:edge=9,rounds=2,rate=0.1,conductance=rational",
                        U8,
                        DiffusionFilter.of(2, 9, 0.1, Conductance.RATIONAL)),
                new Case("deconvolve:sigma=2", U8, RichardsonLucyFilter.gaussian(2, 10)),
                new Case(
                        "deconvolve:weights=0.1/2/3/4,rounds=3",
                        U8,
                        RichardsonLucyFilter.of(Mask.square(2), FLOATS, 3)),
                new Case("structuretensor:part=xy", U8, StructureTensorFilter.of(1, StructureTensorFilter.Part.XY)),
                new Case("pyramiddown", U8, PyramidDownFilter.of()),
                new Case("pyramidup:size=5x4", U8, PyramidUpFilter.to(new Size(5, 4))),
                new Case("pyramiddetail", U8, RecipeSteps.pyramidDetail()),
                new Case("fillholes", U8, FillHolesFilter.of(Connectivity.FOUR)),
                new Case("removesmall:area=7,connectivity=4", U8, RemoveSmallObjectsFilter.of(7, Connectivity.FOUR)),
                new Case("clearedge", U8, ClearEdgeFilter.of(Connectivity.EIGHT)),
                new Case("label", U8, LabelFilter.of(Connectivity.EIGHT)),
                new Case("label:connectivity=4", U8, LabelFilter.of(Connectivity.FOUR)),
                new Case("distance", U8, DistanceFilter.of()),
                new Case("gray", U8, GrayFilter.ofRgb()),
                new Case("gray:blue=3,red=1,green=2", U8, GrayFilter.of(1, 2, 3)),
                new Case("channel:index=2", U8, ExtractChannelFilter.of(2)),
                new Case("channel:index=3", U8, ExtractAlphaFilter.of()),
                new Case("swap", U8, ChannelSwapFilter.redAndBlue()),
                new Case("swap:order=3/0/1/2", U8, FourChannelSwapFilter.of(3, 0, 1, 2)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aStepIsTheLibrarysFilter(Case step) {
        StepText text = StepText.parse(step.typed);
        assertThat(new Step(kind(step), text).filterFor(step.input)).isEqualTo(step.expected);
    }

    /** The truncating filters are for programs that are ported, and every step minds missing pixels. */
    @Test
    void everyBuiltInFilterOfOneInputHasAStep() {
        String builtIns = BoxFilter.class.getPackageName();
        List<Class<?>> filters = ReflectionSupport.findAllClassesInPackage(
                builtIns,
                type -> ImageFilter.class.isAssignableFrom(type)
                        && Modifier.isPublic(type.getModifiers())
                        && type.getPackageName().equals(builtIns)
                        && type.getProtectionDomain().equals(BoxFilter.class.getProtectionDomain())
                        && !type.getSimpleName().startsWith("Truncating")
                        && type != MissingPixelsFilter.class
                        && takesOneImage(type),
                name -> true);
        assertThat(cases().stream()
                        .map(step -> step.expected instanceof ObjectSteps.OnGray gray ? gray.filter() : step.expected)
                        .map(Object::getClass)
                        .filter(type -> type.getPackageName().equals(builtIns))
                        .filter(BuiltInsTest::takesOneImage)
                        .distinct()
                        .toList())
                .containsExactlyElementsIn(filters);
    }

    @Test
    void everyStepHasACase() {
        assertThat(cases().stream().map(step -> kind(step).name()).distinct().toList())
                .containsExactlyElementsIn(
                        BuiltIns.all().stream().map(StepKind::name).toList());
    }

    private static boolean takesOneImage(Class<?> filter) {
        return Arrays.stream(filter.getMethods())
                .anyMatch(method -> method.getName().equals("apply") && method.getParameterCount() == 1);
    }

    private static StepKind kind(Case step) {
        return new Steps(new PrintWriter(new StringWriter())).find(StepText.parse(step.typed));
    }
}
