package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** The mean of samples on the way to the image's centre. */
@Filter
final class RadialBlur {
    private RadialBlur() {}

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, int taps, float strength) {
        float towardsX = in.width() / 2f - x;
        float towardsY = in.height() / 2f - y;
        float sum = 0;
        for (int i = 0; i < taps; i++) {
            float share = strength * i / taps;
            sum += in.at((int) (x + share * towardsX), (int) (y + share * towardsY));
        }
        return sum / taps;
    }
}
