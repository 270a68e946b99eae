package filtersmith.filters.internal;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.U8;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** Weighs the first three channels in fixed point. */
@Filter(
        types = U8,
        layouts = {C3, C4, AC4})
@Output(layout = C1)
final class RgbToLuma {
    private RgbToLuma() {}

    @Kernel
    static int apply(@Radius(0) IntWindow in, int first, int second, int third, int bias) {
        return (first * in.at(0, 0, 0) + second * in.at(0, 0, 1) + third * in.at(0, 0, 2) + bias) >> FixedPoint.BITS;
    }
}
