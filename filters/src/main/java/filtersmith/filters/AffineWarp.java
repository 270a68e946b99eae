package filtersmith.filters;

import filtersmith.Affine;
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
import filtersmith.ToInput;
import filtersmith.X;
import filtersmith.Y;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/**
 * Moves each point of the picture to where an affine {@link Transform} takes it. Beyond the source lies
 * {@link Border#EMPTY}, unless you give another border.
 */
@Filter
final class AffineWarp {
    private AffineWarp() {}

    /** From the centre of a result's pixel to a place in the source. */
    record CentreMap(double xx, double xy, double x0, double yx, double yy, double y0) {
        double x(double x, double y) {
            return Math.fma(xy, y, Math.fma(xx, x, x0));
        }

        double y(double x, double y) {
            return Math.fma(yy, y, Math.fma(yx, x, y0));
        }
    }

    /** The same in units of 2^-32 pixels. Floats would be a pixel off in a large image, and most GPUs are slow at doubles. */
    record FixedMap(long xx, long xy, long x0, long yx, long yy, long y0) {}

    /** Returns the linear warp into a picture of the source's size. */
    @Factory
    static AffineWarpFilter of(Transform transform) {
        return of(transform, WarpMethod.LINEAR);
    }

    /** Returns the warp into a picture of the source's size. */
    @Factory
    static AffineWarpFilter of(Transform transform, WarpMethod method) {
        return into(transform, 0, 0, method);
    }

    /** Returns the linear warp into a picture of a size. */
    @Factory
    static AffineWarpFilter of(Transform transform, Size size) {
        return of(transform, size, WarpMethod.LINEAR);
    }

    /** Returns the warp into a picture of a size. */
    @Factory
    static AffineWarpFilter of(Transform transform, Size size, WarpMethod method) {
        Checks.size(size);
        return into(transform, size.width(), size.height(), method);
    }

    private static AffineWarpFilter into(Transform transform, int width, int height, WarpMethod method) {
        if (!transform.isAffine()) {
            throw new IllegalArgumentException(transform + " has a perspective. Use PerspectiveWarpFilter.");
        }
        double[] m = transform.inverse().matrix();
        // The kernel cuts a fraction to 23 bits, and this makes that round.
        long half = 1 << 8;
        FixedMap fixed = new FixedMap(
                fixed(m[0]), fixed(m[1]), fixed(m[2]) + half, fixed(m[3]), fixed(m[4]), fixed(m[5]) + half);
        return AffineWarpFilter.create(new CentreMap(m[0], m[1], m[2], m[3], m[4], m[5]), fixed, width, height, method)
                .withBorder(Border.EMPTY);
    }

    private static long fixed(double term) {
        return Math.round(term * 0x1p32);
    }

    @OutputSize
    static Size size(Size in, CentreMap toSource, int width, int height) {
        Size size = width == 0 ? in : new Size(width, height);
        for (DoubleBinaryOperator place : List.<DoubleBinaryOperator>of(toSource::x, toSource::y)) {
            DoubleSummaryStatistics range =
                    WarpFootprints.atCorners(new Region(0, 0, size.width(), size.height()), place);
            if (!(Math.max(-range.getMin(), range.getMax()) < WarpReads.FARTHEST)) {
                throw new IllegalArgumentException("The result would show what lies more than a billion pixels from the"
                        + " source. Check the transform, which goes from the source to the result.");
            }
        }
        return size;
    }

    @ToInput
    static Affine toInput(CentreMap toSource) {
        return new Affine(
                toSource.xx(),
                toSource.xy(),
                toSource.x(-0.5, -0.5) + 0.5,
                toSource.yx(),
                toSource.yy(),
                toSource.y(-0.5, -0.5) + 0.5);
    }

    @Reads
    static Region reads(Region part, CentreMap toSource) {
        return WarpFootprints.of(part, toSource::x, toSource::y);
    }

    @Mean
    static boolean isMean(CentreMap toSource, FixedMap fixed, int width, int height, WarpMethod method) {
        return method != WarpMethod.CUBIC;
    }

    @Kernel
    static float apply(
            FloatSampler in,
            @X int x,
            @Y int y,
            CentreMap toSource,
            FixedMap fixed,
            int width,
            int height,
            WarpMethod method) {
        long u = fixed.xx() * x + fixed.x0() + fixed.xy() * y;
        long v = fixed.yx() * x + fixed.y0() + fixed.yy() * y;
        return WarpReads.read(in, (int) (u >> 32), (int) (v >> 32), fraction(u), fraction(v), method);
    }

    @Kernel
    static double apply(
            DoubleSampler in,
            @X int x,
            @Y int y,
            CentreMap toSource,
            FixedMap fixed,
            int width,
            int height,
            WarpMethod method) {
        return WarpReads.read(in, toSource.x(x, y), toSource.y(x, y), method);
    }

    private static float fraction(long place) {
        return ((int) place >>> 9) * 0x1p-23f;
    }
}
