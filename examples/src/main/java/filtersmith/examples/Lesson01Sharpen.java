package filtersmith.examples;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image8uC3;
import filtersmith.examples.pictures.Pictures;

/**
 * Lesson 1: a first filter. The kernel in {@link Sharpen} computes one sample of one channel. From it, the compiler
 * writes {@code SharpenFilter}, with an {@code apply} method for each declared pixel type and layout.
 */
public final class Lesson01Sharpen {
    private Lesson01Sharpen() {}

    static Image8uC3 run(Device device) {
        // The kernel's other parameters are the arguments of of(...). A filter is an immutable value.
        SharpenFilter sharpen = SharpenFilter.of(0.5f).withBorder(Border.MIRROR);

        // It runs where its image lives. The float result is rounded, and saturates at 0 and 255.
        try (Image8uC3 photo = Image8uC3.from(Pictures.sample(), device)) {
            return sharpen.apply(photo);
        }
    }

    public static void main(String[] args) {
        // Closing a device frees the images that are left on it.
        try (Device device = Device.best()) {
            System.out.println("Running on " + device.description());
            Pictures.save("01-sharpened", run(device));
        }
    }
}
