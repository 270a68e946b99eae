package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.internal.NotZeroFilter;
import filtersmith.filters.internal.SelectDoublesFilter;
import filtersmith.filters.internal.SelectFloatsFilter;
import java.util.List;

/** Gives a mask to any measurement that skips NaN, as in {@code Percentiles.of(Selection.of(image, mask), 50)}. */
public final class Selection {
    private Selection() {}

    /**
     * Returns a copy of an image with NaN wherever the mask is 0. It is 32f, or 64f for 64f pixels, and the caller closes
     * it.
     *
     * @param mask C1 of any type, and of the image's size
     */
    public static Image of(Image image, Image mask) {
        return measure(image, mask, (Image selected) -> selected);
    }

    static <R> R measure(Image image, Image mask, Graph.Body<Image, R> measurement) {
        if (requireNonNull(mask, "mask").layout() != Layout.C1
                || !mask.size().equals(requireNonNull(image, "image").size())) {
            throw new IllegalArgumentException(
                    "The mask is a " + mask + ". Give one that is C1, and " + image.size() + " like the image.");
        }
        return Graph.of((List<Image> in) -> measurement.apply(select(in.get(0), in.get(1))))
                .apply(List.of(image, mask));
    }

    private static Image select(Image image, Image mask) {
        Image bytes = mask.type() == PixelType.U8 ? mask : NotZeroFilter.of().run(mask);
        ImageFilter select = image.type() == PixelType.F64 ? SelectDoublesFilter.of() : SelectFloatsFilter.of();
        return select.run(List.of(image, bytes));
    }
}
