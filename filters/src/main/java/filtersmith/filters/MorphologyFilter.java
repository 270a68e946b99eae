package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.CompositeFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.internal.BlackHatPassFilter;
import filtersmith.filters.internal.TopHatPassFilter;
import filtersmith.spi.Named;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Opening, closing and their residues, for every pixel type and layout. Each takes two passes and one temporary image.
 * The second pass flips the mask, so that nothing shifts when the mask has no centre. As with any filter, a region
 * gives the pixels that the whole image has there.
 *
 * @see MorphologicalGradientFilter
 */
public final class MorphologyFilter implements CompositeFilter, Serializable {
    private static final long serialVersionUID = 1;

    private enum Kind {
        OPEN("Open"),
        CLOSE("Close"),
        TOP_HAT("TopHat"),
        BLACK_HAT("BlackHat");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    private final Kind kind;
    private final Mask mask;
    private final Border border;
    private final transient Graph<Image, Image> graph;

    private MorphologyFilter(Kind kind, Mask mask, Border border) {
        this.kind = kind;
        this.mask = requireNonNull(mask, "mask");
        this.border = border;
        Mask flipped = mask.flipped();
        graph = switch (kind) {
            case OPEN -> inTurn(ErodeFilter.of(mask), DilateFilter.of(flipped));
            case CLOSE -> inTurn(DilateFilter.of(mask), ErodeFilter.of(flipped));
            case TOP_HAT -> residue(ErodeFilter.of(mask), TopHatPassFilter.of(flipped));
            case BLACK_HAT -> residue(DilateFilter.of(mask), BlackHatPassFilter.of(flipped));
        };
    }

    private Graph<Image, Image> inTurn(ImageFilter first, ImageFilter second) {
        ImageFilter both = first.then(second).withBorder(border);
        return Graph.of((Image in) -> both.run(in));
    }

    /** The second pass also takes the difference from the original, which spares a third. */
    private Graph<Image, Image> residue(ImageFilter first, ImageFilter second) {
        ImageFilter inner = first.withBorder(border);
        ImageFilter outer = second.withBorder(border);
        return Graph.of((Image in) -> outer.run(List.of(in, inner.run(in))));
    }

    /** Returns an erosion and then a dilation, which removes bright details that the mask does not fit into. */
    public static MorphologyFilter open(@Named("mask") Mask mask) {
        return new MorphologyFilter(Kind.OPEN, mask, Border.REPLICATE);
    }

    /** Returns a dilation and then an erosion, which fills dark details that the mask does not fit into. */
    public static MorphologyFilter close(@Named("mask") Mask mask) {
        return new MorphologyFilter(Kind.CLOSE, mask, Border.REPLICATE);
    }

    /** Returns the image minus its opening: the small bright details alone. */
    public static MorphologyFilter topHat(@Named("mask") Mask mask) {
        return new MorphologyFilter(Kind.TOP_HAT, mask, Border.REPLICATE);
    }

    /** Returns the closing minus the image: the small dark details alone. */
    public static MorphologyFilter blackHat(@Named("mask") Mask mask) {
        return new MorphologyFilter(Kind.BLACK_HAT, mask, Border.REPLICATE);
    }

    /** Filters into a new image of the same class and device, which the caller closes. */
    @SuppressWarnings("unchecked") // Both passes keep the pixel type and the layout, and those decide the class.
    public <I extends Image> I apply(I in) {
        return (I) run(in);
    }

    /** Filters into an existing image of the same class, and returns that. */
    public <I extends Image> I apply(I in, I destination) {
        run(List.of(in), destination);
        return destination;
    }

    @Override
    public Graph<Image, Image> graph() {
        return graph;
    }

    /** Returns this filter with another rule, in both passes, for the pixels beyond an image's edge. */
    @Override
    public MorphologyFilter withBorder(Border border) {
        return new MorphologyFilter(kind, mask, requireNonNull(border, "border"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MorphologyFilter that
                && kind == that.kind
                && mask.equals(that.mask)
                && border.equals(that.border);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind.label, mask, border);
    }

    @Override
    public String toString() {
        return kind.label + "(" + mask + ") with border " + border;
    }

    private Object readResolve() {
        return new MorphologyFilter(kind, mask, border);
    }
}
