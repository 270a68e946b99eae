package mistakes;

import filtersmith.*;

@Filter
final class InResamplings {
    @Kernel
    static float apply(FloatSampler in, @Radius(1) FloatWindow near, Resampling how, float[] taps) {
        float n = in.resample(taps); // KernelWeights: Give the kernel a Resampling parameter
        n += how; // KernelType: cannot assign, compare or choose a Resampling
        n += near.resample(how); // KernelCall: FloatWindow has no method resample
        n += how.isAntialiased() ? 1 : 0; // KernelCall: cannot call isAntialiased
        return n;
    }
}

@Filter
final class WholeResampled {
    record Rgb(float r, float g, float b) {}

    @Kernel
    static Rgb apply(FloatSampler in, Resampling how) {
        return new Rgb(in.resample(how), 0, 0); // KernelChannel: current channel
    }
}
