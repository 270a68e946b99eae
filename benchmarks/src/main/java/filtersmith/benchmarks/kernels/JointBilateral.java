package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.PixelType;
import filtersmith.Radius;

/** Smooths a depth map without crossing a guide's edges. The weights come from tables. */
@Filter
final class JointBilateral {
    private JointBilateral() {}

    @Kernel
    static float apply(
            @Radius(4) FloatWindow depth,
            @Radius(4) @Input(type = PixelType.U8) IntWindow guide,
            float[] bySpace,
            float[] byRange) {
        float sum = 0;
        float total = 0;
        for (int dy = -4; dy <= 4; dy++) {
            for (int dx = -4; dx <= 4; dx++) {
                float weight = bySpace[dx * dx + dy * dy] * byRange[Math.abs(guide.at(dx, dy) - guide.at(0, 0))];
                sum += weight * depth.at(dx, dy);
                total += weight;
            }
        }
        return sum / total;
    }
}
