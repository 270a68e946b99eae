package filtersmith.filters;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.Min;
import filtersmith.Radius;

/** The least and the greatest sample of each channel, and the first place that has each. NaN is skipped. */
@Filter
final class MinMax {
    private MinMax() {}

    @Kernel
    static void add(@Radius(0) IntWindow in, Min min, Max max) {
        min.add(in.at(0, 0));
        max.add(in.at(0, 0));
    }

    @Kernel
    static void add(@Radius(0) FloatWindow in, Min min, Max max) {
        min.add(in.at(0, 0));
        max.add(in.at(0, 0));
    }

    @Kernel
    static void add(@Radius(0) DoubleWindow in, Min min, Max max) {
        min.add(in.at(0, 0));
        max.add(in.at(0, 0));
    }
}
