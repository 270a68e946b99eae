package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.internal.BlackHatPassFilter;
import filtersmith.filters.internal.TopHatPassFilter;
import filtersmith.filters.internal.TwoPasses;
import filtersmith.internal.pipeline.Step;
import filtersmith.spi.Named;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opening, closing and their residues, for every pixel type and layout. Each takes two passes and one temporary image.
 * The second pass flips the mask, so that nothing shifts when the mask has no centre. As with any filter, a region
 * gives the pixels that the whole image has there.
 *
 * @see MorphologicalGradientFilter
 */
public final class MorphologyFilter implements ImageFilter {
    static {
        Step.registerComposite(MorphologyFilter.class, filter -> filter.passes.halo());
    }

    private final TwoPasses passes;

    private MorphologyFilter(TwoPasses passes) {
        this.passes = passes;
    }

    /** Returns an erosion and then a dilation, which removes bright details that the mask does not fit into. */
    public static MorphologyFilter open(@Named("mask") Mask mask) {
        return new MorphologyFilter(new TwoPasses("Open", mask, ErodeFilter.of(mask), DilateFilter.of(mask.flipped())));
    }

    /** Returns a dilation and then an erosion, which fills dark details that the mask does not fit into. */
    public static MorphologyFilter close(@Named("mask") Mask mask) {
        return new MorphologyFilter(
                new TwoPasses("Close", mask, DilateFilter.of(mask), ErodeFilter.of(mask.flipped())));
    }

    /** Returns the image minus its opening: the small bright details alone. */
    public static MorphologyFilter topHat(@Named("mask") Mask mask) {
        return new MorphologyFilter(
                new TwoPasses("TopHat", mask, ErodeFilter.of(mask), TopHatPassFilter.of(mask.flipped())));
    }

    /** Returns the closing minus the image: the small dark details alone. */
    public static MorphologyFilter blackHat(@Named("mask") Mask mask) {
        return new MorphologyFilter(
                new TwoPasses("BlackHat", mask, DilateFilter.of(mask), BlackHatPassFilter.of(mask.flipped())));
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
    public Image run(List<? extends Image> inputs) {
        return passes.run(inputs);
    }

    @Override
    public void run(List<? extends Image> inputs, Image output) {
        passes.run(inputs, output);
    }

    /** Returns this filter with another rule, in both passes, for the pixels beyond an image's edge. */
    @Override
    public MorphologyFilter withBorder(Border border) {
        return new MorphologyFilter(passes.withBorder(border));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MorphologyFilter that && passes.equals(that.passes);
    }

    @Override
    public int hashCode() {
        return passes.hashCode();
    }

    @Override
    public String toString() {
        return passes.name() + "(" + passes.mask() + ") with border " + passes.border();
    }
}
