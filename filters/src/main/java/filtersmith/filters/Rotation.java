package filtersmith.filters;

import filtersmith.ImageFilter;
import filtersmith.Size;
import java.io.Serializable;

/** The geometry of a {@link RotateFilter}, and the cheapest kernel for it. */
record Rotation(double degrees, WarpMethod method, boolean keepsSize) implements Serializable {
    /** Less of a pixel than this does not make the result a pixel larger. */
    private static final double ROUNDING = 1e-6;

    Transform transform(Size in) {
        Size out = size(in);
        return Transform.rotation(degrees, (in.width() - 1) / 2.0, (in.height() - 1) / 2.0)
                .then(Transform.translation((out.width() - in.width()) / 2.0, (out.height() - in.height()) / 2.0));
    }

    Size size(Size in) {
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

    ImageFilter kernel(Size in) {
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
    public String toString() {
        return "Rotate(degrees=" + degrees + ", method=" + method + (keepsSize ? ", keeping the size" : "") + ")";
    }
}
