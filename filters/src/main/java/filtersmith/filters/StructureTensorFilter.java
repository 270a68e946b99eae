package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.filters.internal.TensorShapeFilter;
import filtersmith.spi.Named;
import java.util.List;

/** One image of what the {@link StructureTensor} says. The result is 32f, or 64f for 64f pixels. */
public final class StructureTensorFilter extends FloatingGraph {
    private static final long serialVersionUID = 1;

    /** A component of the tensor, or a figure that follows from them. */
    public enum Part {
        /** The blurred square of the slope along the rows. */
        XX,
        /** The blurred product of the two slopes. */
        XY,
        /** The blurred square of the slope down the columns. */
        YY,
        /** The larger eigenvalue, which is high at edges. */
        LARGER,
        /** The smaller eigenvalue, which is high at corners. */
        SMALLER,
        /** The eigenvalues' difference over their sum: 1 where all slopes are parallel, and 0 where it is flat. */
        COHERENCE,
        /** The direction of most change, in radians from the x axis towards the y axis, between -pi/2 and pi/2. */
        ORIENTATION
    }

    private StructureTensorFilter(String name, Graph<Image, StructureTensor> tensor, Part part) {
        super(name, (Image in) -> partOf(tensor.apply(in), part));
    }

    private StructureTensorFilter(StructureTensorFilter original, Border border) {
        super(original, border);
    }

    /** Returns the filter. Sigma, in pixels, is that of the Gaussian over the slopes' products. */
    public static StructureTensorFilter of(@Named("sigma") double sigma, @Named("part") Part part) {
        return new StructureTensorFilter(
                "StructureTensor(sigma=" + sigma + ", " + part.name() + ")", StructureTensor.graph(sigma), part);
    }

    private static Image partOf(StructureTensor tensor, Part part) {
        List<Image> components = List.of(tensor.xx(), tensor.xy(), tensor.yy());
        TensorShapeFilter shape = TensorShapeFilter.of();
        return switch (part) {
            case XX -> tensor.xx();
            case XY -> tensor.xy();
            case YY -> tensor.yy();
            case LARGER -> shape.larger().run(components);
            case SMALLER -> shape.smaller().run(components);
            case COHERENCE -> shape.coherence().run(components);
            case ORIENTATION -> shape.orientation().run(components);
        };
    }

    @Override
    public StructureTensorFilter withBorder(Border border) {
        return new StructureTensorFilter(this, border);
    }
}
