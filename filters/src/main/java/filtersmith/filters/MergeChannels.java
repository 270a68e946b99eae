package filtersmith.filters;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;

import filtersmith.Channel;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** Three one-channel images as the channels of one. */
@Filter(layouts = C1)
@Output(layout = C3)
final class MergeChannels {
    private MergeChannels() {}

    @Kernel
    static int apply(
            @Radius(0) IntWindow first, @Radius(0) IntWindow second, @Radius(0) IntWindow third, @Channel int channel) {
        return channel == 0 ? first.at(0, 0) : channel == 1 ? second.at(0, 0) : third.at(0, 0);
    }

    @Kernel
    static float apply(
            @Radius(0) FloatWindow first,
            @Radius(0) FloatWindow second,
            @Radius(0) FloatWindow third,
            @Channel int channel) {
        return channel == 0 ? first.at(0, 0) : channel == 1 ? second.at(0, 0) : third.at(0, 0);
    }

    @Kernel
    static double apply(
            @Radius(0) DoubleWindow first,
            @Radius(0) DoubleWindow second,
            @Radius(0) DoubleWindow third,
            @Channel int channel) {
        return channel == 0 ? first.at(0, 0) : channel == 1 ? second.at(0, 0) : third.at(0, 0);
    }
}
