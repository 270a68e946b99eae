package filtersmith.filters;

import static filtersmith.filters.TypeChanges.as;
import static filtersmith.filters.TypeChanges.floating;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import java.util.ArrayList;
import java.util.List;

/**
 * An image at several scales, from the finest. Each level has half the sides of the one before, rounded up. The methods
 * also work in a graph's method, which can give them another border.
 *
 * <pre>{@code
 * try (Pyramid bands = Pyramid.laplacian(photo, 5); Image same = bands.collapse()) { ... }
 * }</pre>
 */
public record Pyramid(List<Image> levels) implements AutoCloseable {
    /** Every image has shrunk to one pixel by then. */
    public static final int MOST_LEVELS = 32;

    /** Takes levels of your own, such as a blend of two pyramids. */
    public Pyramid {
        levels = List.copyOf(levels);
        checkCount(levels.size());
    }

    /** Returns the image and its ever smaller blurs, in its own variant. No level is made from a rounded one. */
    public static Pyramid gaussian(Image image, int levels) {
        checkCount(levels);
        return Graph.of((Image in) -> new Pyramid(blurs(in, levels).stream()
                        .map(level -> as(in.type(), level))
                        .toList()))
                .apply(image);
    }

    /** Returns the detail that each blur has beyond the next, and then the last blur. They are 32f, or 64f for 64f pixels. */
    public static Pyramid laplacian(Image image, int levels) {
        checkCount(levels);
        return Graph.of((Image in) -> {
                    List<Image> bands = blurs(in, levels);
                    for (int i = 0; i < levels - 1; i++) {
                        bands.set(i, withEnlarged(SubtractFilter.of(), bands.get(i), bands.get(i + 1)));
                    }
                    return new Pyramid(bands);
                })
                .apply(image);
    }

    /** Returns the image whose Laplacian pyramid this is, as a new one of the levels' variant. */
    public Image collapse() {
        return Graph.of((List<Image> bands) -> {
                    Image sum = bands.get(bands.size() - 1);
                    for (int i = bands.size() - 2; i >= 0; i--) {
                        sum = withEnlarged(AddFilter.of(), bands.get(i), sum);
                    }
                    return sum;
                })
                .apply(levels);
    }

    private static List<Image> blurs(Image in, int levels) {
        List<Image> blurs = new ArrayList<>(List.of(floating(in)));
        for (int i = 1; i < levels; i++) {
            blurs.add(PyramidDownFilter.of().run(blurs.get(i - 1)));
        }
        return blurs;
    }

    private static Image withEnlarged(ImageFilter arithmetic, Image fine, Image coarse) {
        return arithmetic.run(List.of(fine, PyramidUpFilter.to(fine.size()).run(coarse)));
    }

    private static void checkCount(int levels) {
        if (levels < 1 || levels > MOST_LEVELS) {
            throw new IllegalArgumentException(
                    "A pyramid has 1 to " + MOST_LEVELS + " levels, but this one would have " + levels + ".");
        }
    }

    /** Frees the levels. */
    @Override
    public void close() {
        levels.forEach(Image::close);
    }
}
