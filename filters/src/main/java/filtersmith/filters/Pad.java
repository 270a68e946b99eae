package filtersmith.filters;

import filtersmith.Affine;
import filtersmith.Border;
import filtersmith.DoubleSampler;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.IntSampler;
import filtersmith.Kernel;
import filtersmith.Mean;
import filtersmith.OutputSize;
import filtersmith.Reads;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.ToInput;
import filtersmith.X;
import filtersmith.Y;

/** The picture with margins, which show the filter's border. That is {@link Border#EMPTY} unless you give another. */
@Filter
@Mean
final class Pad {
    private Pad() {}

    /** Returns the filter that adds as many pixels on every side. */
    @Factory
    static PadFilter of(int margin) {
        Checks.notNegative("margin", margin);
        return of(margin, margin, margin, margin);
    }

    /** Returns the filter with a margin for each side. */
    @Factory
    static PadFilter of(int left, int top, int right, int bottom) {
        Checks.notNegative("left", left);
        Checks.notNegative("top", top);
        Checks.notNegative("right", right);
        Checks.notNegative("bottom", bottom);
        return PadFilter.create(left, top, right, bottom).withBorder(Border.EMPTY);
    }

    @OutputSize
    static Size size(Size in, int left, int top, int right, int bottom) {
        return Checks.size((double) in.width() + left + right, (double) in.height() + top + bottom);
    }

    @ToInput
    static Affine toInput(int left, int top) {
        return new Affine(1, 0, -left, 0, 1, -top);
    }

    @Reads
    static Region reads(Region part, int left, int top) {
        return new Region(part.x() - left, part.y() - top, part.width(), part.height());
    }

    @Kernel
    static int apply(IntSampler in, @X int x, @Y int y, int left, int top, int right, int bottom) {
        return in.at(x - left, y - top);
    }

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, int left, int top, int right, int bottom) {
        return in.at(x - left, y - top);
    }

    @Kernel
    static double apply(DoubleSampler in, @X int x, @Y int y, int left, int top, int right, int bottom) {
        return in.at(x - left, y - top);
    }
}
