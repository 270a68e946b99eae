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

/** Rows as columns. {@link RotateFilter} makes quarter turns of it, by also reading from the right or the bottom. */
@Filter
@Mean
final class Transpose {
    private Transpose() {}

    /** Returns the mirror image about the diagonal from the top left corner. */
    @Factory
    static TransposeFilter of() {
        return TransposeFilter.create(false, false);
    }

    @OutputSize
    static Size size(Size in) {
        return new Size(in.height(), in.width());
    }

    @ToInput
    static Affine toInput(Size in, boolean fromRight, boolean fromBottom) {
        return new Affine(0, 1, 0, 1, 0, 0).then(Flip.toInput(in, fromRight, fromBottom));
    }

    @Reads
    static Region reads(Region part, Size in, boolean fromRight, boolean fromBottom) {
        return Flip.reads(new Region(part.y(), part.x(), part.height(), part.width()), in, fromRight, fromBottom);
    }

    @Kernel
    static int apply(IntSampler in, @X int x, @Y int y, boolean fromRight, boolean fromBottom) {
        return in.at(fromRight ? in.width() - 1 - y : y, fromBottom ? in.height() - 1 - x : x);
    }

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, boolean fromRight, boolean fromBottom) {
        return in.at(fromRight ? in.width() - 1 - y : y, fromBottom ? in.height() - 1 - x : x);
    }

    @Kernel
    static double apply(DoubleSampler in, @X int x, @Y int y, boolean fromRight, boolean fromBottom) {
        return in.at(fromRight ? in.width() - 1 - y : y, fromBottom ? in.height() - 1 - x : x);
    }
}
