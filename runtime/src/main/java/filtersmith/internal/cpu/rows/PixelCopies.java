package filtersmith.internal.cpu.rows;

/** Copies whole pixels that lie at even distances. Unless that is 0 or one pixel, it may write into a row's slack. */
public final class PixelCopies {
    private PixelCopies() {}

    /** Takes where the first pixel lies and the distance to the next, both in bytes, and the bytes of a pixel. */
    public static void gather(byte[] image, int first, int stride, int size, int count, byte[] row, int start) {
        int farthest = Math.max(first, first + (count - 1) * stride);
        if (stride == size) {
            System.arraycopy(image, first, row, start, count * size);
        } else if (stride == 0) {
            repeat(image, first, size, count, row, start);
        } else if (farthest > image.length - size - Long.BYTES) {
            copyExactly(image, first, stride, size, count, row, start);
        } else if (stride == -size && size <= Integer.BYTES) {
            int words = count / (Long.BYTES / size);
            if (size == 3) {
                reversePairs(image, first - size, words, row, start);
            } else {
                reverseWords(image, first + size - Long.BYTES, size, words, row, start);
            }
            int done = words * (Long.BYTES / size);
            copyExactly(image, first - done * size, stride, size, count - done, row, start + done * size);
        } else if (size == 1) {
            copyBytes(image, first, stride, count, row, start);
        } else if (size == Integer.BYTES) {
            copyInts(image, first, stride, count, row, start);
        } else if (size <= Long.BYTES) {
            copyWords(image, first, stride, size, count, row, start);
        } else {
            copyLongPixels(image, first, stride, size, count, row, start);
        }
    }

    private static void repeat(byte[] image, int first, int size, int count, byte[] row, int start) {
        System.arraycopy(image, first, row, start, size);
        for (int done = size; done < count * size; done *= 2) {
            System.arraycopy(row, start, row, start + done, Math.min(done, count * size - done));
        }
    }

    private static void copyExactly(byte[] image, int first, int stride, int size, int count, byte[] row, int start) {
        for (int i = 0; i < count; i++) {
            System.arraycopy(image, first + i * stride, row, start + i * size, size);
        }
    }

    private static void reversePairs(byte[] image, int first, int pairs, byte[] row, int start) {
        for (int i = 0; i < pairs; i++) {
            long pair = Words.longAt(image, first - 6 * i);
            Words.putLong(row, start + 6 * i, (pair << 24) | ((pair >>> 24) & 0xFF_FFFF));
        }
    }

    private static void reverseWords(byte[] image, int first, int size, int words, byte[] row, int start) {
        for (int i = 0; i < words; i++) {
            Words.putLong(row, start + 8 * i, reversed(Words.longAt(image, first - 8 * i), size));
        }
    }

    private static long reversed(long word, int size) {
        if (size == Integer.BYTES) {
            return Long.rotateLeft(word, Integer.SIZE);
        }
        long bytes = Long.reverseBytes(word);
        long lowBytes = 0x00FF_00FF_00FF_00FFL;
        return size == 1 ? bytes : ((bytes & lowBytes) << 8) | ((bytes >>> 8) & lowBytes);
    }

    private static void copyBytes(byte[] image, int first, int stride, int count, byte[] row, int start) {
        for (int i = 0; i < count; i++) {
            row[start + i] = image[first + i * stride];
        }
    }

    private static void copyInts(byte[] image, int first, int stride, int count, byte[] row, int start) {
        for (int i = 0, from = first; i < count; i++, from += stride) {
            Words.putInt(row, start + 4 * i, Words.intAt(image, from));
        }
    }

    /** Each pixel overwrites what the one before wrote beyond itself. */
    private static void copyWords(byte[] image, int first, int stride, int size, int count, byte[] row, int start) {
        for (int from = first, to = start, end = start + count * size; to < end; from += stride, to += size) {
            Words.putLong(row, to, Words.longAt(image, from));
        }
    }

    private static void copyLongPixels(
            byte[] image, int first, int stride, int size, int count, byte[] row, int start) {
        int lastWord = size - Long.BYTES;
        for (int part = 0; part < size; part += Long.BYTES) {
            int offset = Math.min(part, lastWord);
            copyWords(image, first + offset, stride, size, count, row, start + offset);
        }
    }
}
