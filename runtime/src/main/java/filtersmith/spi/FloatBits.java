package filtersmith.spi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** A row that is floats and ints at once. JDK 17 does not vectorise floatToRawIntBits, but a bulk copy does the same. */
final class FloatBits {

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());

    final byte[] words;
    private final FloatBuffer floats;

    FloatBits(int count) {
        this.words = new byte[Float.BYTES * count];
        this.floats = ByteBuffer.wrap(words).order(ByteOrder.nativeOrder()).asFloatBuffer();
    }

    /** Fills the words from a row, and returns them. */
    byte[] of(float[] row, int count) {
        floats.put(0, row, 0, count);
        return words;
    }

    void copyTo(float[] row, int count) {
        floats.get(0, row, 0, count);
    }

    static int get(byte[] words, int index) {
        return (int) INTS.get(words, Float.BYTES * index);
    }

    static void set(byte[] words, int index, int bits) {
        INTS.set(words, Float.BYTES * index, bits);
    }
}
