package filtersmith.filters;

import filtersmith.Border;
import filtersmith.DoubleSampler;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Kernel;
import filtersmith.Mean;
import filtersmith.OutputSize;
import filtersmith.Reads;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.X;
import filtersmith.Y;
import java.util.DoubleSummaryStatistics;

/**
 * Moves each point of the picture to where any {@link Transform} takes it. Beyond the source lies {@link Border#EMPTY},
 * unless you give another border. Places are computed in doubles.
 */
@Filter
final class PerspectiveWarp {
    private PerspectiveWarp() {}

    record Homography(
            double xx, double xy, double x0, double yx, double yy, double y0, double wx, double wy, double w0) {
        double w(double x, double y) {
            return Math.fma(wy, y, Math.fma(wx, x, w0));
        }

        double x(double x, double y) {
            return Math.fma(xy, y, Math.fma(xx, x, x0)) * (1 / w(x, y));
        }

        double y(double x, double y) {
            return Math.fma(yy, y, Math.fma(yx, x, y0)) * (1 / w(x, y));
        }
    }

    /** Returns the linear warp into a picture of the source's size. */
    @Factory
    static PerspectiveWarpFilter of(Transform transform) {
        return of(transform, WarpMethod.LINEAR);
    }

    /** Returns the warp into a picture of the source's size. */
    @Factory
    static PerspectiveWarpFilter of(Transform transform, WarpMethod method) {
        return into(transform, 0, 0, method);
    }

    /** Returns the linear warp into a picture of a size. */
    @Factory
    static PerspectiveWarpFilter of(Transform transform, Size size) {
        return of(transform, size, WarpMethod.LINEAR);
    }

    /** Returns the warp into a picture of a size. */
    @Factory
    static PerspectiveWarpFilter of(Transform transform, Size size, WarpMethod method) {
        Checks.size(size);
        return into(transform, size.width(), size.height(), method);
    }

    private static PerspectiveWarpFilter into(Transform transform, int width, int height, WarpMethod method) {
        double[] m = transform.inverse().matrix();
        Homography toSource = new Homography(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]);
        return PerspectiveWarpFilter.create(toSource, width, height, method).withBorder(Border.EMPTY);
    }

    @OutputSize
    static Size size(Size in, int width, int height) {
        return width == 0 ? in : new Size(width, height);
    }

    /** Near the horizon, a part may read anything. */
    @Reads
    static Region reads(Region part, Homography toSource) {
        DoubleSummaryStatistics w = WarpFootprints.atCorners(part, toSource::w);
        return Math.min(w.getMin() / w.getMax(), w.getMax() / w.getMin()) > 1e-3
                ? WarpFootprints.of(part, toSource::x, toSource::y)
                : WarpFootprints.EVERYWHERE;
    }

    @Mean
    static boolean isMean(Homography toSource, int width, int height, WarpMethod method) {
        return method != WarpMethod.CUBIC;
    }

    @Kernel
    static float apply(
            FloatSampler in, @X int x, @Y int y, Homography toSource, int width, int height, WarpMethod method) {
        double u = WarpReads.limited(toSource.x(x, y));
        double v = WarpReads.limited(toSource.y(x, y));
        double left = Math.floor(u);
        double top = Math.floor(v);
        return WarpReads.read(in, (int) left, (int) top, (float) (u - left), (float) (v - top), method);
    }

    @Kernel
    static double apply(
            DoubleSampler in, @X int x, @Y int y, Homography toSource, int width, int height, WarpMethod method) {
        return WarpReads.read(in, toSource.x(x, y), toSource.y(x, y), method);
    }
}
