package app;

import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.Image8uC1;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import tones.Tones;

@Filter
public final class Brighten {
    @Kernel
    static int apply(@Radius(0) IntWindow in) {
        return Tones.brighter(in.at(0, 0));
    }

    public static void main(String[] args) {
        try (Device device = Device.cpu()) {
            System.out.println(BrightenFilter.of().apply(Image8uC1.from(new byte[] {1}, 1, 1, device)).toArray()[0]);
        }
    }
}
