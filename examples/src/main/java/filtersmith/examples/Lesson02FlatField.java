package filtersmith.examples;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Image16uC3;
import filtersmith.Image32fC1;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.examples.pictures.Camera;
import filtersmith.examples.pictures.Pictures;

/**
 * Lesson 2: several images. Flat-field correction takes out a camera's dark signal and its uneven sensitivity. Each
 * window is an input, and {@code @Input} pins the type or layout of one while the others follow the variant.
 */
public final class Lesson02FlatField {
    private Lesson02FlatField() {}

    @Filter(types = {U8, U16})
    static final class FlatField {
        private FlatField() {}

        // @Radius(0) is the pixel alone. The one channel of `flat` serves every channel of `raw`.
        @Kernel
        static float apply(
                @Radius(0) IntWindow raw,
                @Radius(0) IntWindow dark,
                @Radius(0) @Input(type = F32, layout = C1) FloatWindow flat) {
            float sensitivity = flat.at(0, 0);
            return sensitivity > 0 ? (raw.at(0, 0) - dark.at(0, 0)) / sensitivity : 0;
        }
    }

    static Image16uC3 run(Device device) {
        try (Image16uC3 raw = Camera.rawFrame(device);
                Image16uC3 dark = Camera.darkFrame(device);
                Image32fC1 flat = Camera.flatFrame(device)) {
            // Mixing up `dark` and `flat` would not compile.
            return FlatFieldFilter.of().apply(raw, dark, flat);
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Pictures.save("02-raw", Camera.rawFrame(device));
            Pictures.save("02-corrected", run(device));
        }
    }
}
