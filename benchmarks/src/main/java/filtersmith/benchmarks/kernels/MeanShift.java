package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Moves a colour to the mean of the like colours among 11x11 pixels, up to five times. */
@Filter
final class MeanShift {
    private MeanShift() {}

    record Tint(float red, float green, float blue) {
        float distance(Tint other) {
            float r = red - other.red();
            float g = green - other.green();
            float b = blue - other.blue();
            return r * r + g * g + b * b;
        }
    }

    @Kernel
    static Tint apply(@Radius(5) FloatWindow in, float reach) {
        Tint mode = new Tint(in.at(0, 0, 0), in.at(0, 0, 1), in.at(0, 0, 2));
        for (int turn = 0; turn < 5; turn++) {
            Tint sum = mode;
            int count = 1;
            for (int dy = -5; dy <= 5; dy++) {
                for (int dx = -5; dx <= 5; dx++) {
                    Tint near = new Tint(in.at(dx, dy, 0), in.at(dx, dy, 1), in.at(dx, dy, 2));
                    if (near.distance(mode) < reach * reach) {
                        sum = new Tint(sum.red() + near.red(), sum.green() + near.green(), sum.blue() + near.blue());
                        count++;
                    }
                }
            }
            Tint last = mode;
            mode = new Tint(sum.red() / count, sum.green() / count, sum.blue() / count);
            if (mode.distance(last) < reach * reach / 100) {
                break;
            }
        }
        return mode;
    }
}
