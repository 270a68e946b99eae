package filtersmith.examples;

import static filtersmith.Layout.C4;
import static filtersmith.PixelType.U8;

import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.Image8uC4;
import filtersmith.IntMath;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.KernelFaultException;
import filtersmith.Mask;
import filtersmith.examples.pictures.Pictures;
import java.util.Arrays;

/**
 * Lesson 12: a box blur of radius r on RGBA, with clamped edges. The plain definition reads (2r + 1) squared samples
 * for each result. A sliding window gives the same pixels at a cost that does not grow with r, and is easy to get wrong
 * at the edges. Here nobody writes one: {@code sum()} slides, and the default border clamps.
 */
public final class Lesson12BoxBlur {
    private Lesson12BoxBlur() {}

    @Filter(types = U8, layouts = C4)
    static final class PlainBox {
        private PlainBox() {}

        @Kernel
        static int apply(IntWindow in, int radius) {
            int sum = 0;
            for (int dy = -radius; dy <= radius; dy++) {
                for (int dx = -radius; dx <= radius; dx++) {
                    sum += in.at(dx, dy);
                }
            }
            return IntMath.roundDiv(sum, in.count());
        }
    }

    /** The same kernel as the built-in {@code BoxFilter} has. */
    @Filter(types = U8, layouts = C4)
    static final class SlidingBox {
        private SlidingBox() {}

        @Kernel
        static long apply(IntWindow in) {
            return IntMath.roundDiv(in.sum(), in.count());
        }
    }

    static Image8uC4 plain(Image8uC4 picture, int radius) {
        return PlainBoxFilter.of(Mask.square(2 * radius + 1), radius).apply(picture);
    }

    static Image8uC4 sliding(Image8uC4 picture, int radius) {
        return SlidingBoxFilter.of(Mask.square(2 * radius + 1)).apply(picture);
    }

    /** Returns the message for a mask of 2r cells a side, one too few. The read beyond it touches no memory. */
    static String mistake(Image8uC4 picture, int radius) {
        try {
            PlainBoxFilter.of(Mask.square(2 * radius), radius).apply(picture).close();
            throw new AssertionError("The kernel should have faulted.");
        } catch (KernelFaultException fault) {
            return String.valueOf(fault.getMessage());
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Image8uC4 picture = Image8uC4.from(Pictures.sample(), device);
            Image8uC4 blurred = sliding(picture, 7);
            System.out.println("Same pixels: "
                    + Arrays.equals(blurred.toArray(), plain(picture, 7).toArray()));
            System.out.println("A mask that is too small: " + mistake(picture, 7));
            Pictures.save("12-blurred", blurred);
        }
    }
}
