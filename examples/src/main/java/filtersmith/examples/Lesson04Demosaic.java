package filtersmith.examples;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Border;
import filtersmith.Channel;
import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.X;
import filtersmith.Y;
import filtersmith.examples.pictures.Camera;
import filtersmith.examples.pictures.Pictures;

/**
 * Lesson 4: position. A sensor sees one colour at each pixel, in squares of red, green, green and blue. Bilinear
 * demosaicing fills in the other two, by a rule that depends on {@code @X}, {@code @Y} and {@code @Channel}.
 */
public final class Lesson04Demosaic {
    private Lesson04Demosaic() {}

    @Filter(
            types = {U8, U16},
            layouts = C1)
    @Output(layout = C3)
    static final class Demosaic {
        private static final int GREEN = 1;

        private Demosaic() {}

        // The position counts in the whole image, so a region that starts at an odd pixel keeps its colours.
        @Kernel
        static float apply(@Radius(1) IntWindow in, @X int x, @Y int y, @Channel int channel) {
            float beside = (in.at(-1, 0) + in.at(1, 0)) / 2f;
            float upright = (in.at(0, -1) + in.at(0, 1)) / 2f;
            if (channel == colourAt(x, y)) {
                return in.at(0, 0);
            } else if (channel == colourAt(x + 1, y)) {
                return channel == GREEN ? (beside + upright) / 2 : beside;
            } else if (channel == colourAt(x, y + 1)) {
                return upright;
            }
            return (in.at(-1, -1) + in.at(1, -1) + in.at(-1, 1) + in.at(1, 1)) / 4f;
        }

        // A static method in the same file goes to the GPU with the kernel.
        static int colourAt(int x, int y) {
            return (x & 1) + (y & 1);
        }
    }

    static Image8uC3 run(Device device) {
        try (Image8uC1 mosaic = Camera.mosaic(device)) {
            // Mirroring about the edge pixel continues the pattern, where repeating it would mix colours.
            return DemosaicFilter.of().withBorder(Border.MIRROR).apply(mosaic);
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Pictures.save("04-mosaic", Camera.mosaic(device));
            Pictures.save("04-colour", run(device));
        }
    }
}
