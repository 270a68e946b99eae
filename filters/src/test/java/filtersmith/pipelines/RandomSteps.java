package filtersmith.pipelines;

import filtersmith.GeneratedFilter;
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
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.internal.check.Scene;
import java.util.List;
import java.util.SplittableRandom;

/** Draws filters, each of which fits the result of the one before, and gives the same bits on every device. */
final class RandomSteps {
    private final SplittableRandom random;
    /** The variant that the next step gets. */
    PixelType type;

    Layout layout;

    RandomSteps(SplittableRandom random, PixelType type, Layout layout) {
        this.random = random;
        this.type = type;
        this.layout = layout;
    }

    ImageFilter next() {
        return (random.nextBoolean() ? point() : window()).withBorder(pick(Scene.BORDERS));
    }

    /** Returns a step that keeps the variant and states its size, which takes any input. */
    ImageFilter sized() {
        ImageFilter step = switch (random.nextInt(type == PixelType.F64 ? 4 : 5)) {
            case 0 -> TurnFilter.of();
            case 1, 2 -> ZoomFilter.of(random.nextInt(2, 4), random.nextInt(2, 8), random.nextInt(4));
            case 3 -> ResizeFilter.letterbox(random.nextInt(1, 60), random.nextInt(1, 40), 9);
            default ->
                CutFilter.of(
                        new int[] {
                            random.nextInt(-9, 30), random.nextInt(-9, 9), random.nextInt(1, 50), random.nextInt(1, 20)
                        },
                        0,
                        0);
        };
        return step.withBorder(pick(Scene.BORDERS));
    }

    static boolean statesSize(ImageFilter step) {
        return step instanceof GeneratedFilter generated && generated.statesSize();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private ImageFilter point() {
        return switch (random.nextInt(8)) {
            case 0 -> StripesFilter.of();
            case 1 -> ThresholdFilter.keepAbove(40, 7);
            case 2 -> layout == Layout.C1 ? SignFilter.of() : ChannelSwapFilter.of(1, 2, 0);
            case 3 -> to(Layout.C1, GrayFilter.ofRgb());
            case 4 ->
                switch (layout) {
                    case C1, AC4 -> to(Layout.C4, ToC4Filter.of());
                    case C4 -> to(Layout.AC4, ToAc4Filter.of());
                    case C3 -> StripesFilter.of();
                };
            default -> conversion();
        };
    }

    private ImageFilter to(Layout next, ImageFilter filter) {
        layout = next;
        return filter;
    }

    private ImageFilter conversion() {
        double scale = type == PixelType.U16 || type == PixelType.S16 ? 0.011 : 1.5;
        type = pick(List.of(PixelType.values()));
        return switch (type) {
            case U8 -> ConvertTo8uFilter.of(scale, -20.5);
            case U16 -> ConvertTo16uFilter.of(200 * scale, -20.5);
            case S16 -> ConvertTo16sFilter.of(200 * scale, -9000);
            case F32 -> ConvertTo32fFilter.of(scale, -20.5);
            case F64 -> ConvertTo64fFilter.of(scale, -20.5);
        };
    }

    private ImageFilter window() {
        boolean integers = type != PixelType.F32 && type != PixelType.F64;
        Mask small = pick(List.of(
                Mask.square(3),
                Mask.square(3),
                Mask.rectangle(4, 1).withAnchor(0, 0),
                Mask.rectangle(1, 3),
                Mask.rectangle(2, 2),
                Mask.cross(3, 3),
                Mask.square(1)));
        return switch (random.nextInt(12)) {
            case 0 -> GaussianFilter.ofSize(random.nextBoolean() ? 3 : 5, 1);
            case 1 -> MedianFilter.of(Mask.square(3));
            case 2 -> DilateFilter.of(small);
            case 3, 4 -> integers ? BoxFilter.of(small) : ErodeFilter.of(small);
            case 5, 6 ->
                ConvolutionFilter.of(
                        small,
                        random.ints((long) small.width() * small.height(), -1, 5)
                                .toArray(),
                        2 * small.count());
            case 7 -> integers ? BoxFilter.of(Mask.rectangle(13, 9)) : ErodeFilter.of(Mask.disk(5));
            case 8 -> random.nextBoolean() ? MorphologyFilter.topHat(small) : ShearFilter.of();
            case 9 -> layout.channels() == 4 ? AddAlphaFilter.of() : EmbossFilter.of();
            case 10 -> MingleFilter.of();
            default -> EmbossFilter.of();
        };
    }
}
