package golden;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

@Filter(types = U16, layouts = C1)
@Output(type = U8)
final class Ranked {
    private static final float[] GAINS = {1f, 0.5f};

    @Kernel
    static int apply(IntWindow in, int divisor, @X int x) {
        if (in.min() == in.max()) {
            return (int) (in.sum() / divisor);
        }
        return (int) Math.floor(GAINS[x & 1] * 255 * countBelow(in, in.at(0, 0))) / in.count();
    }

    private static int countBelow(IntWindow window, int limit) {
        int count = 0;
        for (int dy = window.minDy(); dy <= window.maxDy(); dy++) {
            for (int dx = window.minDx(); dx <= window.maxDx(); dx++) {
                if (window.isOn(dx, dy) && window.at(dx, dy) < limit) {
                    count++;
                }
            }
        }
        return count;
    }
}
