package filtersmith.spi;

import static filtersmith.internal.math.FloatConstants.ROUNDER;
import static filtersmith.internal.math.FloatConstants.ROUNDER_BITS;

import filtersmith.Border;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Pixels;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A sampler's image as a {@link RowLoop} reads it. A pixel is located once, through the border, and its channels are
 * then read from the result: its bits, if it has integer samples that fit an int, or else its place in the array.
 * A missing channel throws an IndexOutOfBoundsException. An instance serves one thread.
 */
public final class SampledImage {
    /**
     * Where a parent image lies in an array, and a region in that parent.
     *
     * @param origin the index of the parent's first byte
     */
    public record Geometry(
            int origin, int step, int parentWidth, int parentHeight, int left, int top, int width, int height) {}

    /** Is told of reads. */
    @FunctionalInterface
    public interface Watcher {
        /** Takes a pixel, counted from the region's corner. */
        void read(int x, int y);
    }

    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle FLOATS =
            MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

    /** The place of the border's constant. */
    private static final int CONSTANT = -1;

    private final byte[] bytes;
    private final Geometry geometry;

    /** The parent's edges, counted from the region's corner. */
    private final int firstX;

    private final int lastX;
    private final int firstY;
    private final int lastY;
    private final int corner;
    private final int step;
    private final boolean isConstant;

    /** The pixels after which the border repeats the image, or 0 if it does not. */
    private final long columnPeriod;

    private final long rowPeriod;
    private final int repeatedEdge;
    private final int sampleBytes;
    private final int pixelBytes;

    private final boolean locatesBits;

    /** The bits that a sample keeps as an int. */
    private final int sampleBits;

    /** For each channel that can be read, its first byte in a pixel and the border's constant. */
    private final int[] offsets;

    private final double[] constants;
    private final int locatedConstant;
    private @Nullable Watcher watcher;
    private FloatBits carriers = new FloatBits(0);

    /** Takes little-endian samples. */
    public SampledImage(byte[] bytes, PixelType type, Layout layout, Geometry geometry, Border border) {
        this.bytes = bytes;
        this.geometry = geometry;
        this.isConstant = border.mode() == Border.Mode.CONSTANT;
        this.columnPeriod = period(border, geometry.parentWidth);
        this.rowPeriod = period(border, geometry.parentHeight);
        this.repeatedEdge = border.mode() == Border.Mode.REFLECT ? 1 : 0;
        this.sampleBytes = type.bytes();
        this.pixelBytes = sampleBytes * layout.channels();
        this.firstX = -geometry.left;
        this.lastX = geometry.parentWidth - 1 + firstX;
        this.firstY = -geometry.top;
        this.lastY = geometry.parentHeight - 1 + firstY;
        this.step = geometry.step;
        this.corner = geometry.origin + geometry.top * step + geometry.left * pixelBytes;
        this.locatesBits = type.isInteger() && pixelBytes <= Integer.BYTES;
        this.sampleBits = type == PixelType.U8 ? 0xFF : type == PixelType.U16 ? 0xFFFF : -1;
        this.offsets = new int[Pixels.hasChannel(layout, 3) ? 4 : 3];
        this.constants = new double[offsets.length];
        int bits = 0;
        for (int channel = 0; channel < offsets.length; channel++) {
            offsets[channel] = Pixels.storedChannel(layout, channel) * sampleBytes;
            constants[channel] = border.sample(Pixels.storedChannel(layout, channel), type);
            bits |= (int) constants[channel] << (8 * offsets[channel]);
        }
        this.locatedConstant = locatesBits ? bits : CONSTANT;
    }

    /** Reports each pixel beyond the parent that is located from now on. */
    public void watchBorder(Watcher watcher) {
        this.watcher = watcher;
    }

    private static long period(Border border, long size) {
        return switch (border.mode()) {
            case REPLICATE, CONSTANT -> 0;
            case REFLECT -> 2 * size;
            case MIRROR -> Math.max(1, 2 * size - 2);
            case WRAP -> size;
        };
    }

    /** Returns the region's width. */
    public int width() {
        return geometry.width;
    }

    /** Returns the region's height. */
    public int height() {
        return geometry.height;
    }

    /**
     * Locates a pixel, counted from the region's corner. This does the work of {@link Border#standIn} itself, since even
     * a rare call makes the loop around it load every field again.
     */
    public int locate(int x, int y) {
        int column = x;
        int row = y;
        if (x < firstX || x > lastX || y < firstY || y > lastY) {
            if (watcher != null) {
                watcher.read(x, y);
            }
            if (isConstant) {
                return locatedConstant;
            }
            if (columnPeriod == 0) {
                column = Math.max(firstX, Math.min(lastX, x));
                row = Math.max(firstY, Math.min(lastY, y));
            } else {
                long across = ((long) x - firstX) % columnPeriod;
                long down = ((long) y - firstY) % rowPeriod;
                across += (across >> 63) & columnPeriod;
                down += (down >> 63) & rowPeriod;
                column = firstX + (int) (across <= lastX - firstX ? across : columnPeriod - repeatedEdge - across);
                row = firstY + (int) (down <= lastY - firstY ? down : rowPeriod - repeatedEdge - down);
            }
        }
        return located(corner + row * step + column * pixelBytes);
    }

    private int located(int at) {
        if (!locatesBits) {
            return at;
        }
        if (pixelBytes < 3) {
            return pixelBytes == 1 ? bytes[at] : (short) SHORTS.get(bytes, at);
        }
        // Only the array's last pixel of three bytes has no fourth after it.
        return at <= bytes.length - Integer.BYTES
                ? (int) INTS.get(bytes, at)
                : ((short) SHORTS.get(bytes, at) & 0xFFFF) | (bytes[at + 2] << 16);
    }

    /** Locates a row of pixels, into a third array. */
    public void locate(int[] xs, int[] ys, int[] located, int count) {
        placeInside(xs, ys, located, count);
        if (!locatesBits && ((isConstant && watcher == null) || areInside(located, count))) {
            return;
        }
        for (int i = fetchInside(located, 0, count); i < count; i = fetchInside(located, i, count)) {
            do {
                located[i] = locate(xs[i], ys[i]);
            } while (++i < count && located[i] < 0);
        }
    }

    /** Stops at the first place that needs more care, since a call would keep these loops from being unrolled. */
    private int fetchInside(int[] places, int from, int count) {
        byte[] pixels = bytes;
        int i = from;
        if (!locatesBits) {
            while (i < count && places[i] >= 0) {
                i++;
            }
        } else if (pixelBytes == 1) {
            for (; i < count && places[i] >= 0; i++) {
                places[i] = pixels[places[i]];
            }
        } else if (pixelBytes == 2) {
            for (; i < count && places[i] >= 0; i++) {
                places[i] = (short) SHORTS.get(pixels, places[i]);
            }
        } else {
            for (int end = pixels.length - 3; i < count && places[i] >= 0 && places[i] < end; i++) {
                places[i] = (int) INTS.get(pixels, places[i]);
            }
        }
        return i;
    }

    /** Gives the pixels outside the constant's place, in a loop that is vectorised. */
    private void placeInside(int[] xs, int[] ys, int[] places, int count) {
        for (int i = 0; i < count; i++) {
            int x = xs[i];
            int y = ys[i];
            places[i] = (corner + y * step + x * pixelBytes)
                    | (((x - firstX) | (y - firstY) | (lastX - x) | (lastY - y)) >> 31);
        }
    }

    private static boolean areInside(int[] places, int count) {
        int any = 0;
        for (int i = 0; i < count; i++) {
            any |= places[i];
        }
        return any >= 0;
    }

    /** Returns a sample of an integer image. */
    public int intAt(int located, int channel) {
        int offset = offsets[channel];
        if (locatesBits) {
            return (located >> (8 * offset)) & sampleBits;
        }
        return located < 0 ? (int) constants[channel] : (short) SHORTS.get(bytes, located + offset) & sampleBits;
    }

    /** Returns a sample of any image but a 64f one. */
    public float floatAt(int located, int channel) {
        if (sampleBytes < Float.BYTES) {
            // A conversion would wait for whatever last wrote its register.
            return Float.intBitsToFloat(ROUNDER_BITS + intAt(located, channel)) - ROUNDER;
        }
        return located < 0 ? (float) constants[channel] : (float) FLOATS.get(bytes, located + offsets[channel]);
    }

    /** Returns a sample. */
    public double doubleAt(int located, int channel) {
        if (sampleBytes < Double.BYTES) {
            return floatAt(located, channel);
        }
        return located < 0 ? constants[channel] : (double) DOUBLES.get(bytes, located + offsets[channel]);
    }

    /** Does {@link #intAt} for a row. */
    public void read(int[] located, int channel, int[] samples, int count) {
        int offset = offsets[channel];
        int bits = sampleBits;
        if (locatesBits) {
            int shift = 8 * offset;
            for (int i = 0; i < count; i++) {
                samples[i] = (located[i] >> shift) & bits;
            }
            return;
        }
        int constant = (int) constants[channel];
        for (int i = 0; i < count; i++) {
            samples[i] = located[i] < 0 ? constant : (short) SHORTS.get(bytes, located[i] + offset) & bits;
        }
    }

    /** Does {@link #floatAt} for a row. */
    public void read(int[] located, int channel, float[] samples, int count) {
        int offset = offsets[channel];
        float constant = (float) constants[channel];
        if (locatesBits) {
            unpack(located, 8 * offset, samples, count);
        } else if (sampleBytes == Short.BYTES) {
            for (int i = 0; i < count; i++) {
                samples[i] = located[i] < 0
                        ? constant
                        : (float) ((short) SHORTS.get(bytes, located[i] + offset) & sampleBits);
            }
        } else {
            for (int i = 0; i < count; i++) {
                samples[i] = located[i] < 0 ? constant : (float) FLOATS.get(bytes, located[i] + offset);
            }
        }
    }

    /** JDK 17 vectorises no conversion from int to float. */
    private void unpack(int[] pixels, int shift, float[] samples, int count) {
        if (carriers.words.length < Float.BYTES * count) {
            carriers = new FloatBits(count);
        }
        byte[] words = carriers.words;
        int bits = sampleBits;
        for (int i = 0; i < count; i++) {
            FloatBits.set(words, i, ROUNDER_BITS + ((pixels[i] >> shift) & bits));
        }
        carriers.copyTo(samples, count);
        for (int i = 0; i < count; i++) {
            samples[i] -= ROUNDER;
        }
    }

    /** Does {@link #doubleAt} for a row. */
    public void read(int[] located, int channel, double[] samples, int count) {
        for (int i = 0; i < count; i++) {
            samples[i] = doubleAt(located[i], channel);
        }
    }
}
