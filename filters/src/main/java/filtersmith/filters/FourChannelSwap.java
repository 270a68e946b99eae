package filtersmith.filters;

import static filtersmith.Layout.C4;

import filtersmith.Channel;
import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Reorders all four channels, as from ARGB to RGBA. */
@Filter(layouts = C4)
final class FourChannelSwap {
    private FourChannelSwap() {}

    /** Returns the filter whose channels come from these channels of the input, counted from 0. They may repeat. */
    @Factory
    static FourChannelSwapFilter of(int first, int second, int third, int fourth) {
        Checks.channels(4, first, second, third, fourth);
        return FourChannelSwapFilter.create(first, second, third, fourth);
    }

    @Kernel
    static int apply(@Radius(0) IntWindow in, @Channel int channel, int first, int second, int third, int fourth) {
        int from = channel == 0 ? first : channel == 1 ? second : channel == 2 ? third : fourth;
        return from == 0 ? in.at(0, 0, 0) : from == 1 ? in.at(0, 0, 1) : from == 2 ? in.at(0, 0, 2) : in.at(0, 0, 3);
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow in, @Channel int channel, int first, int second, int third, int fourth) {
        int from = channel == 0 ? first : channel == 1 ? second : channel == 2 ? third : fourth;
        return from == 0 ? in.at(0, 0, 0) : from == 1 ? in.at(0, 0, 1) : from == 2 ? in.at(0, 0, 2) : in.at(0, 0, 3);
    }

    @Kernel
    static double apply(
            @Radius(0) DoubleWindow in, @Channel int channel, int first, int second, int third, int fourth) {
        int from = channel == 0 ? first : channel == 1 ? second : channel == 2 ? third : fourth;
        return from == 0 ? in.at(0, 0, 0) : from == 1 ? in.at(0, 0, 1) : from == 2 ? in.at(0, 0, 2) : in.at(0, 0, 3);
    }
}
