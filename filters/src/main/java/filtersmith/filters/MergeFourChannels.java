package filtersmith.filters;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C4;

import filtersmith.Channel;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** Four one-channel images as the channels of a C4 image. */
@Filter(layouts = C1)
@Output(layout = C4)
final class MergeFourChannels {
    private MergeFourChannels() {}

    @Kernel
    static int apply(
            @Radius(0) IntWindow first,
            @Radius(0) IntWindow second,
            @Radius(0) IntWindow third,
            @Radius(0) IntWindow fourth,
            @Channel int channel) {
        return switch (channel) {
            case 0 -> first.at(0, 0);
            case 1 -> second.at(0, 0);
            case 2 -> third.at(0, 0);
            default -> fourth.at(0, 0);
        };
    }

    @Kernel
    static float apply(
            @Radius(0) FloatWindow first,
            @Radius(0) FloatWindow second,
            @Radius(0) FloatWindow third,
            @Radius(0) FloatWindow fourth,
            @Channel int channel) {
        return switch (channel) {
            case 0 -> first.at(0, 0);
            case 1 -> second.at(0, 0);
            case 2 -> third.at(0, 0);
            default -> fourth.at(0, 0);
        };
    }

    @Kernel
    static double apply(
            @Radius(0) DoubleWindow first,
            @Radius(0) DoubleWindow second,
            @Radius(0) DoubleWindow third,
            @Radius(0) DoubleWindow fourth,
            @Channel int channel) {
        return switch (channel) {
            case 0 -> first.at(0, 0);
            case 1 -> second.at(0, 0);
            case 2 -> third.at(0, 0);
            default -> fourth.at(0, 0);
        };
    }
}
