package filtersmith.internal.cpu.rows;

import filtersmith.PixelType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Works on the samples of packed rows several at a time, as the lanes of a word. JDK 17 vectorises such loops, but not
 * those that widen or narrow single samples. Lengths count bytes, and are rounded up to whole words.
 */
public final class Words {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static int intAt(byte[] row, int at) {
        return (int) INTS.get(row, at);
    }

    public static void putInt(byte[] row, int at, int word) {
        INTS.set(row, at, word);
    }

    public static long longAt(byte[] row, int at) {
        return (long) LONGS.get(row, at);
    }

    public static void putLong(byte[] row, int at, long word) {
        LONGS.set(row, at, word);
    }

    public static int longsIn(int length) {
        return (length + Long.BYTES - 1) / Long.BYTES;
    }

    /** Returns a word with a sample's bits in every lane. */
    private static long repeated(long bits, PixelType type) {
        long word = bits;
        for (int filled = 8 * type.bytes(); filled < Long.SIZE; filled *= 2) {
            word |= word << filled;
        }
        return word;
    }

    /** Returns the index of a lane's highest bit. */
    public static int topBit(PixelType type) {
        return 8 * type.bytes() - 1;
    }

    /** Returns a word with the highest bit of every lane. */
    public static long tops(PixelType type) {
        return repeated(1L << topBit(type), type);
    }

    /** Fills each lane with its highest bit. No other bit may be set. */
    public static long spread(long tops, int topBit) {
        return (tops << 1) - (tops >>> topBit);
    }

    public static void xor(byte[] from, long bits, byte[] to, int length) {
        int words = longsIn(length);
        Outlined.run(() -> {
            for (int i = 0; i < words; i++) {
                putLong(to, 8 * i, longAt(from, 8 * i) ^ bits);
            }
        });
    }

    /** Takes the bits of another row where a third has ones. */
    public static void blend(byte[] row, byte[] other, byte[] chosen, int length) {
        int words = longsIn(length);
        Outlined.run(() -> {
            for (int i = 0; i < words; i++) {
                long word = longAt(row, 8 * i);
                putLong(row, 8 * i, word ^ ((word ^ longAt(other, 8 * i)) & longAt(chosen, 8 * i)));
            }
        });
    }

    /** Gives every NaN the bits that all back ends store. */
    public static void canonicaliseNan(byte[] row, PixelType type, int length) {
        long bits = type == PixelType.F32 ? Float.floatToIntBits(Float.NaN) : Double.doubleToLongBits(Double.NaN);
        replaceNan(row, type, repeated(bits, type), length);
    }

    public static void replaceNan(byte[] row, PixelType type, long replacement, int length) {
        long infinity = type == PixelType.F32
                ? Float.floatToIntBits(Float.POSITIVE_INFINITY)
                : Double.doubleToLongBits(Double.POSITIVE_INFINITY);
        long tops = tops(type);
        // Added to a magnitude above infinity's, it carries into the lane's highest bit.
        long rest = ~tops - repeated(infinity, type);
        int topBit = topBit(type);
        int words = longsIn(length);
        Outlined.run(() -> {
            for (int i = 0; i < words; i++) {
                long word = longAt(row, 8 * i);
                putLong(row, 8 * i, word ^ ((word ^ replacement) & spread(((word & ~tops) + rest) & tops, topBit)));
            }
        });
    }
}
