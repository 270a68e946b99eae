package filtersmith.filters;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;

import filtersmith.Channel;
import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Reorders the first three channels. A fourth stays in its place; {@link FourChannelSwapFilter} moves it too. */
// The kernels choose among constant channels, because a computed one would keep the GPU from using registers.
@Filter(layouts = {C3, C4, AC4})
final class ChannelSwap {
    private ChannelSwap() {}

    /** Returns the filter that turns RGB into BGR, and back. */
    @Factory
    static ChannelSwapFilter redAndBlue() {
        return of(2, 1, 0);
    }

    /** Returns the filter whose channels come from these channels of the input, counted from 0. They may repeat. */
    @Factory
    static ChannelSwapFilter of(int first, int second, int third) {
        Checks.channels(3, first, second, third);
        return ChannelSwapFilter.create(first, second, third);
    }

    @Kernel
    static int apply(@Radius(0) IntWindow in, @Channel int channel, int first, int second, int third) {
        int from = channel == 0 ? first : channel == 1 ? second : third;
        return channel == 3 ? in.at(0, 0) : from == 0 ? in.at(0, 0, 0) : from == 1 ? in.at(0, 0, 1) : in.at(0, 0, 2);
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow in, @Channel int channel, int first, int second, int third) {
        int from = channel == 0 ? first : channel == 1 ? second : third;
        return channel == 3 ? in.at(0, 0) : from == 0 ? in.at(0, 0, 0) : from == 1 ? in.at(0, 0, 1) : in.at(0, 0, 2);
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow in, @Channel int channel, int first, int second, int third) {
        int from = channel == 0 ? first : channel == 1 ? second : third;
        return channel == 3 ? in.at(0, 0) : from == 0 ? in.at(0, 0, 0) : from == 1 ? in.at(0, 0, 1) : in.at(0, 0, 2);
    }
}
