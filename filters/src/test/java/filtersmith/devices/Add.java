package filtersmith.devices;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

@Filter
final class Add {
    private Add() {}

    @Kernel
    static int apply(@Radius(0) IntWindow first, @Radius(0) IntWindow second) {
        return first.at(0, 0) + second.at(0, 0);
    }
}
