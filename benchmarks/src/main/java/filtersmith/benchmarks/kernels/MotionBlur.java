package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** The mean along a line of up to 33 pixels, at any angle. */
@Filter
final class MotionBlur {
    private MotionBlur() {}

    @Kernel
    static float apply(@Radius(16) FloatWindow in, int length, float angle) {
        float cosine = (float) Math.cos(angle);
        float sine = (float) Math.sin(angle);
        float sum = 0;
        for (int i = 0; i < length; i++) {
            float along = i - (length - 1) / 2f;
            sum += in.at(Math.round(along * cosine), Math.round(along * sine));
        }
        return sum / length;
    }
}
