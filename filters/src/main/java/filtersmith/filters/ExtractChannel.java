package filtersmith.filters;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** One of the first three channels, as a one-channel image. {@link ExtractAlphaFilter} gives the fourth. */
// The kernels choose among constant channels, because a computed one would keep the GPU from using registers.
@Filter(layouts = {C3, C4, AC4})
@Output(layout = C1)
final class ExtractChannel {
    private ExtractChannel() {}

    /** Returns the filter for channel 0, 1 or 2. */
    @Factory
    static ExtractChannelFilter of(int channel) {
        if (channel < 0 || channel > 2) {
            throw new IllegalArgumentException("This filter cannot extract channel " + channel
                    + ". Give 0, 1 or 2, or use ExtractAlphaFilter for the fourth channel.");
        }
        return ExtractChannelFilter.create(channel);
    }

    @Kernel
    static int apply(@Radius(0) IntWindow in, int channel) {
        return channel == 0 ? in.at(0, 0, 0) : channel == 1 ? in.at(0, 0, 1) : in.at(0, 0, 2);
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow in, int channel) {
        return channel == 0 ? in.at(0, 0, 0) : channel == 1 ? in.at(0, 0, 1) : in.at(0, 0, 2);
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow in, int channel) {
        return channel == 0 ? in.at(0, 0, 0) : channel == 1 ? in.at(0, 0, 1) : in.at(0, 0, 2);
    }
}
