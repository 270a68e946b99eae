package filtersmith.cli.internal.steps;

import filtersmith.Image;
import java.nio.ByteBuffer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The samples of a C1 image, in host memory. */
public record HostSamples(Image image, ByteBuffer bytes) {
    public static HostSamples of(Image image) {
        ByteBuffer bytes = ByteBuffer.allocate(
                image.width() * image.height() * image.type().bytes());
        image.copyTo(bytes);
        return new HostSamples(image, bytes);
    }

    /** Returns the values, row by row. */
    public DoubleStream values() {
        return IntStream.range(0, image.width() * image.height()).mapToDouble(this::at);
    }

    public double at(int pixel) {
        return switch (image.type()) {
            case U8 -> Byte.toUnsignedInt(bytes.get(pixel));
            case U16 -> bytes.getChar(2 * pixel);
            case S16 -> bytes.getShort(2 * pixel);
            case F32 -> bytes.getFloat(4 * pixel);
            case F64 -> bytes.getDouble(8 * pixel);
        };
    }
}
