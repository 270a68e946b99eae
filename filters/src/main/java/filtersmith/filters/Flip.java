package filtersmith.filters;

import filtersmith.Affine;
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

/** The mirror image. */
@Filter
@Mean
final class Flip {
    private Flip() {}

    /** Returns the filter that swaps left and right. */
    @Factory
    static FlipFilter leftRight() {
        return FlipFilter.create(true, false);
    }

    /** Returns the filter that swaps top and bottom. */
    @Factory
    static FlipFilter topBottom() {
        return FlipFilter.create(false, true);
    }

    @OutputSize
    static Size size(Size in) {
        return in;
    }

    @ToInput
    static Affine toInput(Size in, boolean fromRight, boolean fromBottom) {
        return new Affine(
                fromRight ? -1 : 1,
                0,
                fromRight ? in.width() : 0,
                0,
                fromBottom ? -1 : 1,
                fromBottom ? in.height() : 0);
    }

    @Reads
    static Region reads(Region part, Size in, boolean fromRight, boolean fromBottom) {
        return new Region(
                fromRight ? in.width() - part.x() - part.width() : part.x(),
                fromBottom ? in.height() - part.y() - part.height() : part.y(),
                part.width(),
                part.height());
    }

    @Kernel
    static int apply(IntSampler in, @X int x, @Y int y, boolean fromRight, boolean fromBottom) {
        return in.at(fromRight ? in.width() - 1 - x : x, fromBottom ? in.height() - 1 - y : y);
    }

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, boolean fromRight, boolean fromBottom) {
        return in.at(fromRight ? in.width() - 1 - x : x, fromBottom ? in.height() - 1 - y : y);
    }

    @Kernel
    static double apply(DoubleSampler in, @X int x, @Y int y, boolean fromRight, boolean fromBottom) {
        return in.at(fromRight ? in.width() - 1 - x : x, fromBottom ? in.height() - 1 - y : y);
    }
}
