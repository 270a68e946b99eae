package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.Device;
import filtersmith.Image;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Compares images of any variant, on any devices. */
final class Pixels {
    private Pixels() {}

    static byte[] of(Image image) {
        byte[] bytes = new byte[image.width() * image.height() * pixelBytes(image)];
        image.copyTo(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
        return bytes;
    }

    private static int pixelBytes(Image image) {
        return image.layout().channels() * image.type().bytes();
    }

    static void assertSame(Object what, Image actual, Image expected) {
        assertWithMessage("%s", what).that(actual.getClass()).isEqualTo(expected.getClass());
        int at = Arrays.mismatch(of(actual), of(expected));
        int pixel = at / pixelBytes(actual);
        assertWithMessage(
                        "the byte at (%s, %s) of a %s; %s",
                        pixel % actual.width(), pixel / actual.width(), actual, what)
                .that(at)
                .isEqualTo(-1);
    }

    static Image copyOf(Image image) {
        return copyOf(image, image.device());
    }

    static Image copyOf(Image image, Device device) {
        Image copy = Image.allocate(image.type(), image.layout(), image.width(), image.height(), device);
        image.copyTo(copy);
        return copy;
    }
}
