package filtersmith.benchmarks.cpu.loops;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.PixelType;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * An image as a byte[], short[], float[] or double[], with its channels side by side.
 *
 * @param margin the pixels of border on each side
 */
record ArrayImage(Object samples, PixelType type, int channels, int width, int height, int margin) {
    static ArrayImage blank(PixelType type, int channels, int width, int height, int margin) {
        int length = (width + 2 * margin) * (height + 2 * margin) * channels;
        Object samples = switch (type) {
            case U8 -> new byte[length];
            case U16, S16 -> new short[length];
            case F32 -> new float[length];
            case F64 -> new double[length];
        };
        return new ArrayImage(samples, type, channels, width, height, margin);
    }

    static ArrayImage of(Image image) {
        ArrayImage copy = blank(image.type(), image.layout().channels(), image.width(), image.height(), 0);
        ByteBuffer bytes = ByteBuffer.allocate(
                        Array.getLength(copy.samples) * image.type().bytes())
                .order(ByteOrder.nativeOrder());
        image.copyTo(bytes);
        switch (image.type()) {
            case U8 -> bytes.rewind().get(copy.bytes());
            case U16, S16 -> bytes.rewind().asShortBuffer().get(copy.shorts());
            case F32 -> bytes.rewind().asFloatBuffer().get(copy.floats());
            case F64 -> bytes.rewind().asDoubleBuffer().get(copy.doubles());
        }
        return copy;
    }

    byte[] bytes() {
        return (byte[]) samples;
    }

    short[] shorts() {
        return (short[]) samples;
    }

    float[] floats() {
        return (float[]) samples;
    }

    double[] doubles() {
        return (double[]) samples;
    }

    /** Returns the samples from one row to the next. */
    int stride() {
        return (width + 2 * margin) * channels;
    }

    int index(int x, int y) {
        return (y + margin) * stride() + (x + margin) * channels;
    }

    double sample(int x, int y, int channel) {
        int index = index(x, y) + channel;
        return switch (type) {
            case U8 -> bytes()[index] & 0xFF;
            case U16 -> shorts()[index] & 0xFFFF;
            case S16, F32, F64 -> Array.getDouble(samples, index);
        };
    }

    /** Copies an image in, and fills the margin from its border. */
    void pad(ArrayImage source, Border border) {
        for (int y = -margin; y < height + margin; y++) {
            int row = border.standIn(y, height);
            if (row >= 0) {
                System.arraycopy(source.samples, source.index(0, row), samples, index(0, y), width * channels);
            }
            for (int x = -margin; x < width + margin; x += x == -1 && row >= 0 ? width + 1 : 1) {
                int column = border.standIn(x, width);
                if (row >= 0 && column >= 0) {
                    System.arraycopy(source.samples, source.index(column, row), samples, index(x, y), channels);
                } else if (samples instanceof double[] doubles) {
                    Arrays.fill(doubles, index(x, y), index(x + 1, y), border.sample(0, type));
                }
            }
        }
    }

    static byte toByte(float value) {
        return (byte) Math.max(0, Math.min(255, (int) Math.rint(value)));
    }

    static short toShort(double value) {
        return (short) Math.max(0, Math.min(65_535, (int) Math.rint(value)));
    }
}
