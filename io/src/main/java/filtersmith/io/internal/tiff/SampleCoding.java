package filtersmith.io.internal.tiff;

import filtersmith.PixelType;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.util.Arrays;
import java.util.List;

/** How a page stores a sample, and the pixel type that holds every such sample exactly. */
record SampleCoding(int bits, int format) {
    static final int UNSIGNED = 1;
    static final int SIGNED = 2;
    static final int FLOATING = 3;

    private static final int UNDEFINED = 4;

    static SampleCoding of(TagDirectory tags, int bands) {
        int bits = tags.integer(Tags.BITS, 1);
        int format = tags.integer(Tags.SAMPLE_FORMAT, UNSIGNED);
        if (tags.integers(Tags.BITS).stream().limit(bands).anyMatch(other -> other != bits)
                || tags.integers(Tags.SAMPLE_FORMAT).stream().limit(bands).anyMatch(other -> other != format)) {
            throw new FileProblem("Its bands differ in depth or type. Save them with one type.");
        }
        if (format > UNDEFINED) {
            throw new FileProblem("Its samples are complex numbers. Save their parts as separate bands.");
        }
        boolean known = format == FLOATING ? List.of(16, 24, 32, 64).contains(bits) : bits >= 1 && bits <= 32;
        if (!known) {
            throw new FileProblem("No pixel type holds " + bits + "-bit " + (format == FLOATING ? "floats" : "integers")
                    + ". Save them as 64-bit floats, as gdal_translate -ot Float64 does.");
        }
        return new SampleCoding(bits, format == SIGNED || format == FLOATING ? format : UNSIGNED);
    }

    static SampleCoding of(PixelType type) {
        return new SampleCoding(
                type.bytes() * Byte.SIZE,
                switch (type) {
                    case U8, U16 -> UNSIGNED;
                    case S16 -> SIGNED;
                    case F32, F64 -> FLOATING;
                });
    }

    PixelType type() {
        if (format == FLOATING) {
            return bits == 64 ? PixelType.F64 : PixelType.F32;
        }
        if (bits > 16) {
            return PixelType.F64;
        }
        return format == SIGNED ? PixelType.S16 : bits > 8 ? PixelType.U16 : PixelType.U8;
    }

    /** Returns the largest integer that is stored, or 1 for floats. */
    double white() {
        return format == FLOATING ? 1 : (double) ((1L << (format == SIGNED ? bits - 1 : bits)) - 1);
    }

    boolean hasWholeBytes() {
        return bits % Byte.SIZE == 0;
    }

    /** Returns the bytes of a row, which is padded to a whole one. */
    long rowBytes(long samples) {
        return (samples * bits + Byte.SIZE - 1) / Byte.SIZE;
    }

    /** Reverses each group of bytes, in place. */
    static void swapBytes(byte[] bytes, int size) {
        for (int at = 0; size > 1 && at <= bytes.length - size; at += size) {
            for (int low = at, high = at + size - 1; low < high; low++, high--) {
                byte kept = bytes[low];
                bytes[low] = bytes[high];
                bytes[high] = kept;
            }
        }
    }

    /**
     * Copies a run of a row's samples to every {@code step}th sample of a picture. Samples of whole bytes are
     * little-endian by now, and the others start at the highest bit.
     */
    void unpack(byte[] block, int row, int first, int count, Picture target, int at, int step) {
        int size = target.type().bytes();
        byte[] to = target.array();
        if (bits != size * Byte.SIZE) {
            for (int i = 0; i < count; i++) {
                target.setSample(at + i * step, value(stored(block, row, first + i)));
            }
        } else if (step == 1) {
            System.arraycopy(block, row + first * size, to, at * size, count * size);
        } else {
            for (int part = 0; part < size; part++) {
                for (int i = 0; i < count; i++) {
                    to[(at + i * step) * size + part] = block[row + (first + i) * size + part];
                }
            }
        }
    }

    /** Returns rows of a picture as they are stored. Its samples fit the bits. */
    byte[] pack(Picture picture, int top, int rows) {
        int samples = picture.width() * picture.channels();
        int rowBytes = (int) rowBytes(samples);
        if (bits == picture.type().bytes() * Byte.SIZE) {
            return Arrays.copyOfRange(picture.array(), top * rowBytes, (top + rows) * rowBytes);
        }
        byte[] packed = new byte[rows * rowBytes];
        for (int y = 0; y < rows; y++) {
            int at = y * rowBytes;
            int pending = 0;
            int pendingBits = 0;
            for (int i = 0; i < samples; i++) {
                pending = pending << bits | (int) picture.sample((top + y) * samples + i);
                for (pendingBits += bits; pendingBits >= Byte.SIZE; pendingBits -= Byte.SIZE) {
                    packed[at++] = (byte) (pending >> (pendingBits - Byte.SIZE));
                }
            }
            if (pendingBits > 0) {
                packed[at] = (byte) (pending << (Byte.SIZE - pendingBits));
            }
        }
        return packed;
    }

    private long stored(byte[] block, int row, int index) {
        long start = (long) index * bits;
        int first = row + (int) (start / Byte.SIZE);
        int last = row + (int) ((start + bits - 1) / Byte.SIZE);
        long word = 0;
        for (int i = 0; i <= last - first; i++) {
            word = word << Byte.SIZE | Byte.toUnsignedInt(block[hasWholeBytes() ? last - i : first + i]);
        }
        return (word >> (-(start + bits) & 7)) & ((1L << bits) - 1);
    }

    private double value(long stored) {
        return switch (format) {
            case SIGNED -> (double) (stored << (Long.SIZE - bits) >> (Long.SIZE - bits));
            case FLOATING -> shortFloat((int) stored, bits == 16 ? 5 : 7);
            default -> (double) stored;
        };
    }

    private double shortFloat(int stored, int exponentBits) {
        int fractionBits = bits - 1 - exponentBits;
        int highest = (1 << exponentBits) - 1;
        int exponent = (stored >> fractionBits) & highest;
        int fraction = stored & ((1 << fractionBits) - 1);
        double size = exponent == highest
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb(
                        (double) (exponent == 0 ? fraction : fraction + (1 << fractionBits)),
                        Math.max(1, exponent) - highest / 2 - fractionBits);
        return stored >> (bits - 1) == 0 ? size : -size;
    }
}
