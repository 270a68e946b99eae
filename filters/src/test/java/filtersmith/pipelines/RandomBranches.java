package filtersmith.pipelines;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.AddFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MaximumFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.internal.check.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;

/** Draws the shapes that real jobs have. Each keeps its input's variant, and gives the same bits on every device. */
final class RandomBranches {
    private final SplittableRandom random;
    private final BiFunction<ImageFilter, List<Image>, Image> run;

    RandomBranches(SplittableRandom random, BiFunction<ImageFilter, List<Image>, Image> run) {
        this.random = random;
        this.run = run;
    }

    /** Returns some images on the way, and then the result. */
    List<Image> from(Image in) {
        return switch (random.nextInt(5)) {
            case 0 -> siblings(in);
            case 1 -> products(in);
            case 2 -> rounds(in);
            case 3 -> skip(in);
            default -> twice(in);
        };
    }

    /** As in a difference of Gaussians. */
    private List<Image> siblings(Image in) {
        Image one = apply(window(), in);
        Image other = apply(window(), in);
        return List.of(one, other, apply(join(), one, other));
    }

    /** As in a structure tensor. */
    private List<Image> products(Image in) {
        Image one = apply(smallWindow(), in);
        Image other = apply(smallWindow(), in);
        ImageFilter join = join();
        ImageFilter blur = window();
        Image square = apply(blur, apply(join, one, one));
        Image mixed = apply(blur, apply(join, one, other));
        return List.of(one, square, apply(join(), mixed, square));
    }

    /** As in diffusion, which may be held to its input. */
    private List<Image> rounds(Image in) {
        ImageFilter window = smallWindow();
        ImageFilter join = join();
        int form = random.nextInt(3);
        List<Image> rounds = new ArrayList<>(List.of(in));
        for (int left = random.nextInt(2, 7); left > 0; left--) {
            Image last = rounds.get(rounds.size() - 1);
            Image next = apply(window, last);
            rounds.add(form == 0 ? next : apply(join, next, form == 1 ? last : in));
        }
        return List.of(rounds.get(1), rounds.get(rounds.size() - 1));
    }

    /** One image is read with two reaches, as in a guided filter. */
    private List<Image> skip(Image in) {
        Image shared = apply(random.nextBoolean() ? ThresholdFilter.keepAbove(40, 7) : window(), in);
        Image far = apply(window(), apply(join(), apply(window(), shared), in));
        return List.of(shared, apply(join(), shared, far));
    }

    /** The same call is made twice, and once more with a border of its own. */
    private List<Image> twice(Image in) {
        ImageFilter window = window();
        Image first = apply(window, in);
        Image second = apply(window, in);
        return List.of(first, second, apply(join(), second, apply(window.withBorder(pick(Scene.BORDERS)), in)));
    }

    private Image apply(ImageFilter filter, Image... inputs) {
        return run.apply(filter, List.of(inputs));
    }

    private ImageFilter join() {
        return pick(List.of(AddFilter.of(), SubtractFilter.of(), MaximumFilter.of()));
    }

    private ImageFilter window() {
        ImageFilter large = pick(List.of(
                GaussianFilter.ofSize(7, 1.5), GaussianFilter.ofSize(13, 2), DilateFilter.of(Mask.rectangle(11, 9))));
        return random.nextInt(3) == 0 ? large.withBorder(pick(Scene.BORDERS)) : smallWindow();
    }

    private ImageFilter smallWindow() {
        return pick(List.<ImageFilter>of(
                        EmbossFilter.of(),
                        GaussianFilter.ofSize(3, 1),
                        GaussianFilter.ofSize(5, 1),
                        ErodeFilter.of(Mask.rectangle(3, 2).withAnchor(0, 1)),
                        ConvolutionFilter.of(Mask.square(3), new int[] {1, 0, -1, 2, 5, -2, 1, 0, -1}, 4)))
                .withBorder(pick(Scene.BORDERS));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
