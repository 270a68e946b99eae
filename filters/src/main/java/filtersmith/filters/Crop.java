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

/** A rectangle of the picture, as a new image. Unlike {@code roi}, it is a step of a chain or a graph. */
@Filter
@Mean
final class Crop {
    private Crop() {}

    /** Returns the filter that keeps a rectangle, from its top left pixel. The picture must hold all of it. */
    @Factory
    static CropFilter of(int x, int y, Size size) {
        Checks.notNegative("x", x);
        Checks.notNegative("y", y);
        Checks.size(size);
        return CropFilter.create(x, y, size.width(), size.height());
    }

    @OutputSize
    static Size size(Size in, int left, int top, int width, int height) {
        if (width > in.width() - left || height > in.height() - top) {
            throw new IllegalArgumentException("The rectangle of " + new Region(left, top, width, height)
                    + " reaches beyond the picture. Make it smaller, or pad the picture first.");
        }
        return new Size(width, height);
    }

    @ToInput
    static Affine toInput(int left, int top) {
        return new Affine(1, 0, left, 0, 1, top);
    }

    @Reads
    static Region reads(Region part, int left, int top) {
        return new Region(part.x() + left, part.y() + top, part.width(), part.height());
    }

    @Kernel
    static int apply(IntSampler in, @X int x, @Y int y, int left, int top, int width, int height) {
        return in.at(x + left, y + top);
    }

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, int left, int top, int width, int height) {
        return in.at(x + left, y + top);
    }

    @Kernel
    static double apply(DoubleSampler in, @X int x, @Y int y, int left, int top, int width, int height) {
        return in.at(x + left, y + top);
    }
}
