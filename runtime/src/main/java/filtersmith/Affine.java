package filtersmith;

import java.io.Serializable;

/** The map from (x, y) to ({@code xx * x + xy * y + x0}, {@code yx * x + yy * y + y0}). */
public record Affine(double xx, double xy, double x0, double yx, double yy, double y0) implements Serializable {
    /** Leaves every point where it is. */
    public static final Affine IDENTITY = new Affine(1, 0, 0, 0, 1, 0);

    /** Returns the first coordinate of a point's image. */
    public double x(double x, double y) {
        return xx * x + xy * y + x0;
    }

    /** Returns the second. */
    public double y(double x, double y) {
        return yx * x + yy * y + y0;
    }

    /** Returns the map that applies this one, and then {@code next}. */
    public Affine then(Affine next) {
        return new Affine(
                next.xx * xx + next.xy * yx,
                next.xx * xy + next.xy * yy,
                next.x(x0, y0),
                next.yx * xx + next.yy * yx,
                next.yx * xy + next.yy * yy,
                next.y(x0, y0));
    }
}
