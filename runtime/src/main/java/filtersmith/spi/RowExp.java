package filtersmith.spi;

import static java.lang.Math.fma;

import filtersmith.FloatMath;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** Computes {@link FloatMath#exp} of whole rows, bit for bit, in loops that the JIT compiler vectorises. */
public final class RowExp {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());

    /** Beyond these, every result is 0 or infinity. */
    private static final float LEAST = -104;

    private static final float GREATEST = 89;

    /** Adding this to k / 2^24 rounds k, and leaves k - 65 in the last bits. */
    private static final float ROUNDER = 1 - 65 * 0x1p-24f;

    private final float[] powers;

    /** Two views of one row. JDK 17 does not vectorise floatToRawIntBits, but a bulk copy does the same. */
    private final byte[] bits;

    private final FloatBuffer floats;

    /** Takes the length of the rows. An instance serves one thread. */
    public RowExp(int count) {
        this.powers = new float[count];
        this.bits = new byte[Float.BYTES * count];
        this.floats = ByteBuffer.wrap(bits).order(ByteOrder.nativeOrder()).asFloatBuffer();
    }

    /** Fills a row with e to the power of each of another's elements. */
    public void apply(float[] exponents, float[] results, int count) {
        limit(exponents, results, count);
        round(results, powers, count);
        reduce(results, powers, count);
        floats.put(0, powers, 0, count);
        raiseTwo(bits, count);
        floats.get(0, powers, 0, count);
        finish(results, powers, count);
    }

    private static void limit(float[] in, float[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = Math.min(Math.max(in[i], LEAST), GREATEST);
        }
    }

    private static void round(float[] x, float[] shifted, int count) {
        for (int i = 0; i < count; i++) {
            shifted[i] = fma(x[i], 1.442695f * 0x1p-25f, ROUNDER);
        }
    }

    private static void reduce(float[] x, float[] shifted, int count) {
        for (int i = 0; i < count; i++) {
            float k = shifted[i] - ROUNDER;
            x[i] = fma(k, 1.9046542e-9f * 0x1p25f, fma(k, -0.6931472f * 0x1p25f, x[i]));
        }
    }

    private static void raiseTwo(byte[] bits, int count) {
        for (int i = 0; i < count; i++) {
            INTS.set(bits, 4 * i, ((int) INTS.get(bits, 4 * i) << 23) + ((127 + 65) << 23));
        }
    }

    /** The result is the square of 2^k * exp(r / 2). */
    private static void finish(float[] rests, float[] powers, int count) {
        for (int i = 0; i < count; i++) {
            float r = rests[i];
            float p = fma(fma(fma(r, 2.1596023e-5f, 2.6152068e-4f), r, 0.002604266f), r, 0.020833151f);
            float root = fma(fma(fma(p, r, 0.124999985f), r, 0.5f), r, 1) * powers[i];
            rests[i] = root * root;
        }
    }
}
