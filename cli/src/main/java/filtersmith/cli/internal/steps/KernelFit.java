package filtersmith.cli.internal.steps;

import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.spi.FilterDefinition;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** Fits the images of a page to a measuring kernel. */
public final class KernelFit {
    private KernelFit() {}

    /** Returns an image that the kernel takes as its first: this one, or a new one without its alpha, which goes to its owner. */
    public static Image fitted(Image image, FilterDefinition kernel, OptionalInt white, UnaryOperator<Image> owner) {
        Coverage coverage = Coverage.of(kernel);
        boolean dropsAlpha = image.layout() == Layout.AC4
                && !coverage.layouts().contains(Layout.AC4)
                && coverage.layouts().contains(Layout.C3);
        coverage.check(
                kernel.name(),
                new Variant(image.type(), dropsAlpha ? Layout.C3 : image.layout()),
                white.orElse(image.type().opaque()));
        return dropsAlpha ? owner.apply(CheckedForVideo.colours(image)) : image;
    }
}
