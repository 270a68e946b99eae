package filtersmith.examples;

import filtersmith.Device;
import filtersmith.Image8uC4;
import filtersmith.Mask;
import filtersmith.examples.pictures.Pictures;
import filtersmith.filters.BoxFilter;

/**
 * Lesson 10: the sheared picture. NPP's plain 3x3 filters read beyond their region, so people filter a 600x450 picture
 * into 598x448. They copy that flat into the old buffer, and each row lands two pixels left of the one above.
 */
public final class Lesson10ShearedCopy {
    private static final BoxFilter BLUR = BoxFilter.of(Mask.square(3));

    private Lesson10ShearedCopy() {}

    /** Returns the message that the flat copy gets. It has written nothing. */
    static String mistake(Image8uC4 picture, byte[] buffer) {
        try (Image8uC4 inner = BLUR.apply(picture.roi(1, 1, 598, 448))) {
            inner.copyTo(buffer);
            throw new AssertionError("The copy should have been refused.");
        } catch (IllegalArgumentException refusal) {
            return String.valueOf(refusal.getMessage());
        }
    }

    /** Needs no smaller destination, because every filter has a border. */
    static void blurAll(Image8uC4 picture, byte[] buffer) {
        try (Image8uC4 blurred = BLUR.apply(picture)) {
            blurred.copyTo(buffer);
        }
    }

    /** Keeps the buffer's outermost pixels, by saying where the first row starts and how far apart the rows are. */
    static void blurInner(Image8uC4 picture, byte[] buffer) {
        int step = 4 * picture.width();
        try (Image8uC4 inner = BLUR.apply(picture.roi(1, 1, 598, 448))) {
            inner.copyTo(buffer, step + 4, step);
        }
    }

    /** Does the same on the device, with a region as the destination. */
    static void blurInnerInPlace(Image8uC4 picture) {
        Image8uC4 inner = picture.roi(1, 1, 598, 448);
        BLUR.apply(inner, inner);
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Image8uC4 picture = Image8uC4.from(Pictures.sample(), device);
            byte[] buffer = picture.toArray();
            System.out.println("The flat copy: " + mistake(picture, buffer));
            blurInner(picture, buffer);
            Pictures.save("10-inner", Image8uC4.from(buffer, 600, 450, device));
            blurAll(picture, buffer);
            Pictures.save("10-all", Image8uC4.from(buffer, 600, 450, device));
            blurInnerInPlace(picture);
            Pictures.save("10-in-place", picture);
        }
    }
}
