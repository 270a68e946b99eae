package filtersmith.examples;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U8;

import filtersmith.Device;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.Image16sC1;
import filtersmith.Image8uC1;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;

/**
 * Lesson 3: another output type, and a table. A CT slice holds signed Hounsfield units, and a window picks the range
 * that the 256 grays show. {@code @Output} pins the result's type, and a {@code @Factory} prepares the arguments.
 */
public final class Lesson03WindowLevel {
    private Lesson03WindowLevel() {}

    @Filter(types = S16, layouts = C1)
    @Output(type = U8)
    static final class WindowLevel {
        private WindowLevel() {}

        /** Returns DICOM's linear window. A factory is ordinary Java, which runs once, on the host. */
        @Factory
        static WindowLevelFilter of(double centre, double width) {
            if (!(width >= 1)) {
                throw new IllegalArgumentException("A window must be at least 1 wide, but it is " + width + ".");
            }
            byte[] grays = new byte[1 << 16];
            for (int units = Short.MIN_VALUE; units <= Short.MAX_VALUE; units++) {
                double share = (units - (centre - 0.5)) / (width - 1) + 0.5;
                grays[units & 0xFFFF] = (byte) Math.round(255 * Math.max(0, Math.min(1, share)));
            }
            return WindowLevelFilter.create(grays);
        }

        // A byte is signed here as anywhere in Java. An index outside the array would throw, but the compiler sees that
        // this one always fits, and drops the check.
        @Kernel
        static int apply(@Radius(0) IntWindow in, byte[] grays) {
            return grays[in.at(0, 0) & 0xFFFF] & 0xFF;
        }
    }

    static Image8uC1 run(Device device, double centre, double width) {
        try (Image16sC1 slice = Scenes.chestSlice(device)) {
            return WindowLevelFilter.of(centre, width).apply(slice);
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            // A new table is only new data: the GPU compiles nothing for the second window.
            Pictures.save("03-soft-tissue", run(device, 40, 400));
            Pictures.save("03-lungs", run(device, -600, 1500));
        }
    }
}
