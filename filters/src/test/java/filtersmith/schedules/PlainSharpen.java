package filtersmith.schedules;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

@Filter(types = {U8, U16, S16, F32, F64})
final class PlainSharpen {
    private PlainSharpen() {}

    @Kernel
    static float apply(@Radius(1) FloatWindow in, float amount) {
        float around = in.at(-1, 0) + in.at(1, 0) + in.at(0, -1) + in.at(0, 1);
        return in.at(0, 0) + amount * (4 * in.at(0, 0) - around);
    }

    @Kernel
    static double apply(@Radius(1) DoubleWindow in, float amount) {
        double around = in.at(-1, 0) + in.at(1, 0) + in.at(0, -1) + in.at(0, 1);
        return in.at(0, 0) + amount * (4 * in.at(0, 0) - around);
    }
}
