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

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo16sFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.filters.UnsharpMaskFilter;
import java.util.List;
import java.util.Random;

/** Point operations that may join the kernel of a large window or a sampler, with the variant that they take. */
record LeadIn(PixelType type, Layout layout, List<ImageFilter> steps) {
    /** Between them, they read whole pixels, flat rows and single samples, and give every type. */
    static final List<LeadIn> ALL = List.of(
            of(U8, C1, ConvertTo32fFilter.of(0.5, -9)),
            of(U8, C3, ConvertTo32fFilter.of(0.5, -9)),
            of(U16, C4, ConvertTo64fFilter.of(0.5, -9)),
            of(U8, C3, BrightenFilter.of()),
            of(U8, C3, GrayFilter.ofRgb()),
            of(U16, C1, ThresholdFilter.keepAbove(9000, 7)),
            of(S16, C3, ConvertTo16uFilter.of(3, 5)),
            of(F32, C1, ConvertTo16sFilter.of(200, -9000)),
            of(F32, AC4, ConvertTo8uFilter.of(1.5, -20.5)),
            of(F32, AC4, ThresholdFilter.keepAbove(40, 7)),
            of(F32, C3, ChannelSwapFilter.of(1, 2, 0)),
            of(F32, C4, GrayFilter.ofRgb(), ConvertTo32fFilter.of(2, 1)),
            of(F32, C1, ToC4Filter.of()),
            of(F64, C1, StripesFilter.of(), ConvertTo32fFilter.of(2, 1)),
            of(F64, C3, DarkenFilter.of()));

    /** One for each way in which a schedule reads its source. */
    static final List<ImageFilter> READERS = List.of(
            BoxFilter.of(Mask.rectangle(13, 9)),
            DilateFilter.of(Mask.rectangle(11, 19).withAnchor(2, 17)),
            GaussianFilter.ofSize(11, 2),
            UnsharpMaskFilter.of(2, 1),
            BoxFilter.of(Mask.rectangle(41, 1)),
            ConvolutionFilter.of(
                    Mask.rectangle(29, 3), new Random(1).ints(87, -1, 5).toArray(), 130),
            ErodeFilter.of(Mask.disk(5)),
            JitterFilter.of(),
            ShearFilter.of());

    private static LeadIn of(PixelType type, Layout layout, ImageFilter... steps) {
        return new LeadIn(type, layout, List.of(steps));
    }

    /** Returns the same inputs on any device, as regions if there is a margin. */
    List<Image> inputs(int width, int height, int margin, Device device) {
        Image first = RandomChain.region(type, layout, width, height, margin, device);
        return steps.get(0) instanceof DarkenFilter
                ? List.of(first, RandomChain.region(U8, C1, width, height, 2 * margin, device))
                : List.of(first);
    }

    ImageFilter chain() {
        return steps.stream().reduce(ImageFilter::then).orElseThrow();
    }

    /** Runs the steps one at a time. */
    boolean joins(ImageFilter reader, Device gpu) {
        return chain().then(reader)
                        .plan(inputs(8, 8, 0, gpu).toArray(Image[]::new))
                        .lines()
                        .count()
                == 2;
    }
}
