package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.Size;

/**
 * Turns the picture anticlockwise about its centre, into an image that holds all of it. Quarter turns are exact, and swap
 * the sides. The corners are {@link Border#EMPTY}, unless you give another border.
 */
public final class RotateFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    private final Rotation rotation;

    private RotateFilter(Rotation rotation, Border border) {
        super(
                rotation.toString(),
                border,
                (Image in) -> rotation.kernel(in.size()).run(in));
        this.rotation = rotation;
    }

    /** Returns the turn with linear interpolation. */
    public static RotateFilter of(double degrees) {
        return of(degrees, WarpMethod.LINEAR);
    }

    /** Returns the turn with any method. */
    public static RotateFilter of(double degrees, WarpMethod method) {
        return new RotateFilter(
                new Rotation(Checks.finite("degrees", degrees), requireNonNull(method, "method"), false), Border.EMPTY);
    }

    /** Returns this turn into an image of the source's size, which cuts off the corners. */
    public RotateFilter keepingSize() {
        return new RotateFilter(new Rotation(rotation.degrees(), rotation.method(), true), border());
    }

    /** Returns where the points of a picture of this size land. */
    public Transform transform(Size in) {
        return rotation.transform(in);
    }

    /** Returns the size of the result. */
    public Size size(Size in) {
        return rotation.size(in);
    }

    @Override
    public RotateFilter withBorder(Border border) {
        return new RotateFilter(rotation, requireNonNull(border, "border"));
    }
}
