package golden;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

/** Adds to each sample its difference from its four neighbours. */
@Filter(types = {U8, F32}, layouts = C3)
final class Sharpen {
    /** @param amount 0 changes nothing */
    @Kernel
    static float apply(@Radius(1) FloatWindow in, float amount) {
        float around = in.at(-1, 0) + in.at(1, 0) + in.at(0, -1) + in.at(0, 1);
        return in.at(0, 0) + amount * (4 * in.at(0, 0) - around);
    }
}
