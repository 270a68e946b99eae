package filtersmith.filters;

import filtersmith.ImageFilter;
import filtersmith.Mask;
import java.util.List;

/** One or more of each built-in beyond NPP's catalogue, for the tests that go through them all. */
final class EverydayFilters {
    private EverydayFilters() {}

    /** Their bits are the same on every device. */
    static List<ImageFilter> exact() {
        return List.of(
                GaussianFilter.ofSize(5, 3, 1.1, 0.7),
                UnsharpMaskFilter.of(0.4, 1.5, 3),
                DerivativeTo16sFilter.of(Derivative.sobelX()),
                DerivativeTo32fFilter.of(Derivative.scharrY()),
                DerivativeTo64fFilter.of(Derivative.laplacian()),
                MedianFilter.of(Mask.square(3)),
                MorphologicalGradientFilter.of(Mask.cross(3, 3)),
                ThresholdFilter.keepAbove(99.5, 7.5),
                GrayFilter.ofRgb(),
                ChannelSwapFilter.of(2, 0, 1),
                FourChannelSwapFilter.of(1, 2, 3, 0),
                AddFilter.of(),
                SubtractFilter.of(),
                MultiplyFilter.of(),
                MultiplyFilter.of(0.003),
                DivideFilter.of(),
                DivideFilter.of(100.5),
                AbsoluteDifferenceFilter.of(),
                MinimumFilter.of(),
                MaximumFilter.of(),
                BlendFilter.of(0.3),
                ExtractChannelFilter.of(1),
                ExtractAlphaFilter.of(),
                MergeChannelsFilter.of(),
                MergeFourChannelsFilter.of(),
                ConvertTo8uFilter.of(0.37, 12),
                ConvertTo16uFilter.of(257, -0.5),
                ConvertTo16sFilter.of(-1.5, 100),
                ConvertTo32fFilter.of(1 / 255.0, 0),
                ConvertTo64fFilter.of(1e-3, 0.1));
    }

    /** On 64f pixels it calls {@code Math.exp}, whose last bits vary. */
    static ImageFilter bilateral() {
        return BilateralFilter.of(1.2, 40);
    }

    /** Their masks are too large for the schedules that the others take. */
    static List<ImageFilter> large() {
        return List.of(
                GaussianFilter.of(2.5),
                UnsharpMaskFilter.of(2, 0.8),
                DerivativeTo32fFilter.of(Derivative.sobel(2, 1, 7)),
                MedianFilter.of(Mask.square(5)),
                MedianFilter.of(Mask.disk(4)),
                MorphologicalGradientFilter.of(Mask.square(11)),
                BilateralFilter.of(3.5, 60));
    }
}
