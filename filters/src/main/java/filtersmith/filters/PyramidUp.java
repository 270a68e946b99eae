package filtersmith.filters;

import filtersmith.Affine;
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

/** Doubles an image's size, with the blur of {@link PyramidDownFilter}. Pixel (x, y) comes to lie at (2x, 2y). */
@Filter
@Mean
final class PyramidUp {
    /** Stands for twice any size. */
    private static final Size TWICE = new Size(0, 0);

    private PyramidUp() {}

    /** Returns the filter whose result has twice the width and height. */
    @Factory
    static PyramidUpFilter of() {
        return PyramidUpFilter.create(TWICE);
    }

    /** Returns the filter back to the size that a level was made from, whose sides may be odd. */
    @Factory
    static PyramidUpFilter to(Size size) {
        Checks.size(size);
        return PyramidUpFilter.create(size);
    }

    @OutputSize
    static Size size(Size in, Size size) {
        if (size.equals(TWICE)) {
            return Checks.size(2.0 * in.width(), 2.0 * in.height());
        }
        if (!PyramidDown.size(size).equals(in)) {
            throw new IllegalArgumentException("The level after " + size + " is " + PyramidDown.size(size)
                    + ", but this one is " + in + ". Give twice its sides, or one less, or use ResizeFilter.");
        }
        return size;
    }

    @Reads
    static Region reads(Region part) {
        return new Region(part.x() / 2 - 1, part.y() / 2 - 1, part.width() / 2 + 3, part.height() / 2 + 3);
    }

    @ToInput
    static Affine toInput() {
        return new Affine(0.5, 0, 0.25, 0, 0.5, 0.25);
    }

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, Size size) {
        return blur(row(in, x, (y - 1) >> 1), row(in, x, y >> 1), row(in, x, (y >> 1) + 1), y);
    }

    @Kernel
    static double apply(DoubleSampler in, @X int x, @Y int y, Size size) {
        return blur(row(in, x, (y - 1) >> 1), row(in, x, y >> 1), row(in, x, (y >> 1) + 1), y);
    }

    private static float row(FloatSampler in, int x, int y) {
        return blur(in.at((x - 1) >> 1, y), in.at(x >> 1, y), in.at((x >> 1) + 1, y), x);
    }

    /** At an odd place, the first two samples are the same one. */
    private static float blur(float before, float own, float after, int place) {
        float last = (place & 1) == 0 ? 0.125f : 0.5f;
        return Math.fma(own, 0.875f - last, Math.fma(before, 0.125f, after * last));
    }

    private static double row(DoubleSampler in, int x, int y) {
        return blur(in.at((x - 1) >> 1, y), in.at(x >> 1, y), in.at((x >> 1) + 1, y), x);
    }

    /** At an odd place, the first two samples are the same one. */
    private static double blur(double before, double own, double after, int place) {
        double last = (place & 1) == 0 ? 0.125f : 0.5f;
        return Math.fma(own, 0.875f - last, Math.fma(before, 0.125f, after * last));
    }
}
