package filtersmith.filters.internal;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.Radius;

/** Counts objects, which are numbered without gaps. */
@Filter(
        types = {F32, F64},
        layouts = C1)
final class LargestLabel {
    private LargestLabel() {}

    @Kernel
    static void add(@Radius(0) FloatWindow labels, Max count) {
        count.add((int) labels.at(0, 0));
    }

    @Kernel
    static void add(@Radius(0) DoubleWindow labels, Max count) {
        count.add((long) labels.at(0, 0));
    }
}
