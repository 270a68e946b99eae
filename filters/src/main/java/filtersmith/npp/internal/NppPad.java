package filtersmith.npp.internal;

import filtersmith.DoubleSampler;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.IntSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** Copies an image from (left, top) on, with its border wherever the destination reaches beyond it. */
@Filter
final class NppPad {
    private NppPad() {}

    @Kernel
    static int apply(IntSampler in, @X int x, @Y int y, int left, int top) {
        return in.at(x + left, y + top);
    }

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, int left, int top) {
        return in.at(x + left, y + top);
    }

    @Kernel
    static double apply(DoubleSampler in, @X int x, @Y int y, int left, int top) {
        return in.at(x + left, y + top);
    }
}
