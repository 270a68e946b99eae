package filtersmith.internal.cpu.strip;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.internal.cpu.rows.Outlined;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.spi.NumberKind;

/** Stores results as 8-bit or 16-bit samples. */
final class IntegerStore implements RowStore {
    private final PixelType type;
    private final Layout layout;
    private final byte[] bytes;
    private final Saturation saturation;

    /** Gathers 8-bit colour, because one store for a pixel is faster than one for each sample. Else empty. */
    private final int[] pixels;

    IntegerStore(View output, NumberKind results, int count) {
        this.type = output.type();
        this.layout = output.layout();
        this.bytes = HostMemory.arrayOf(output.memory());
        this.saturation = new Saturation(type, results, count);
        this.pixels = new int[type == PixelType.U8 && (layout == Layout.C3 || layout == Layout.C4) ? count : 0];
    }

    @Override
    public void write(Object results, int start, int channel) {
        int[] samples = saturation.apply(results);
        if (pixels.length > 0) {
            gather(samples, 8 * channel, pixels);
            if (layout == Layout.C3 && channel == 2) {
                packTriples(pixels, bytes, start);
            } else if (channel == 3) {
                Outlined.run(() -> packWords(pixels, bytes, start));
            }
        } else if (type == PixelType.U8) {
            packBytes(samples, bytes, start + channel, layout == Layout.C1);
        } else {
            packShorts(samples, bytes, start + channel * Short.BYTES, layout.channels() * Short.BYTES);
        }
    }

    private static void gather(int[] samples, int shift, int[] pixels) {
        if (shift == 0) {
            System.arraycopy(samples, 0, pixels, 0, pixels.length);
            return;
        }
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] |= samples[i] << shift;
        }
    }

    /** Each word's fourth byte is overwritten by the next pixel, so the last pixel goes byte by byte. */
    private static void packTriples(int[] pixels, byte[] bytes, int start) {
        int last = pixels.length - 1;
        for (int i = 0; i < last; i++) {
            Words.putInt(bytes, start + 3 * i, pixels[i]);
        }
        for (int channel = 0; channel < 3; channel++) {
            bytes[start + 3 * last + channel] = (byte) (pixels[last] >> (8 * channel));
        }
    }

    private static void packWords(int[] pixels, byte[] bytes, int start) {
        for (int i = 0; i < pixels.length; i++) {
            Words.putInt(bytes, start + 4 * i, pixels[i]);
        }
    }

    /** A constant stride lets the JIT compiler drop the bounds checks. */
    private static void packBytes(int[] row, byte[] bytes, int start, boolean adjacent) {
        if (adjacent) {
            for (int i = 0; i < row.length; i++) {
                bytes[start + i] = (byte) row[i];
            }
            return;
        }
        for (int i = 0; i < row.length; i++) {
            bytes[start + 4 * i] = (byte) row[i];
        }
    }

    private static void packShorts(int[] row, byte[] bytes, int start, int stride) {
        if (stride == Short.BYTES) {
            for (int i = 0; i < row.length; i++) {
                SampleBytes.putShort(bytes, start + 2 * i, row[i]);
            }
            return;
        }
        for (int i = 0, at = start; i < row.length; i++, at += stride) {
            SampleBytes.putShort(bytes, at, row[i]);
        }
    }
}
