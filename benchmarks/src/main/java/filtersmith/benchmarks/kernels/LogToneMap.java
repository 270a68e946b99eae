package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Compresses the luminance by a logarithm, and keeps the colour. */
@Filter
final class LogToneMap {
    private LogToneMap() {}

    @Kernel
    static float apply(@Radius(0) FloatWindow in, float exposure) {
        float luminance = 0.2126f * in.at(0, 0, 0) + 0.7152f * in.at(0, 0, 1) + 0.0722f * in.at(0, 0, 2) + 1e-6f;
        float gain = (float) (Math.log(1 + exposure * luminance) / Math.log(1 + exposure)) / luminance;
        return gain * in.at(0, 0);
    }
}
