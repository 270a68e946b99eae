package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Labelling;
import filtersmith.spi.Named;

/** Numbers objects as {@link LabelFilter} does, with 64f labels, which never run out. */
public final class DoubleLabelFilter extends PrimitiveFilter<Image64fC1> {
    private static final long serialVersionUID = 1;

    private final Connectivity connectivity;

    private DoubleLabelFilter(Connectivity connectivity) {
        super(new Labelling(connectivity, PixelType.F64), Image64fC1.class);
        this.connectivity = connectivity;
    }

    /** Returns the filter that joins each pixel to its eight neighbours. */
    public static DoubleLabelFilter of() {
        return of(Connectivity.EIGHT);
    }

    /** Returns the filter that joins each pixel to these neighbours. */
    public static DoubleLabelFilter of(@Named("connectivity") Connectivity connectivity) {
        return new DoubleLabelFilter(requireNonNull(connectivity, "connectivity"));
    }

    @Override
    public String toString() {
        return "DoubleLabel(" + connectivity + ")";
    }

    private Object readResolve() {
        return of(connectivity);
    }
}
