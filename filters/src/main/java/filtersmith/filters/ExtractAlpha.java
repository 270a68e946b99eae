package filtersmith.filters;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C4;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** The fourth channel, as a one-channel image. */
@Filter(layouts = {C4, AC4})
@Output(layout = C1)
final class ExtractAlpha {
    private ExtractAlpha() {}

    @Kernel
    static int apply(@Radius(0) IntWindow in) {
        return in.at(0, 0, 3);
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow in) {
        return in.at(0, 0, 3);
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow in) {
        return in.at(0, 0, 3);
    }
}
