package filtersmith.spi;

import filtersmith.Border;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Pixels;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * A sampler's image as a {@link RowLoop} reads it. A pixel is located once, through the border, and its channels are
 * then read from that place. A missing channel throws an IndexOutOfBoundsException.
 */
public final class SampledImage {
    /**
     * Where a parent image lies in an array, and a region in that parent.
     *
     * @param origin the index of the parent's first byte
     */
    public record Geometry(
            int origin, int step, int parentWidth, int parentHeight, int left, int top, int width, int height) {}

    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle FLOATS =
            MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

    /** The place of the border's constant. */
    private static final int CONSTANT = -1;

    private final byte[] bytes;
    private final Geometry geometry;
    private final Border border;
    private final int sampleBytes;
    private final int pixelBytes;

    /** The bits that a short keeps as an int. */
    private final int shortBits;

    /** For each channel that can be read, its first byte in a pixel and the border's constant. */
    private final int[] offsets;

    private final double[] constants;

    /** Takes little-endian samples. */
    public SampledImage(byte[] bytes, PixelType type, Layout layout, Geometry geometry, Border border) {
        this.bytes = bytes;
        this.geometry = geometry;
        this.border = border;
        this.sampleBytes = type.bytes();
        this.pixelBytes = sampleBytes * layout.channels();
        this.shortBits = type == PixelType.U16 ? 0xFFFF : -1;
        this.offsets = new int[Pixels.hasChannel(layout, 3) ? 4 : 3];
        this.constants = new double[offsets.length];
        for (int channel = 0; channel < offsets.length; channel++) {
            offsets[channel] = Pixels.storedChannel(layout, channel) * sampleBytes;
            constants[channel] = border.sample(Pixels.storedChannel(layout, channel), type);
        }
    }

    /** Returns the region's width. */
    public int width() {
        return geometry.width;
    }

    /** Returns the region's height. */
    public int height() {
        return geometry.height;
    }

    /** Returns the place of a pixel, counted from the region's corner. */
    public int locate(int x, int y) {
        int column = x + geometry.left;
        int row = y + geometry.top;
        return (column | row | (geometry.parentWidth - 1 - column) | (geometry.parentHeight - 1 - row)) >= 0
                ? geometry.origin + row * geometry.step + column * pixelBytes
                : throughBorder(x, y);
    }

    private int throughBorder(int x, int y) {
        int column = border.standIn((long) x + geometry.left, geometry.parentWidth);
        int row = border.standIn((long) y + geometry.top, geometry.parentHeight);
        return (column | row) < 0 ? CONSTANT : geometry.origin + row * geometry.step + column * pixelBytes;
    }

    /** Locates a row of pixels, into a third array. */
    public void locate(int[] xs, int[] ys, int[] places, int count) {
        if (locateInside(xs, ys, places, count) < 0 && border.mode() != Border.Mode.CONSTANT) {
            for (int i = 0; i < count; i++) {
                if (places[i] < 0) {
                    places[i] = throughBorder(xs[i], ys[i]);
                }
            }
        }
    }

    /** Gives the pixels outside the constant's place, in loops that are vectorised. Returns -1 if there are any. */
    private int locateInside(int[] xs, int[] ys, int[] places, int count) {
        int left = geometry.left;
        int top = geometry.top;
        int lastX = geometry.parentWidth - 1 - left;
        int lastY = geometry.parentHeight - 1 - top;
        int step = geometry.step;
        int across = pixelBytes;
        int corner = geometry.origin + top * step + left * across;
        for (int i = 0; i < count; i++) {
            int x = xs[i];
            int y = ys[i];
            places[i] = (corner + y * step + x * across) | (((x + left) | (y + top) | (lastX - x) | (lastY - y)) >> 31);
        }
        int any = 0;
        for (int i = 0; i < count; i++) {
            any |= places[i];
        }
        return any >> 31;
    }

    /** Returns a sample of an integer image. */
    public int intAt(int place, int channel) {
        int at = place + offsets[channel];
        if (place < 0) {
            return (int) constants[channel];
        }
        return sampleBytes == 1 ? bytes[at] & 0xFF : (short) SHORTS.get(bytes, at) & shortBits;
    }

    /** Returns a sample of any image but a 64f one. */
    public float floatAt(int place, int channel) {
        if (sampleBytes < Float.BYTES) {
            return (float) intAt(place, channel);
        }
        return place < 0 ? (float) constants[channel] : (float) FLOATS.get(bytes, place + offsets[channel]);
    }

    /** Returns a sample. */
    public double doubleAt(int place, int channel) {
        if (sampleBytes < Double.BYTES) {
            return floatAt(place, channel);
        }
        return place < 0 ? constants[channel] : (double) DOUBLES.get(bytes, place + offsets[channel]);
    }

    /** Does {@link #intAt} for a row. */
    public void read(int[] places, int channel, int[] samples, int count) {
        int offset = offsets[channel];
        int constant = (int) constants[channel];
        if (sampleBytes == 1) {
            for (int i = 0; i < count; i++) {
                samples[i] = places[i] < 0 ? constant : bytes[places[i] + offset] & 0xFF;
            }
        } else {
            for (int i = 0; i < count; i++) {
                samples[i] = places[i] < 0 ? constant : (short) SHORTS.get(bytes, places[i] + offset) & shortBits;
            }
        }
    }

    /** Does {@link #floatAt} for a row. */
    public void read(int[] places, int channel, float[] samples, int count) {
        int offset = offsets[channel];
        float constant = (float) constants[channel];
        if (sampleBytes == 1) {
            for (int i = 0; i < count; i++) {
                samples[i] = places[i] < 0 ? constant : (float) (bytes[places[i] + offset] & 0xFF);
            }
        } else if (sampleBytes == 2) {
            for (int i = 0; i < count; i++) {
                samples[i] =
                        places[i] < 0 ? constant : (float) ((short) SHORTS.get(bytes, places[i] + offset) & shortBits);
            }
        } else {
            for (int i = 0; i < count; i++) {
                samples[i] = places[i] < 0 ? constant : (float) FLOATS.get(bytes, places[i] + offset);
            }
        }
    }

    /** Does {@link #doubleAt} for a row. */
    public void read(int[] places, int channel, double[] samples, int count) {
        for (int i = 0; i < count; i++) {
            samples[i] = doubleAt(places[i], channel);
        }
    }
}
