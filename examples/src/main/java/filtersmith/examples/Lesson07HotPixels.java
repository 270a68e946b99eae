package filtersmith.examples;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.Image8uC3;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.examples.pictures.Camera;
import filtersmith.examples.pictures.Pictures;

/**
 * Lesson 7: loops, a local array and a helper. A hot pixel is far brighter than its neighbours, and only it is
 * replaced, so the picture stays sharper than under a median filter.
 */
public final class Lesson07HotPixels {
    private Lesson07HotPixels() {}

    // With an IntWindow alone, the filter covers 8u, 16u and 16s in every layout.
    @Filter
    static final class HotPixels {
        private HotPixels() {}

        @Kernel
        static int apply(@Radius(1) IntWindow in, int margin) {
            int[] around = {
                in.at(-1, -1), in.at(0, -1), in.at(1, -1), in.at(-1, 0),
                in.at(1, 0), in.at(-1, 1), in.at(0, 1), in.at(1, 1)
            };
            sort(around);
            // Judged by the second brightest, since the brightest may be hot too.
            return in.at(0, 0) > around[6] + margin ? (around[3] + around[4]) / 2 : in.at(0, 0);
        }

        // Loops with constant bounds unroll, and then the array lives in the GPU's registers.
        static void sort(int[] values) {
            for (int end = values.length - 1; end > 0; end--) {
                for (int i = 0; i < end; i++) {
                    int greater = Math.max(values[i], values[i + 1]);
                    values[i] = Math.min(values[i], values[i + 1]);
                    values[i + 1] = greater;
                }
            }
        }
    }

    static Image8uC3 run(Device device) {
        try (Image8uC3 night = Camera.longExposure(device)) {
            // Replicating would make a pixel at the edge its own neighbour.
            return HotPixelsFilter.of(60).withBorder(Border.MIRROR).apply(night);
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Pictures.save("07-hot", Camera.longExposure(device));
            Pictures.save("07-mended", run(device));
        }
    }
}
