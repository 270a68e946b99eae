package filtersmith.filters;

import static filtersmith.filters.TypeChanges.floating;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.spi.Named;
import java.util.List;

/**
 * A narrow Gaussian blur minus a wide one, which keeps the details whose size lies between them. Bright blobs are
 * positive. The result is 32f, or 64f for 64f pixels, in the input's units.
 */
public final class DifferenceOfGaussiansFilter extends FloatingGraph {
    private static final long serialVersionUID = 1;

    private DifferenceOfGaussiansFilter(String name, GaussianFilter narrow, GaussianFilter wide) {
        super(name, (Image in) -> difference(floating(in), narrow, wide));
    }

    private DifferenceOfGaussiansFilter(DifferenceOfGaussiansFilter original, Border border) {
        super(original, border);
    }

    /** Returns the filter for two sigmas in pixels. A ratio of 1.6 comes closest to the Laplacian of a Gaussian. */
    public static DifferenceOfGaussiansFilter of(@Named("low") double low, @Named("high") double high) {
        Checks.inOrder("low", Checks.notNegative("low", low), "high", Checks.notNegative("high", high));
        return new DifferenceOfGaussiansFilter(
                "DifferenceOfGaussians(" + low + ", " + high + ")", GaussianFilter.of(low), GaussianFilter.of(high));
    }

    private static Image difference(Image in, GaussianFilter narrow, GaussianFilter wide) {
        return SubtractFilter.of().run(List.of(narrow.run(in), wide.run(in)));
    }

    @Override
    public DifferenceOfGaussiansFilter withBorder(Border border) {
        return new DifferenceOfGaussiansFilter(this, border);
    }
}
