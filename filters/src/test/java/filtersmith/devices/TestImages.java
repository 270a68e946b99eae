package filtersmith.devices;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.nio.ByteBuffer;
import java.util.Random;

/** Makes images of noise, and reads their bytes. */
final class TestImages {
    private TestImages() {}

    /** Returns the same noise for the same size and variant, on any device. */
    static Image noise(PixelType type, Layout layout, int width, int height, Device on) {
        Image image = Image.allocate(type, layout, width, height, on);
        byte[] bytes = new byte[byteCount(image)];
        new Random(31L * width + height).nextBytes(bytes);
        image.copyFrom(ByteBuffer.wrap(bytes));
        return image;
    }

    /** Filters an image, closes it and the result, and returns the result's bytes. */
    static byte[] filtered(ImageFilter filter, Image image) {
        try (image;
                Image result = filter.run(image)) {
            return bytes(result);
        }
    }

    static byte[] bytes(Image image) {
        byte[] bytes = new byte[byteCount(image)];
        image.copyTo(ByteBuffer.wrap(bytes));
        return bytes;
    }

    private static int byteCount(Image image) {
        return image.width()
                * image.height()
                * image.layout().channels()
                * image.type().bytes();
    }
}
