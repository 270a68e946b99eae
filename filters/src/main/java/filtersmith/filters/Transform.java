package filtersmith.filters;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where the points of one picture land in another: an affine or a perspective map that can be undone. The centre of the
 * pixel in column x and row y is the point (x, y), as in OpenCV.
 *
 * <pre>{@code
 * double[] corners = {112, 80, 1490, 135, 1530, 2010, 60, 1975};
 * Transform straight = Transform.perspectiveOfPoints(corners, new double[] {0, 0, 1239, 0, 1239, 1753, 0, 1753});
 * }</pre>
 */
public final class Transform implements Serializable {
    private static final long serialVersionUID = 1;

    /** Leaves every point where it is. */
    public static final Transform IDENTITY = affine(1, 0, 0, 0, 1, 0);

    /** A determinant this much smaller than its terms is mostly their rounding. */
    private static final double CANCELLED = 1e-13;

    private final double[] m;

    private Transform(double[] matrix) {
        boolean affine = matrix[6] == 0 && matrix[7] == 0 && matrix[8] != 0;
        double unit = affine ? matrix[8] : 1;
        this.m = Arrays.stream(matrix).map(term -> term / unit + 0.0).toArray();
    }

    /** Returns the map from (x, y) to (xx x + xy y + dx, yx x + yy y + dy). */
    public static Transform affine(double xx, double xy, double dx, double yx, double yy, double dy) {
        return of(xx, xy, dx, yx, yy, dy);
    }

    /**
     * Returns the map of a 2x3 or a 3x3 matrix, given row by row.
     *
     * @throws IllegalArgumentException if a number is not finite, or the matrix is singular
     */
    public static Transform of(double... matrix) {
        if (matrix.length != 6 && matrix.length != 9) {
            throw new IllegalArgumentException(
                    "A matrix has 6 numbers, or 9 for a perspective, row by row. This has " + matrix.length + ".");
        }
        Arrays.stream(matrix).forEach(term -> Checks.finite("matrix", term));
        double[] square = Arrays.copyOf(matrix, 9);
        square[8] = matrix.length == 6 ? 1 : square[8];
        if (isSingular(square)) {
            throw new IllegalArgumentException("The matrix " + Arrays.toString(matrix)
                    + " is singular: it squeezes the picture into a line or a point. Give one that can be inverted.");
        }
        return new Transform(square);
    }

    /** Returns the shift to the right and down. */
    public static Transform translation(double dx, double dy) {
        return affine(1, 0, Checks.finite("dx", dx), 0, 1, Checks.finite("dy", dy));
    }

    /** Returns the scaling that keeps the picture's top left corner in place, half a pixel from the point (0, 0). */
    public static Transform scaling(double across, double down) {
        return affine(
                Checks.positive("across", across),
                0,
                (across - 1) / 2,
                0,
                Checks.positive("down", down),
                (down - 1) / 2);
    }

    /** Returns the anticlockwise turn about a point. Quarter turns are exact. */
    public static Transform rotation(double degrees, double x, double y) {
        double turn = Checks.finite("degrees", degrees) % 360;
        boolean isQuarter = turn % 90 == 0;
        double cos = StrictMath.cos(Math.toRadians(turn));
        double sin = StrictMath.sin(Math.toRadians(turn));
        Transform aboutOrigin = isQuarter
                ? affine(Math.rint(cos), Math.rint(sin), 0, -Math.rint(sin), Math.rint(cos), 0)
                : affine(cos, sin, 0, -sin, cos, 0);
        return translation(-Checks.finite("x", x), -Checks.finite("y", y))
                .then(aboutOrigin)
                .then(translation(x, y));
    }

    /**
     * Returns the affine map that takes three points to three others, or fits more by least squares.
     *
     * @param from x and y of each point in the source
     * @param to x and y of each in the result
     * @throws IllegalArgumentException if the points lie on one line
     */
    public static Transform affineOfPoints(double[] from, double[] to) {
        return PointFit.fit(from, to, false);
    }

    /**
     * Does the same for a perspective, which takes four pairs or more. Of four, no three may lie on one
     * line, and both lists must go round them alike.
     */
    public static Transform perspectiveOfPoints(double[] from, double[] to) {
        return PointFit.fit(from, to, true);
    }

    /** Returns the map that applies this one first. */
    public Transform then(Transform next) {
        double[] product = new double[9];
        Arrays.setAll(
                product,
                i -> next.m[i / 3 * 3] * m[i % 3]
                        + next.m[i / 3 * 3 + 1] * m[3 + i % 3]
                        + next.m[i / 3 * 3 + 2] * m[6 + i % 3]);
        return of(product);
    }

    /** Returns the map that undoes this one. */
    public Transform inverse() {
        double[] adjugate = new double[9];
        Arrays.setAll(adjugate, i -> diagonal(m, i % 3, i / 3, 1) - diagonal(m, i % 3, i / 3, 2));
        return new Transform(adjugate);
    }

    /** Returns the column at which a point lands. */
    public double x(double x, double y) {
        return (m[0] * x + m[1] * y + m[2]) / (m[6] * x + m[7] * y + m[8]);
    }

    /** Returns the row at which a point lands. */
    public double y(double x, double y) {
        return (m[3] * x + m[4] * y + m[5]) / (m[6] * x + m[7] * y + m[8]);
    }

    /** Returns whether parallel lines stay parallel. The matrix then ends in 0, 0, 1. */
    public boolean isAffine() {
        return m[6] == 0 && m[7] == 0;
    }

    /** Returns the nine numbers of the matrix, row by row. */
    public double[] matrix() {
        return m.clone();
    }

    private static boolean isSingular(double[] m) {
        double determinant = 0;
        double terms = 0;
        for (int column = 0; column < 3; column++) {
            double plus = m[6 + column] * diagonal(m, 2, column, 1);
            double minus = m[6 + column] * diagonal(m, 2, column, 2);
            determinant += plus - minus;
            terms += Math.abs(plus) + Math.abs(minus);
        }
        return !(Math.abs(determinant) > CANCELLED * terms) || !Double.isFinite(1 / determinant);
    }

    /** Returns the product along one diagonal, 1 or 2, of what is left without a row and a column. */
    private static double diagonal(double[] m, int row, int column, int which) {
        return m[(row + 1) % 3 * 3 + (column + which) % 3] * m[(row + 2) % 3 * 3 + (column + 3 - which) % 3];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Transform that && Arrays.equals(m, that.m);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(m);
    }

    @Override
    public String toString() {
        return "Transform" + Arrays.toString(isAffine() ? Arrays.copyOf(m, 6) : m);
    }
}
