package filtersmith.pipelines;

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
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.AddFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.FloatConvolutionFilter;
import filtersmith.filters.FloatSeparableConvolutionFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MeanThresholdFilter;
import filtersmith.filters.MultiplyFilter;
import filtersmith.filters.SeparableConvolutionFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.filters.UnsharpMaskFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;

/** Graphs of two inputs whose windows are too wide for registers. Each leans on another part of their schedule. */
enum WideGraph {
    SIBLING_BLURS(F32, C1, (a, b) -> minus(blur(1, a), blur(2, a))),
    COLOUR_BLURS(
            U8,
            C3,
            (a, b) -> minus(run(UnsharpMaskFilter.of(1.6, 2), a), run(ChannelSwapFilter.redAndBlue(), minus(a, b)))),
    BLURS_BESIDE_ALPHA(
            U16,
            AC4,
            (a, b) -> minus(
                    blur(1.6, run(ConvertTo32fFilter.of(1, 0), a)), blur(2, run(ConvertTo32fFilter.of(1, 0), b)))),
    BLURS_OF_DOUBLES(F64, C1, (a, b) -> minus(blur(1.6, times(a, b)), blur(2, run(StripesFilter.of(), a)))),
    BLURS_OF_ALPHA(F32, AC4, (a, b) -> run(ToC4Filter.of(), minus(blur(1.6, a), blur(1, a)))),
    GRAY_FROM_COLOURS(
            F32, C4, (a, b) -> minus(blur(2, run(GrayFilter.ofRgb(), a)), run(GrayFilter.ofRgb(), blur(1, b)))),
    LOPSIDED_WEIGHTS(
            F32,
            C1,
            (a, b) -> minus(
                    run(FloatSeparableConvolutionFilter.of(ramp(14), ramp(8), 2, 7), a),
                    run(
                            FloatSeparableConvolutionFilter.of(new float[] {1, 0, 2, 0, 3, 0, 4}, ramp(18), 6, 1),
                            times(a, b)))),
    INTEGER_WEIGHTS(
            S16,
            C1,
            (a, b) -> minus(
                    run(
                            SeparableConvolutionFilter.of(
                                    new int[] {1, -2, 3, 4, 5, 6, 7, 8, 9, 1},
                                    new int[] {9, 1, 2, 3, 4, 5, 6, 7, -8},
                                    999),
                            a),
                    box(Mask.rectangle(24, 11).withAnchor(20, 0), b))),
    MEANS(F32, C1, (a, b) -> minus(box(Mask.square(17), a), run(MeanThresholdFilter.of(Mask.rectangle(37, 3), 0), b))),
    MEANS_OF_MEANS(F32, C1, (a, b) -> minus(box(Mask.square(16), minus(box(Mask.square(16), a), b)), a)),
    TOP_HAT(
            F32,
            C1,
            (a, b) -> minus(
                    a,
                    run(
                            DilateFilter.of(Mask.rectangle(11, 9)),
                            run(ErodeFilter.of(Mask.rectangle(10, 12).withAnchor(1, 9)), a)))),
    NARROW_SHEETS(U16, C1, (a, b) -> minus(box(Mask.square(11), minus(box(Mask.square(13), a), b)), b)),
    BLURRED_SLOPES(F32, C1, (a, b) -> {
        Image slope = run(FloatConvolutionFilter.of(Mask.square(3), new float[] {1, 0, -1, 2, 0, -2, 1, 0, -3}), a);
        return run(AddFilter.of(), blur(1.6, times(slope, slope)), blur(1.6, times(slope, run(EmbossFilter.of(), a))));
    }),
    COMPUTED_OFFSETS(
            F32, C1, (a, b) -> run(JitterFilter.of(), minus(box(Mask.square(16), a), box(Mask.square(16), b))));

    final PixelType type;
    final Layout layout;

    @SuppressWarnings("ImmutableEnumChecker") // each is a plain function
    private final BinaryOperator<Image> method;

    WideGraph(PixelType type, Layout layout, BinaryOperator<Image> method) {
        this.type = type;
        this.layout = layout;
        this.method = method;
    }

    /** Those with one level come first. */
    boolean hasSeveralLevels() {
        return compareTo(MEANS_OF_MEANS) >= 0;
    }

    Graph<List<Image>, Image> graph(Border border) {
        return Graph.of((List<Image> in) -> method.apply(in.get(0), in.get(1))).withBorder(border);
    }

    /** Returns regions of two images, whose parents reach unequally far beyond them. */
    List<Image> inputs(int width, int height, int margin, Device device) {
        return List.of(region(width, height, margin, device), region(width, height, 3 * margin, device));
    }

    /** Floating sums are exact only for whole numbers, among which go some that overflow them or are none. */
    private Image region(int width, int height, int margin, Device device) {
        if (this != MEANS && this != MEANS_OF_MEANS && this != COMPUTED_OFFSETS) {
            return RandomChain.region(type, layout, width, height, margin, device);
        }
        Image parent = Image.allocate(F32, C1, width + 2 * margin, height + margin, device);
        float[] extremes = {Float.NaN, Float.NEGATIVE_INFINITY, 0x1p127f, 0x1p127f, 0x1p127f};
        float unit = this == MEANS && width % 2 == 0 ? Float.MIN_VALUE : 1;
        SplittableRandom random = new SplittableRandom(margin + width);
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * parent.width() * parent.height())
                .order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            boolean extreme = this == MEANS && random.nextInt(500) == 0;
            bytes.putFloat(extreme ? extremes[random.nextInt(extremes.length)] : unit * random.nextInt(60));
        }
        parent.copyFrom(bytes.flip());
        return parent.roi(margin, margin, width, height);
    }

    static Image run(ImageFilter filter, Image... inputs) {
        return filter.run(List.of(inputs));
    }

    static Image blur(double sigma, Image in) {
        return run(GaussianFilter.of(sigma), in);
    }

    static Image box(Mask mask, Image in) {
        return run(BoxFilter.of(mask), in);
    }

    static Image minus(Image a, Image b) {
        return run(SubtractFilter.of(), a, b);
    }

    static Image times(Image a, Image b) {
        return run(MultiplyFilter.of(), a, b);
    }

    private static float[] ramp(int length) {
        float[] weights = new float[length];
        for (int i = 0; i < length; i++) {
            weights[i] = (i + 1) / 70f;
        }
        return weights;
    }
}
