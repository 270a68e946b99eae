package filtersmith.filters;

import static filtersmith.filters.TypeChanges.as;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.internal.FitColoursFilter;
import filtersmith.filters.internal.FitLineFilter;
import filtersmith.filters.internal.FitOwnLineFilter;
import filtersmith.filters.internal.FollowColoursFilter;
import filtersmith.filters.internal.FollowLineFilter;
import filtersmith.filters.internal.PairWithColoursFilter;
import filtersmith.filters.internal.PairWithGuideFilter;
import filtersmith.filters.internal.PairWithPlaneFilter;
import java.io.Serializable;
import java.util.List;

/** The guided filter's graphs. Each fits a line from guide to samples in every window, and follows the lines' mean. */
record Guidance(BoxFilter mean, double epsilon) implements Serializable {
    private static final int LARGEST_RADIUS = 4095;

    static Guidance of(int radius, double epsilon) {
        if (radius < 1 || radius > LARGEST_RADIUS) {
            throw new IllegalArgumentException(
                    "'radius' must be from 1 to " + LARGEST_RADIUS + ", but it is " + radius + ".");
        }
        return new Guidance(BoxFilter.of(Mask.square(2 * radius + 1)), Checks.positive("epsilon", epsilon));
    }

    Image byItself(Image in) {
        Image samples = as(workingType(in), in);
        Image squares = MultiplyFilter.of().run(List.of(samples, samples));
        List<Image> line = FitOwnLineFilter.of(epsilon).run(means(List.of(samples, squares)));
        return as(in.type(), follow(FollowLineFilter.of(), samples, line));
    }

    Image byGuide(Image in, Image guide) {
        boolean isColoured = in.layout() == Layout.C1 && guide.layout() != Layout.C1;
        PixelType type = isColoured || workingType(in) == PixelType.F64 ? PixelType.F64 : workingType(guide);
        List<Image> both = List.of(as(type, in), as(type, guide));
        return as(in.type(), isColoured ? byColours(both) : byChannels(both));
    }

    private Image byChannels(List<Image> both) {
        boolean isPlane = both.get(1).layout() == Layout.C1;
        if (!isPlane && both.get(1).layout() != both.get(0).layout()) {
            throw new IllegalArgumentException("A " + both.get(1).layout() + " guide does not fit a "
                    + both.get(0).layout() + " image. Give a guide of that layout, or convert it to gray.");
        }
        List<Image> terms = (isPlane ? PairWithPlaneFilter.of() : PairWithGuideFilter.of()).run(both);
        return follow(
                FollowLineFilter.of(), terms.get(0), FitLineFilter.of(epsilon).run(means(terms)));
    }

    private Image byColours(List<Image> both) {
        List<Image> terms = PairWithColoursFilter.of().run(both);
        return follow(
                FollowColoursFilter.of(),
                terms.get(0),
                FitColoursFilter.of(epsilon).run(means(terms)));
    }

    private Image follow(ImageFilter step, Image guide, List<Image> line) {
        return step.run(List.of(guide, mean.run(line.get(0)), mean.run(line.get(1))));
    }

    private List<Image> means(List<Image> images) {
        return images.stream().map(mean::run).toList();
    }

    /** A float would lose a small variance among the squares of 16-bit samples. */
    private static PixelType workingType(Image image) {
        return image.type() == PixelType.U8 || image.type() == PixelType.F32 ? PixelType.F32 : PixelType.F64;
    }
}
