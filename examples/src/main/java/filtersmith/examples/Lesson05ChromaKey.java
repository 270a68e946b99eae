package filtersmith.examples;

import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.U8;

import filtersmith.Channel;
import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.Image8uC3;
import filtersmith.Image8uC4;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;

/**
 * Lesson 5: reading across channels. A chroma key turns a green screen into transparency, so three channels go in and
 * four come out. {@code at(dx, dy, channel)} reads any of them.
 */
public final class Lesson05ChromaKey {
    private Lesson05ChromaKey() {}

    @Filter(types = U8, layouts = C3)
    @Output(layout = C4)
    static final class ChromaKey {
        private ChromaKey() {}

        /**
         * Keys out green.
         *
         * @param opaque how far green may exceed red and blue in a pixel that stays opaque
         * @param clear the excess from which a pixel is transparent
         */
        @Kernel
        static float apply(@Radius(0) IntWindow in, @Channel int channel, float opaque, float clear) {
            int red = in.at(0, 0, 0);
            int green = in.at(0, 0, 1);
            int blue = in.at(0, 0, 2);
            int others = Math.max(red, blue);
            return switch (channel) {
                case 0 -> red;
                // Takes out the green that the screen spills on the subject.
                case 1 -> Math.min(green, others);
                case 2 -> blue;
                // Alpha needs no clamp, because a result saturates when it is stored.
                default -> 255 * (clear - (green - others)) / (clear - opaque);
            };
        }
    }

    static Image8uC4 run(Device device) {
        try (Image8uC3 studio = Scenes.greenScreen(device)) {
            return ChromaKeyFilter.of(20, 100).apply(studio);
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Pictures.save("05-studio", Scenes.greenScreen(device));
            Pictures.save("05-keyed", run(device));
        }
    }
}
