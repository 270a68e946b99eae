package filtersmith.cli.internal.steps;

import filtersmith.filters.AbsoluteDifferenceFilter;
import filtersmith.filters.AddFilter;
import filtersmith.filters.AffineWarpFilter;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.BlendFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.CropFilter;
import filtersmith.filters.DerivativeTo64fFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.DivideFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.ExtractChannelFilter;
import filtersmith.filters.FlipFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MaximumFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MergeChannelsFilter;
import filtersmith.filters.MinimumFilter;
import filtersmith.filters.MorphologicalGradientFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.MultiplyFilter;
import filtersmith.filters.PadFilter;
import filtersmith.filters.PasteFilter;
import filtersmith.filters.PercentileFilter;
import filtersmith.filters.PerspectiveWarpFilter;
import filtersmith.filters.RemapFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.SeparableConvolutionFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.filters.TransposeFilter;
import filtersmith.filters.UnsharpMaskFilter;
import filtersmith.filters.VarianceFilter;
import java.util.List;
import java.util.stream.Stream;

/** The steps that have a name. A kernel takes its variants from its generated class, and by default its parameters too. */
public final class BuiltIns {
    private BuiltIns() {}

    /** Returns the steps in the order that {@code list} shows them. */
    public static List<StepKind> all() {
        return Stream.of(
                        plain(),
                        ColourSteps.all(),
                        ContrastSteps.all(),
                        RecipeSteps.all(),
                        ObjectSteps.all(),
                        TimeSteps.all())
                .flatMap(List::stream)
                .toList();
    }

    private static List<StepKind> plain() {
        return List.of(
                new StepKind("box", "The mean under a mask.", BoxFilter.class),
                new StepKind("gaussian", "A Gaussian blur. Sigma is in pixels.", GaussianFilter.class),
                new StepKind("median", "The median under a mask.", MedianFilter.class),
                new StepKind("percentile", "A percentile, from 0 to 100, under a mask.", PercentileFilter.class),
                new StepKind("variance", "The variance under a mask. The result is 32f.", VarianceFilter.class),
                new StepKind(
                        "bilateral",
                        "Smooths, but keeps edges. The sigmas are in pixels and in sample values.",
                        BilateralFilter.class),
                new StepKind(
                                "unsharp",
                                "Sharpens by adding the difference from a Gaussian blur.",
                                UnsharpMaskFilter.class)
                        .madeBy(ToneSteps.class),
                new StepKind("dilate", "The greatest sample under a mask, by default 3x3.", DilateFilter.class),
                new StepKind("erode", "The least sample under a mask, by default 3x3.", ErodeFilter.class),
                new StepKind("open", "Erodes, then dilates: removes small bright details.", ErodeFilter.class)
                        .madeBy(MorphologyFilter.class),
                new StepKind("close", "Dilates, then erodes: fills small dark details.", DilateFilter.class)
                        .madeBy(MorphologyFilter.class),
                new StepKind("tophat", "The image minus its opening.", ErodeFilter.class)
                        .madeBy(MorphologyFilter.class),
                new StepKind("blackhat", "The closing minus the image.", DilateFilter.class)
                        .madeBy(MorphologyFilter.class),
                new StepKind(
                        "gradient",
                        "The greatest sample under a mask minus the least.",
                        MorphologicalGradientFilter.class),
                new StepKind("row", "A convolution along each row.", ConvolutionFilter.class)
                        .madeBy(ConvolutionSteps.class),
                new StepKind("column", "A convolution down each column.", ConvolutionFilter.class)
                        .madeBy(ConvolutionSteps.class),
                new StepKind(
                                "convolve",
                                "A 2D convolution. Weights go row by row; a square needs no size.",
                                ConvolutionFilter.class)
                        .madeBy(ConvolutionSteps.class),
                new StepKind(
                                "separable",
                                "A convolution with the product of a row and a column.",
                                SeparableConvolutionFilter.class)
                        .madeBy(ConvolutionSteps.class),
                new StepKind(
                                "sobel",
                                "A Sobel derivative of size 3, 5 or 7. The result is 16s, 32f or 64f.",
                                DerivativeTo64fFilter.class)
                        .madeBy(DerivativeSteps.class),
                new StepKind(
                                "scharr",
                                "A 3x3 Scharr derivative. The result is 16s, 32f or 64f.",
                                DerivativeTo64fFilter.class)
                        .madeBy(DerivativeSteps.class),
                new StepKind(
                                "laplacian",
                                "The Laplacian, by default of four neighbours. The result is 16s, 32f or 64f.",
                                DerivativeTo64fFilter.class)
                        .madeBy(DerivativeSteps.class),
                new StepKind(
                                "resize",
                                "Scales to a size, or to fit within one. Shrinking is antialiased.",
                                ResizeFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind("letterbox", "Fits into the middle of a size, between two bars.", ResizeFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind("crop", "A rectangle, from its top left pixel.", CropFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind("pad", "Adds margins, which show the --border.", PadFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind("flip", "Mirrors: x swaps left and right, and y top and bottom.", FlipFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind("transpose", "Turns rows into columns.", TransposeFilter.class),
                new StepKind("rotate", "Turns anticlockwise. Quarter turns are exact.", AffineWarpFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind(
                                "affine",
                                "Warps by a 2x3 matrix, or by 3 or more points given as x/y/x/y/...",
                                AffineWarpFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind(
                                "perspective",
                                "Warps by a 3x3 matrix, or by 4 or more points given as x/y/x/y/...",
                                PerspectiveWarpFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind(
                                "remap",
                                "Reads the first input at the columns and rows in two more, of 32f.",
                                RemapFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind("composite", "Lays the second input over the first, at a place.", PasteFilter.class)
                        .madeBy(GeometryFactories.class),
                new StepKind("add", "The sum of two inputs.", AddFilter.class),
                new StepKind("subtract", "The first input minus the second.", SubtractFilter.class),
                new StepKind("difference", "The absolute difference of two inputs.", AbsoluteDifferenceFilter.class),
                new StepKind("multiply", "The product of two inputs.", MultiplyFilter.class),
                new StepKind("divide", "The first input over the second.", DivideFilter.class),
                new StepKind("minimum", "The lesser sample of two inputs.", MinimumFilter.class),
                new StepKind("maximum", "The greater sample of two inputs.", MaximumFilter.class),
                new StepKind("blend", "A weighted sum of two inputs.", BlendFilter.class),
                new StepKind("merge", "Three gray inputs as red, green and blue.", MergeChannelsFilter.class),
                new StepKind(
                                "threshold",
                                "Compares with a level, or finds Otsu's. By default, gives white above it and 0 elsewhere.",
                                ThresholdFilter.class)
                        .madeBy(ToneSteps.class),
                new StepKind(
                                "convert",
                                "sample * scale + offset, rounded and saturated to a pixel type.",
                                ConvertTo8uFilter.class)
                        .madeBy(ToneSteps.class),
                new StepKind(
                                "gray",
                                "A weighted sum of red, green and blue, by default the BT.601 luma.",
                                GrayFilter.class)
                        .madeBy(ToneSteps.class),
                new StepKind("channel", "One channel, counted from 0, as a gray image.", ExtractChannelFilter.class)
                        .madeBy(ToneSteps.class),
                new StepKind(
                                "swap",
                                "Reorders channels, counted from 0. Four need --alpha filter.",
                                ChannelSwapFilter.class)
                        .madeBy(ToneSteps.class));
    }
}
