package filtersmith.examples;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;

import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.Image8uC1;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;
import filtersmith.filters.ThresholdFilter;

/**
 * Lesson 6: large windows. Sauvola's threshold finds ink on an unevenly lit page, from the mean and the deviation
 * around each pixel. A window without {@code @Radius} takes a {@link Mask} when the filter is created.
 */
public final class Lesson06Sauvola {
    private Lesson06Sauvola() {}

    @Filter(types = U8, layouts = C1)
    static final class Sauvola {
        private static final float GREATEST_DEVIATION = 128;

        private Sauvola() {}

        // sum() stands for a loop over the mask, but the back end slides it, so a larger mask costs hardly more.
        @Kernel
        static int apply(IntWindow in, float k) {
            float mean = (float) in.sum() / in.count();
            float variance = (float) in.sumOfSquares() / in.count() - mean * mean;
            float deviation = (float) Math.sqrt(Math.max(0, variance));
            return in.at(0, 0) > mean * (1 + k * (deviation / GREATEST_DEVIATION - 1)) ? 255 : 0;
        }
    }

    static Image8uC1 run(Device device) {
        try (Image8uC1 page = Scenes.page(device)) {
            return SauvolaFilter.of(Mask.square(41), 0.2f).apply(page);
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Pictures.save("06-page", Scenes.page(device));
            Pictures.save("06-one-level", ThresholdFilter.binary(100, 255).apply(Scenes.page(device)));
            Pictures.save("06-sauvola", run(device));
        }
    }
}
