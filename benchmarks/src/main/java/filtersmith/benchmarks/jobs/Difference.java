package filtersmith.benchmarks.jobs;

import filtersmith.Image;
import filtersmith.PixelType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * How two images of one variant and size differ.
 *
 * @param range the largest size of an expected sample
 * @param share of the samples, those that differ at all
 */
public record Difference(double largest, double range, double share) {
    /** Compares on the host, so that no back end judges itself. */
    public static Difference between(Image expected, Image actual) {
        ByteBuffer want = bytesOf(expected);
        ByteBuffer got = bytesOf(actual);
        if (want.equals(got)) {
            return new Difference(0, 0, 0);
        }
        PixelType type = expected.type();
        double largest = 0;
        double range = 0;
        long unequal = 0;
        for (int at = 0; at < want.limit(); at += type.bytes()) {
            double wanted = sample(want, at, type);
            double difference = Math.abs(wanted - sample(got, at, type));
            largest = Math.max(largest, difference);
            range = Math.max(range, Math.abs(wanted));
            unequal += difference == 0 ? 0 : 1;
        }
        return new Difference(largest, range, (double) unequal * type.bytes() / want.limit());
    }

    /** Returns the sample that starts at a byte. */
    public static double sample(ByteBuffer bytes, int at, PixelType type) {
        return switch (type) {
            case U8 -> Byte.toUnsignedInt(bytes.get(at));
            case U16 -> Short.toUnsignedInt(bytes.getShort(at));
            case S16 -> bytes.getShort(at);
            case F32 -> bytes.getFloat(at);
            case F64 -> bytes.getDouble(at);
        };
    }

    /** Returns the samples, row by row. */
    public static ByteBuffer bytesOf(Image image) {
        int pixelBytes = image.type().bytes() * image.layout().channels();
        ByteBuffer bytes =
                ByteBuffer.allocate(image.width() * image.height() * pixelBytes).order(ByteOrder.LITTLE_ENDIAN);
        image.copyTo(bytes);
        return bytes.clear();
    }
}
