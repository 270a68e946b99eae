package filtersmith;

import java.lang.reflect.Array;

/** The samples behind a window or sampler that a test builds. Its edges replicate, and ints have the white of 8u. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never handed out
record ArrayPixels(int width, int height, Layout layout, double[] samples, int white) implements Pixels {
    /** Copies an array of any number type. */
    static Pixels of(int width, int height, Layout layout, Object array) {
        int length = Array.getLength(array);
        if (width < 1 || height < 1 || (long) width * height * layout.channels() != length) {
            throw new IllegalArgumentException(length + " samples do not fill " + width + "x" + height + " " + layout
                    + " pixels. Give at least one pixel, and " + layout.channels() + " for each, row by row.");
        }
        double[] samples = new double[length];
        copy(array, samples, 0);
        return new ArrayPixels(width, height, layout, samples, whiteOf(array));
    }

    /** Copies rows of any number type. */
    static Pixels ofRows(Object[] rows) {
        int width = rows.length == 0 ? 0 : Array.getLength(rows[0]);
        if (width == 0) {
            throw new IllegalArgumentException("There are no samples. Give at least one row of at least one.");
        }
        double[] samples = new double[Math.multiplyExact(width, rows.length)];
        for (int y = 0; y < rows.length; y++) {
            if (Array.getLength(rows[y]) != width) {
                throw new IllegalArgumentException("Row " + y + " has " + Array.getLength(rows[y])
                        + " samples, but row 0 has " + width + ". Give every row the same length.");
            }
            copy(rows[y], samples, y * width);
        }
        return new ArrayPixels(width, rows.length, Layout.C1, samples, whiteOf(rows[0]));
    }

    private static int whiteOf(Object array) {
        return (array instanceof int[] ? PixelType.U8 : PixelType.F32).opaque();
    }

    private static void copy(Object array, double[] samples, int start) {
        for (int i = 0; i < Array.getLength(array); i++) {
            samples[start + i] = Array.getDouble(array, i);
        }
    }

    @Override
    public double at(long x, long y, int channel) {
        int column = (int) Math.max(0, Math.min(width - 1, x));
        int row = (int) Math.max(0, Math.min(height - 1, y));
        return samples[(row * width + column) * layout.channels() + Pixels.storedChannel(layout, channel)];
    }
}
