package filtersmith.benchmarks.opencv;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.benchmarks.opencv.Peer.check;
import static filtersmith.benchmarks.opencv.Peer.depth;
import static org.opencv.core.Core.BORDER_REPLICATE;

import filtersmith.Border;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo16sFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.Derivative;
import filtersmith.filters.DerivativeTo16sFilter;
import filtersmith.filters.DerivativeTo32fFilter;
import filtersmith.filters.DerivativeTo64fFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.FourChannelSwapFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MorphologicalGradientFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.filters.UnsharpMaskFilter;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfInt;
import org.opencv.core.Point;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** Holds the filters of docs/agreement.md to account. */
final class OpenCvAgreementTest {
    @BeforeAll
    static void load() {
        Peer.loadOrSkip();
    }

    @ParameterizedTest
    @EnumSource
    void gaussian(PixelType type) {
        // OpenCV rounds its weights for 16u pixels to 16 bits.
        double tolerance = type == U16 ? 2 : rounding(type);
        for (double sigma : new double[] {0.5, 0.8, 1.5, 4}) {
            int size = type == U8 ? 0 : (int) Math.rint(6 * sigma + 1) | 1;
            check(
                    GaussianFilter.of(sigma).withBorder(Border.MIRROR),
                    type,
                    C3,
                    tolerance,
                    (in, out) -> Imgproc.GaussianBlur(in, out, new Size(size, size), sigma));
        }
        check(
                GaussianFilter.ofSize(7, 3, 2, 0.6).withBorder(Border.REFLECT),
                type,
                C1,
                tolerance,
                (in, out) -> Imgproc.GaussianBlur(in, out, new Size(7, 3), 2, 0.6, Core.BORDER_REFLECT));
    }

    @ParameterizedTest
    @EnumSource
    void unsharpMask(PixelType type) {
        check(UnsharpMaskFilter.of(1, 0.7), type, C3, rounding(type), (in, out) -> {
            in.convertTo(in, CvType.CV_64F);
            Imgproc.GaussianBlur(in, out, new Size(7, 7), 1, 1, BORDER_REPLICATE);
            Core.addWeighted(in, 1.7, out, -0.7, 0, out);
            out.convertTo(out, depth(type));
        });
    }

    @ParameterizedTest
    @EnumSource
    void box(PixelType type) {
        check(
                BoxFilter.of(Mask.rectangle(5, 3)).withBorder(Border.MIRROR),
                type,
                C3,
                rounding(type),
                (in, out) -> Imgproc.blur(in, out, new Size(5, 3)));
    }

    @Test
    void convolutionIsFlipped() {
        Mat flipped = new Mat(1, 3, CvType.CV_32F);
        flipped.put(0, 0, 4, -2, 1);
        check(
                ConvolutionFilter.row(new int[] {1, -2, 4}, 1).withBorder(Border.MIRROR),
                S16,
                C1,
                0,
                (in, out) -> Imgproc.filter2D(in, out, -1, flipped));
    }

    @Test
    void derivatives() {
        checkDerivatives(DerivativeTo16sFilter::of, U8, S16, 0);
        checkDerivatives(DerivativeTo32fFilter::of, U8, F32, 0);
        checkDerivatives(DerivativeTo32fFilter::of, F32, F32, 0.05);
        checkDerivatives(DerivativeTo64fFilter::of, U16, F64, 0);
        checkDerivatives(DerivativeTo64fFilter::of, S16, F64, 0);
        checkDerivatives(DerivativeTo64fFilter::of, F64, F64, 1e-9);
    }

    private static void checkDerivatives(
            Function<Derivative, ImageFilter> filter, PixelType from, PixelType to, double tolerance) {
        int depth = depth(to);
        BiConsumer<Derivative, BiConsumer<Mat, Mat>> agree =
                (ours, theirs) -> check(filter.apply(ours).withBorder(Border.MIRROR), from, C3, tolerance, theirs);
        agree.accept(Derivative.sobelX(), (in, out) -> Imgproc.Sobel(in, out, depth, 1, 0));
        agree.accept(Derivative.sobelY(), (in, out) -> Imgproc.Sobel(in, out, depth, 0, 1));
        agree.accept(Derivative.scharrX(), (in, out) -> Imgproc.Scharr(in, out, depth, 1, 0));
        agree.accept(Derivative.scharrY(), (in, out) -> Imgproc.Scharr(in, out, depth, 0, 1));
        agree.accept(Derivative.laplacian(), (in, out) -> Imgproc.Laplacian(in, out, depth, 1));
        for (int size : new int[] {3, 5, 7}) {
            agree.accept(Derivative.laplacian(size), (in, out) -> {
                // OpenCV would add the larger Laplacians of 16-bit pixels in floats, and round them.
                if (to == F64) {
                    in.convertTo(in, depth);
                }
                Imgproc.Laplacian(in, out, depth, size);
            });
            for (int[] order : new int[][] {{1, 0}, {0, 2}, {1, 1}, {size - 2, size - 1}}) {
                agree.accept(
                        Derivative.sobel(order[0], order[1], size),
                        (in, out) -> Imgproc.Sobel(in, out, depth, order[0], order[1], size));
            }
        }
    }

    @Test
    void median() {
        for (PixelType type : List.of(U8, U16, S16, F32)) {
            for (int size : type == U8 ? List.of(3, 5, 9) : List.of(3, 5)) {
                check(MedianFilter.of(Mask.square(size)), type, C3, 0, (in, out) -> Imgproc.medianBlur(in, out, size));
            }
        }
    }

    @Test
    void bilateral() {
        for (PixelType type : List.of(U8, F32)) {
            for (Layout layout : List.of(C1, C3)) {
                double sigmaColor = 40 * layout.channels();
                double tolerance = type == U8 ? 1 : 0.001;
                check(
                        BilateralFilter.of(2.2, 40).withBorder(Border.MIRROR),
                        type,
                        layout,
                        tolerance,
                        (in, out) -> Imgproc.bilateralFilter(in, out, 0, sigmaColor, 2.2));
                check(
                        BilateralFilter.of(Mask.disk(4), 9, 40).withBorder(Border.MIRROR),
                        type,
                        layout,
                        tolerance,
                        (in, out) -> Imgproc.bilateralFilter(in, out, 9, sigmaColor, 9));
            }
        }
    }

    @Test
    void bilateralOnDoublesIsTheSameFilter() {
        check(BilateralFilter.of(2.2, 40).withBorder(Border.MIRROR), F64, C3, 0.001, (in, out) -> {
            in.convertTo(in, CvType.CV_32F);
            Imgproc.bilateralFilter(in, out, 0, 120, 2.2);
            out.convertTo(out, CvType.CV_64F);
        });
    }

    @ParameterizedTest
    @EnumSource
    void morphology(PixelType type) {
        Map<Integer, Function<Mask, ImageFilter>> operations = Map.of(
                Imgproc.MORPH_DILATE, DilateFilter::of,
                Imgproc.MORPH_ERODE, ErodeFilter::of,
                Imgproc.MORPH_GRADIENT, MorphologicalGradientFilter::of,
                Imgproc.MORPH_OPEN, MorphologyFilter::open,
                Imgproc.MORPH_CLOSE, MorphologyFilter::close,
                Imgproc.MORPH_TOPHAT, MorphologyFilter::topHat,
                Imgproc.MORPH_BLACKHAT, MorphologyFilter::blackHat);
        for (Mask mask : List.of(Mask.square(3), Mask.rectangle(13, 5), Mask.cross(5, 5), Mask.disk(3))) {
            operations.forEach((code, filter) -> check(
                    filter.apply(mask), type, C3, 0, (in, out) -> Imgproc.morphologyEx(in, out, code, element(mask))));
        }
    }

    @Test
    void anEvenMaskIsFlippedForTheSecondPass() {
        Mask mask = Mask.square(2);
        check(MorphologyFilter.open(mask), U8, C1, 0, (in, out) -> {
            Imgproc.erode(in, out, element(mask));
            Imgproc.dilate(out, out, element(mask), new Point(0, 0));
        });
    }

    private static Mat element(Mask mask) {
        Mat element = new Mat(mask.height(), mask.width(), CvType.CV_8U);
        for (int y = 0; y < mask.height(); y++) {
            for (int x = 0; x < mask.width(); x++) {
                element.put(y, x, mask.isOn(x - mask.anchorX(), y - mask.anchorY()) ? 1 : 0);
            }
        }
        return element;
    }

    @ParameterizedTest
    @EnumSource
    void threshold(PixelType type) {
        for (double level : new double[] {100, 99.25}) {
            Map<Integer, ImageFilter> modes = Map.of(
                    Imgproc.THRESH_BINARY, ThresholdFilter.binary(level, 200),
                    Imgproc.THRESH_BINARY_INV, ThresholdFilter.binaryInverse(level, 200),
                    Imgproc.THRESH_TRUNC, ThresholdFilter.replaceAbove(level, level),
                    Imgproc.THRESH_TOZERO, ThresholdFilter.keepAbove(level, 0),
                    Imgproc.THRESH_TOZERO_INV, ThresholdFilter.replaceAbove(level, 0));
            modes.forEach((mode, filter) ->
                    check(filter, type, C3, 0, (in, out) -> Imgproc.threshold(in, out, level, 200, mode)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void conversion(PixelType from) {
        Map<PixelType, BiFunction<Double, Double, ImageFilter>> filters = Map.of(
                U8, ConvertTo8uFilter::of,
                U16, ConvertTo16uFilter::of,
                S16, ConvertTo16sFilter::of,
                F32, ConvertTo32fFilter::of,
                F64, ConvertTo64fFilter::of);
        filters.forEach((to, filter) -> {
            check(filter.apply(1.0, 0.0), from, C3, 0, (in, out) -> in.convertTo(out, depth(to)));
            check(
                    filter.apply(0.0037, 11.5),
                    from,
                    C3,
                    rounding(to),
                    (in, out) -> in.convertTo(out, depth(to), 0.0037, 11.5));
            check(
                    filter.apply(-2.5, 300.0),
                    from,
                    C3,
                    to == F32 || to == F64 ? rounding(to) : 0,
                    (in, out) -> in.convertTo(out, depth(to), -2.5, 300));
        });
    }

    @Test
    void gray() {
        for (PixelType type : List.of(U8, U16, F32)) {
            double tolerance = rounding(type);
            check(
                    GrayFilter.ofRgb(),
                    type,
                    C3,
                    tolerance,
                    (in, out) -> Imgproc.cvtColor(in, out, Imgproc.COLOR_RGB2GRAY));
            check(
                    GrayFilter.ofBgr(),
                    type,
                    C4,
                    tolerance,
                    (in, out) -> Imgproc.cvtColor(in, out, Imgproc.COLOR_BGRA2GRAY));
        }
    }

    @ParameterizedTest
    @EnumSource
    void channelSwap(PixelType type) {
        check(ChannelSwapFilter.redAndBlue(), type, C4, 0, mix(2, 0, 1, 1, 0, 2, 3, 3));
        check(ChannelSwapFilter.of(1, 2, 1), type, C3, 0, mix(1, 0, 2, 1, 1, 2));
        check(FourChannelSwapFilter.of(1, 2, 3, 0), type, C4, 0, mix(1, 0, 2, 1, 3, 2, 0, 3));
    }

    private static BiConsumer<Mat, Mat> mix(int... fromTo) {
        return (in, out) -> {
            out.create(in.size(), in.type());
            Core.mixChannels(List.of(in), List.of(out), new MatOfInt(fromTo));
        };
    }

    /** Returns what another order of operations may change, in samples of up to 256 if they are floating. */
    private static double rounding(PixelType type) {
        return type == F64 ? 1e-12 : type == F32 ? 2e-4 : 1;
    }
}
