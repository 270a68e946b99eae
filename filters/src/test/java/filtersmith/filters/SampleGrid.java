package filtersmith.filters;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.nio.ByteBuffer;
import java.util.Random;

/** Images of any variant from and to doubles. */
public final class SampleGrid {
    private SampleGrid() {}

    public static Image upload(double[] samples, PixelType type, Layout layout, int width, Device device) {
        ByteBuffer bytes = ByteBuffer.allocate(samples.length * type.bytes());
        for (double sample : samples) {
            switch (type) {
                case U8 -> bytes.put((byte) (int) sample);
                case U16, S16 -> bytes.putShort((short) (int) sample);
                case F32 -> bytes.putFloat((float) sample);
                case F64 -> bytes.putDouble(sample);
            }
        }
        Image image = Image.allocate(type, layout, width, samples.length / layout.channels() / width, device);
        image.copyFrom(bytes.flip());
        return image;
    }

    public static double[] download(Image image) {
        double[] samples =
                new double[image.width() * image.height() * image.layout().channels()];
        ByteBuffer bytes = ByteBuffer.allocate(samples.length * image.type().bytes());
        image.copyTo(bytes);
        for (int i = 0; i < samples.length; i++) {
            samples[i] = switch (image.type()) {
                case U8 -> bytes.get() & 0xff;
                case U16 -> bytes.getShort() & 0xffff;
                case S16 -> bytes.getShort();
                case F32 -> bytes.getFloat();
                case F64 -> bytes.getDouble();
            };
        }
        return samples;
    }

    /** Returns whole numbers, which floats add exactly in any order. Floating types get the range of 16s. */
    public static double[] noise(int count, PixelType type) {
        return new Random(count)
                .ints(count, lowest(type), highest(type) + 1)
                .asDoubleStream()
                .toArray();
    }

    static int lowest(PixelType type) {
        return type == PixelType.U8 || type == PixelType.U16 ? 0 : Short.MIN_VALUE;
    }

    static int highest(PixelType type) {
        return type == PixelType.U8 ? 255 : type == PixelType.U16 ? 65_535 : Short.MAX_VALUE;
    }
}
