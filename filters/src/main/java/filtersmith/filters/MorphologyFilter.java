package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.internal.BlackHatPassFilter;
import filtersmith.filters.internal.TopHatPassFilter;
import filtersmith.spi.Named;
import java.util.List;

/**
 * Opening, closing and their residues, for every pixel type and layout. Each takes two passes and one temporary image.
 * The second pass flips the mask, so that nothing shifts when the mask has no centre. As with any filter, a region
 * gives the pixels that the whole image has there.
 *
 * @see MorphologicalGradientFilter
 */
public final class MorphologyFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    private final Mask mask;

    private MorphologyFilter(String name, Mask mask, Graph.Body<Image, Image> body) {
        super(name + "(" + mask + ")", Border.REPLICATE, body);
        this.mask = mask;
    }

    private MorphologyFilter(MorphologyFilter original, Border border) {
        super(original, border);
        this.mask = original.mask;
    }

    private static Graph.Body<Image, Image> inTurn(ImageFilter first, ImageFilter second) {
        ImageFilter both = first.then(second);
        return in -> both.run(in);
    }

    /** The second pass also takes the difference from the original, which spares a third. */
    private static Graph.Body<Image, Image> residue(ImageFilter first, ImageFilter second) {
        return in -> second.run(List.of(in, first.run(in)));
    }

    /** Returns an erosion and then a dilation, which removes bright details that the mask does not fit into. */
    public static MorphologyFilter open(@Named("mask") Mask mask) {
        requireNonNull(mask, "mask");
        return new MorphologyFilter("Open", mask, inTurn(ErodeFilter.of(mask), DilateFilter.of(mask.flipped())));
    }

    /** Returns a dilation and then an erosion, which fills dark details that the mask does not fit into. */
    public static MorphologyFilter close(@Named("mask") Mask mask) {
        requireNonNull(mask, "mask");
        return new MorphologyFilter("Close", mask, inTurn(DilateFilter.of(mask), ErodeFilter.of(mask.flipped())));
    }

    /** Returns the image minus its opening: the small bright details alone. */
    public static MorphologyFilter topHat(@Named("mask") Mask mask) {
        requireNonNull(mask, "mask");
        return new MorphologyFilter("TopHat", mask, residue(ErodeFilter.of(mask), TopHatPassFilter.of(mask.flipped())));
    }

    /** Returns the closing minus the image: the small dark details alone. */
    public static MorphologyFilter blackHat(@Named("mask") Mask mask) {
        requireNonNull(mask, "mask");
        return new MorphologyFilter(
                "BlackHat", mask, residue(DilateFilter.of(mask), BlackHatPassFilter.of(mask.flipped())));
    }

    /** Returns this filter with another rule, in both passes, for the pixels beyond an image's edge. */
    @Override
    public MorphologyFilter withBorder(Border border) {
        return new MorphologyFilter(this, border);
    }

    @Override
    List<?> unsaid() {
        return List.of(mask);
    }
}
