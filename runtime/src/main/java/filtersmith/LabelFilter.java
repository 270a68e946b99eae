package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Labelling;
import filtersmith.spi.Named;

/**
 * Numbers the objects of non-zero pixels from 1, in the order in which a row-by-row scan meets them. The background is 0.
 * Past 2<sup>24</sup> objects it throws a {@link KernelFaultException}, and {@link DoubleLabelFilter} is needed.
 */
public final class LabelFilter extends PrimitiveFilter<Image32fC1> {
    private static final long serialVersionUID = 1;

    private final Connectivity connectivity;

    private LabelFilter(Connectivity connectivity) {
        super(new Labelling(connectivity, PixelType.F32), Image32fC1.class);
        this.connectivity = connectivity;
    }

    /** Returns the filter that joins each pixel to its eight neighbours. */
    public static LabelFilter of() {
        return of(Connectivity.EIGHT);
    }

    /** Returns the filter that joins each pixel to these neighbours. */
    public static LabelFilter of(@Named("connectivity") Connectivity connectivity) {
        return new LabelFilter(requireNonNull(connectivity, "connectivity"));
    }

    @Override
    public String toString() {
        return "Label(" + connectivity + ")";
    }

    private Object readResolve() {
        return of(connectivity);
    }
}
