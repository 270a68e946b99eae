package filtersmith.examples;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Pushes each sample away from its four neighbours. */
@Filter(
        types = {U8, U16, S16, F32},
        layouts = {C1, C3, C4, AC4})
final class Sharpen {
    private Sharpen() {}

    @Kernel
    static float apply(@Radius(1) FloatWindow in, float amount) {
        float around = in.at(-1, 0) + in.at(1, 0) + in.at(0, -1) + in.at(0, 1);
        return in.at(0, 0) + amount * (4 * in.at(0, 0) - around);
    }
}
