package filtersmith.filters;

import filtersmith.Affine;
import filtersmith.DoubleSampler;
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

/** The next level of a Gaussian pyramid: a blur by 1 4 6 4 1 each way, of which every second pixel is kept. */
@Filter
@Mean
final class PyramidDown {
    private PyramidDown() {}

    @OutputSize
    static Size size(Size in) {
        return new Size(in.width() - in.width() / 2, in.height() - in.height() / 2);
    }

    @Reads
    static Region reads(Region part) {
        return new Region(2 * part.x() - 2, 2 * part.y() - 2, 2 * part.width() + 3, 2 * part.height() + 3);
    }

    @ToInput
    static Affine toInput() {
        return new Affine(2, 0, -0.5, 0, 2, -0.5);
    }

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y) {
        return blur(
                row(in, 2 * x, 2 * y - 2),
                row(in, 2 * x, 2 * y - 1),
                row(in, 2 * x, 2 * y),
                row(in, 2 * x, 2 * y + 1),
                row(in, 2 * x, 2 * y + 2));
    }

    @Kernel
    static double apply(DoubleSampler in, @X int x, @Y int y) {
        return blur(
                row(in, 2 * x, 2 * y - 2),
                row(in, 2 * x, 2 * y - 1),
                row(in, 2 * x, 2 * y),
                row(in, 2 * x, 2 * y + 1),
                row(in, 2 * x, 2 * y + 2));
    }

    private static float row(FloatSampler in, int x, int y) {
        return blur(in.at(x - 2, y), in.at(x - 1, y), in.at(x, y), in.at(x + 1, y), in.at(x + 2, y));
    }

    private static float blur(float a, float b, float c, float d, float e) {
        return Math.fma(c, 0.375f, Math.fma(b, 0.25f, Math.fma(d, 0.25f, Math.fma(a, 0.0625f, e * 0.0625f))));
    }

    private static double row(DoubleSampler in, int x, int y) {
        return blur(in.at(x - 2, y), in.at(x - 1, y), in.at(x, y), in.at(x + 1, y), in.at(x + 2, y));
    }

    private static double blur(double a, double b, double c, double d, double e) {
        return Math.fma(c, 0.375f, Math.fma(b, 0.25f, Math.fma(d, 0.25f, Math.fma(a, 0.0625f, e * 0.0625f))));
    }
}
