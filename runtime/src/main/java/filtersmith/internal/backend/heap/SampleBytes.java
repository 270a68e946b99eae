package filtersmith.internal.backend.heap;

import filtersmith.PixelType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes little-endian samples in a byte array. Every NaN is written with the canonical bits. */
public final class SampleBytes {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private SampleBytes() {}

    public static double read(byte[] array, int at, PixelType type) {
        return switch (type) {
            case U8 -> array[at] & 0xFF;
            case U16 -> getShort(array, at) & 0xFFFF;
            case S16 -> getShort(array, at);
            case F32 -> getFloat(array, at);
            case F64 -> getDouble(array, at);
        };
    }

    /** Stores a value, rounded and saturated. */
    public static void write(byte[] array, int at, PixelType type, double value) {
        switch (type) {
            case U8 -> array[at] = (byte) (int) type.stored(value);
            case U16, S16 -> putShort(array, at, (int) type.stored(value));
            case F32 -> putFloat(array, at, (float) value);
            case F64 -> putDouble(array, at, value);
        }
    }

    public static short getShort(byte[] array, int at) {
        return (short) SHORTS.get(array, at);
    }

    public static float getFloat(byte[] array, int at) {
        return Float.intBitsToFloat((int) INTS.get(array, at));
    }

    public static double getDouble(byte[] array, int at) {
        return Double.longBitsToDouble((long) LONGS.get(array, at));
    }

    public static void putShort(byte[] array, int at, int value) {
        SHORTS.set(array, at, (short) value);
    }

    public static void putFloat(byte[] array, int at, float value) {
        INTS.set(array, at, Float.floatToIntBits(value));
    }

    /** Keeps every bit, even those of a NaN. */
    static void moveFloat(byte[] from, int read, byte[] to, int written) {
        INTS.set(to, written, (int) INTS.get(from, read));
    }

    public static void putDouble(byte[] array, int at, double value) {
        LONGS.set(array, at, Double.doubleToLongBits(value));
    }
}
