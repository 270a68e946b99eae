package app;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import tones.Tones;

@Filter
final class Brighten {
    @Kernel
    static int apply(@Radius(0) IntWindow in) {
        return Tones.brighter(in.at(0, 0));
    }
}
