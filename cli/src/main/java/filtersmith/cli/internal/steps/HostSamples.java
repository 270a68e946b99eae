package filtersmith.cli.internal.steps;

import filtersmith.Image;
import java.nio.ByteBuffer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The samples of an image, in host memory. */
record HostSamples(Image image, ByteBuffer bytes) {
    static HostSamples of(Image image) {
        ByteBuffer bytes = ByteBuffer.allocate(image.width()
                * image.height()
                * image.layout().channels()
                * image.type().bytes());
        image.copyTo(bytes);
        return new HostSamples(image, bytes);
    }

    /** Returns the values of all channels but alpha. */
    DoubleStream colours() {
        return IntStream.range(0, bytes.capacity() / image.type().bytes())
                .filter(i -> image.layout().channels() < 4 || i % 4 != 3)
                .mapToDouble(i -> switch (image.type()) {
                    case U8 -> Byte.toUnsignedInt(bytes.get(i));
                    case U16 -> bytes.getChar(2 * i);
                    case S16 -> bytes.getShort(2 * i);
                    case F32 -> bytes.getFloat(4 * i);
                    case F64 -> bytes.getDouble(8 * i);
                });
    }
}
