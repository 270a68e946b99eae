package filtersmith.internal.cpu.objects;

import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.rows.ChannelLoader;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.internal.cpu.threads.RowBands;
import filtersmith.spi.NumberKind;
import java.util.function.IntConsumer;

/** A bit for each pixel of an image, the leftmost lowest. Each row ends in at least one clear bit that is no pixel. */
final class Bitmap {
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long TOPS = EACH_BYTE << 7;

    /** A product with this has the top bits of all bytes in its top byte. */
    private static final long GATHER = 0x0002040810204081L;

    final int width;
    final int height;

    /** The words in a row. */
    final int stride;

    final long[] words;

    private Bitmap(View image) {
        this.width = image.width();
        this.height = image.height();
        this.stride = width / Long.SIZE + 1;
        this.words = new long[stride * height];
    }

    static Bitmap ofNonZero(View image, RowBands bands) {
        return of(image, 0, true, bands);
    }

    static Bitmap ofAbove(View image, double level, RowBands bands) {
        return of(image, level, false, bands);
    }

    private static Bitmap of(View image, double level, boolean takesUnequal, RowBands bands) {
        Bitmap bitmap = new Bitmap(image);
        bands.walk(top -> image.type() == PixelType.U8 && level >= 0
                ? bitmap.byteReader(image, (int) Math.min(level, 255))
                : bitmap.reader(image, level, takesUnequal));
        return bitmap;
    }

    /** Returns a word's bits one pixel to the right, given the word before it. */
    static long shifted(long word, long before) {
        return (word << 1) | (before >>> (Long.SIZE - 1));
    }

    /** Returns the first pixels of a word's runs, given the word before it. */
    static long starts(long word, long before) {
        return word & ~shifted(word, before);
    }

    /** Returns the first set pixel of a row from a column on, or the width. */
    int nextSet(int y, int from) {
        return next(y, from, 0);
    }

    /** Returns the first clear pixel of a row from a column on, or the width. */
    int nextClear(int y, int from) {
        return next(y, from, -1);
    }

    private int next(int y, int from, long flip) {
        int index = from / Long.SIZE;
        long word = (words[y * stride + index] ^ flip) & (-1L << from);
        while (word == 0) {
            if (++index == stride) {
                return width;
            }
            word = words[y * stride + index] ^ flip;
        }
        return index * Long.SIZE + Long.numberOfTrailingZeros(word);
    }

    private IntConsumer byteReader(View image, int level) {
        byte[] bytes = HostMemory.arrayOf(image.memory());
        return y -> readBytes(bytes, HostMemory.indexOf(image, 0, y), level, y * stride);
    }

    private void readBytes(byte[] bytes, int start, int level, int first) {
        // Added to a sample above the level, it carries out of the byte.
        long rest = (255 - level) * EACH_BYTE;
        for (int index = 0; index < stride - 1; index++) {
            long word = 0;
            for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
                long samples = Words.longAt(bytes, start + index * Long.SIZE + at);
                long low = (samples & ~TOPS) + (rest & ~TOPS);
                long carries = ((samples & rest) | ((samples | rest) & low)) & TOPS;
                word |= ((carries * GATHER) >>> (Long.SIZE - Byte.SIZE)) << at;
            }
            words[first + index] = word;
        }
        long last = 0;
        for (int x = (stride - 1) * Long.SIZE; x < width; x++) {
            last |= ((bytes[start + x] & 0xFF) > level ? 1L : 0L) << x;
        }
        words[first + stride - 1] = last;
    }

    private IntConsumer reader(View image, double level, boolean takesUnequal) {
        byte[] bytes = HostMemory.arrayOf(image.memory());
        Object stored = RowArrays.create(RowArrays.kindOf(image.type()), width);
        Object wide = RowArrays.create(NumberKind.DOUBLE, width);
        return y -> {
            ChannelLoader.unpack(image, bytes, HostMemory.indexOf(image, 0, y), stored, 0, width);
            compare((double[]) RowArrays.converted(stored, wide, width), level, takesUnequal, y * stride);
        };
    }

    private void compare(double[] samples, double level, boolean takesUnequal, int first) {
        for (int index = 0; index < stride; index++) {
            long word = 0;
            for (int left = index * Long.SIZE, x = left + Math.min(Long.SIZE, width - left) - 1; x >= left; x--) {
                word = 2 * word + ((takesUnequal ? samples[x] != level : samples[x] > level) ? 1 : 0);
            }
            words[first + index] = word;
        }
    }
}
