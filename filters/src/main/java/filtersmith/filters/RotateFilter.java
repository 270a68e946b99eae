package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.CompositeFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Size;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the picture anticlockwise about its centre, into an image that holds all of it. Quarter turns are exact, and swap
 * the sides. The corners are {@link Border#EMPTY}, unless you give another border.
 */
public final class RotateFilter implements CompositeFilter, Serializable {
    private static final long serialVersionUID = 1;

    /** Less of a pixel than this does not make the result a pixel larger. */
    private static final double ROUNDING = 1e-6;

    private final double degrees;
    private final WarpMethod method;
    private final boolean keepsSize;
    private final Border border;

    private RotateFilter(double degrees, WarpMethod method, boolean keepsSize, Border border) {
        this.degrees = degrees;
        this.method = method;
        this.keepsSize = keepsSize;
        this.border = border;
    }

    /** Returns the turn with linear interpolation. */
    public static RotateFilter of(double degrees) {
        return of(degrees, WarpMethod.LINEAR);
    }

    /** Returns the turn with any method. */
    public static RotateFilter of(double degrees, WarpMethod method) {
        return new RotateFilter(
                Checks.finite("degrees", degrees), requireNonNull(method, "method"), false, Border.EMPTY);
    }

    /** Returns this turn into an image of the source's size, which cuts off the corners. */
    public RotateFilter keepingSize() {
        return new RotateFilter(degrees, method, true, border);
    }

    /** Returns where the points of a picture of this size land. */
    public Transform transform(Size in) {
        Size out = size(in);
        return Transform.rotation(degrees, (in.width() - 1) / 2.0, (in.height() - 1) / 2.0)
                .then(Transform.translation((out.width() - in.width()) / 2.0, (out.height() - in.height()) / 2.0));
    }

    /** Returns the size of the result. */
    public Size size(Size in) {
        if (keepsSize) {
            return in;
        }
        double[] turn = Transform.rotation(degrees, 0, 0).matrix();
        double cos = Math.abs(turn[0]);
        double sin = Math.abs(turn[1]);
        return cos >= sin
                ? Checks.size(grown(in.width(), cos, in.height(), sin), grown(in.height(), cos, in.width(), sin))
                : Checks.size(grown(in.height(), sin, in.width(), cos), grown(in.width(), sin, in.height(), cos));
    }

    /** Grows as much on both sides, or else a slight turn would shift every pixel by half, and blur it. */
    private static double grown(int side, double share, int other, double otherShare) {
        return side + 2 * Math.ceil((side * share + other * otherShare - side) / 2 - ROUNDING);
    }

    /** Turns into a new image of the same class and device, which the caller closes. */
    @SuppressWarnings("unchecked") // The pixel type and the layout stay, and those decide the class.
    public <I extends Image> I apply(I in) {
        return (I) run(in);
    }

    /** Turns into an existing image of the result's {@link #size}, and returns that. */
    public <I extends Image> I apply(I in, I destination) {
        run(List.of(in), destination);
        return destination;
    }

    @Override
    public Graph<Image, Image> graph() {
        return Graph.of((Image in) -> kernel(in.size()).withBorder(border).run(in));
    }

    private ImageFilter kernel(Size in) {
        double turn = degrees % 360;
        int quarters = Math.floorMod((int) (turn / 90), 4);
        if (turn % 90 == 0 && quarters % 2 == 0) {
            return FlipFilter.create(quarters == 2, quarters == 2);
        }
        if (turn % 90 == 0 && (!keepsSize || in.width() == in.height())) {
            return TransposeFilter.create(quarters == 1, quarters == 3);
        }
        return AffineWarpFilter.of(transform(in), size(in), method);
    }

    @Override
    public RotateFilter withBorder(Border border) {
        return new RotateFilter(degrees, method, keepsSize, requireNonNull(border, "border"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RotateFilter that
                && Double.compare(degrees, that.degrees) == 0
                && method == that.method
                && keepsSize == that.keepsSize
                && border.equals(that.border);
    }

    @Override
    public int hashCode() {
        return Objects.hash(degrees, method.name(), keepsSize, border);
    }

    @Override
    public String toString() {
        return "Rotate(degrees=" + degrees + ", method=" + method + (keepsSize ? ", keeping the size" : "")
                + ") with border " + border;
    }
}
