package filtersmith.filters;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds the {@link Transform} between pairs of points, by least squares. */
final class PointFit {
    /** Among points scaled to a spread of 1, anything smaller is rounding. */
    private static final double NEGLIGIBLE = 1e-9;

    private PointFit() {}

    static Transform fit(double[] from, double[] to, boolean perspective) {
        int unknowns = perspective ? 8 : 6;
        if (from.length != to.length || from.length % 2 != 0 || from.length < unknowns) {
            throw new IllegalArgumentException("'from' and 'to' each need an x and a y for the same " + unknowns / 2
                    + " points or more, but they have " + from.length + " and " + to.length + " numbers.");
        }
        Transform source = normalising("from", from, perspective);
        Transform target = normalising("to", to, perspective);
        double[][] equations = new double[from.length][];
        for (int i = 0; i < from.length; i += 2) {
            double x = source.x(from[i], from[i + 1]);
            double y = source.y(from[i], from[i + 1]);
            double u = target.x(to[i], to[i + 1]);
            double v = target.y(to[i], to[i + 1]);
            equations[i] = new double[] {x, y, 1, 0, 0, 0, -u * x, -u * y, u};
            equations[i + 1] = new double[] {0, 0, 0, x, y, 1, -v * x, -v * y, v};
        }
        double[] m = solve(equations, unknowns);
        double determinant =
                m[0] * (m[4] - m[5] * m[7]) - m[1] * (m[3] - m[5] * m[6]) + m[2] * (m[3] * m[7] - m[4] * m[6]);
        if (!(Math.abs(determinant) > NEGLIGIBLE) || !Double.isFinite(determinant)) {
            throw collinear(perspective);
        }
        // The centre's denominator is 1, so a point with another sign lies beyond the horizon.
        for (int i = 0; i < from.length; i += 2) {
            if (m[6] * source.x(from[i], from[i + 1]) + m[7] * source.y(from[i], from[i + 1]) + 1 < 0) {
                throw new IllegalArgumentException(
                        "No view of a plane takes these points to those: the picture would be"
                                + " torn between them. List the corners in the same order in 'from' and in 'to'.");
            }
        }
        // A rectangle that goes to a parallelogram needs no perspective.
        if (Math.abs(m[6]) + Math.abs(m[7]) < 1e-14) {
            m[6] = 0;
            m[7] = 0;
        }
        return source.then(Transform.of(m)).then(target.inverse());
    }

    /** Centres the points and scales them to a spread of 1, so that large coordinates cost no digits. */
    private static Transform normalising(String name, double[] points, boolean perspective) {
        Arrays.stream(points).forEach(number -> Checks.finite(name, number));
        int count = points.length / 2;
        double x = IntStream.range(0, count).mapToDouble(i -> points[2 * i]).sum() / count;
        double y = IntStream.range(0, count).mapToDouble(i -> points[2 * i + 1]).sum() / count;
        double spread = IntStream.range(0, count)
                .mapToDouble(i -> Math.max(Math.abs(points[2 * i] - x), Math.abs(points[2 * i + 1] - y)))
                .max()
                .orElseThrow();
        if (spread == 0) {
            throw collinear(perspective);
        }
        double scale = Math.scalb(1.0, -Math.getExponent(spread));
        return Transform.affine(scale, 0, -x * scale, 0, scale, -y * scale);
    }

    /** Triangulates with Givens rotations. The last number of an equation is its right side. Gives NaN if they are dependent. */
    private static double[] solve(double[][] equations, int unknowns) {
        for (int column = 0; column < unknowns; column++) {
            double[] pivot = equations[column];
            for (int row = column + 1; row < equations.length; row++) {
                double[] other = equations[row];
                if (other[column] != 0) {
                    double length = StrictMath.hypot(pivot[column], other[column]);
                    double cos = pivot[column] / length;
                    double sin = other[column] / length;
                    for (int i = column; i < pivot.length; i++) {
                        double above = pivot[i];
                        pivot[i] = cos * above + sin * other[i];
                        other[i] = cos * other[i] - sin * above;
                    }
                }
            }
        }
        double[] solution = {0, 0, 0, 0, 0, 0, 0, 0, 1};
        for (int row = unknowns - 1; row >= 0; row--) {
            double rest = equations[row][8];
            for (int column = row + 1; column < unknowns; column++) {
                rest -= equations[row][column] * solution[column];
            }
            solution[row] = Math.abs(equations[row][row]) > NEGLIGIBLE ? rest / equations[row][row] : Double.NaN;
        }
        return solution;
    }

    private static IllegalArgumentException collinear(boolean perspective) {
        return new IllegalArgumentException("The points are " + (perspective ? "crossed, " : "")
                + "collinear or repeated, so they fix no map. In 'from' and in 'to', give "
                + (perspective
                        ? "four of which no three lie on one line, and list them in the same order."
                        : "three that do not lie on one line."));
    }
}
