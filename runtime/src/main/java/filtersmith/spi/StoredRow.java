package filtersmith.spi;

import filtersmith.PixelType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A {@link Row}'s samples as a C1 image stores them, for a loop that is too short to repay their unpacking. */
public final class StoredRow {
    /** Stands for samples that only {@link Row#tap} gives. */
    public static final StoredRow NONE = new StoredRow(new byte[0], 0, 0, 0);

    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle FLOATS =
            MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] bytes;
    private final int start;
    private final int sampleBytes;

    /** The bits that a short keeps as an int. */
    private final int bits;

    /** Takes little-endian samples, and the index at which the first pixel starts. */
    public StoredRow(byte[] bytes, int start, PixelType type) {
        this(bytes, start, type.bytes(), type == PixelType.U16 ? 0xFFFF : -1);
    }

    private StoredRow(byte[] bytes, int start, int sampleBytes, int bits) {
        this.bytes = bytes;
        this.start = start;
        this.sampleBytes = sampleBytes;
        this.bits = bits;
    }

    /** Returns the size of a sample, which says by which method to read it. It is 0 for {@link #NONE}. */
    public int sampleBytes() {
        return sampleBytes;
    }

    /** Returns a sample of 8u. */
    public int byteAt(int pixel) {
        return bytes[start + pixel] & 0xFF;
    }

    /** Returns a sample of 16u or 16s. */
    public int shortAt(int pixel) {
        return (short) SHORTS.get(bytes, start + Short.BYTES * pixel) & bits;
    }

    /** Returns a sample of 32f. */
    public float floatAt(int pixel) {
        return (float) FLOATS.get(bytes, start + Float.BYTES * pixel);
    }

    /** Returns a sample of 64f. */
    public double doubleAt(int pixel) {
        return (double) DOUBLES.get(bytes, start + Double.BYTES * pixel);
    }
}
