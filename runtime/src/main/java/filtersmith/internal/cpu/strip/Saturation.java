package filtersmith.internal.cpu.strip;

import filtersmith.PixelType;
import filtersmith.internal.cpu.rows.Outlined;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.spi.NumberKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** Rounds and saturates rows of results to an integer pixel type. */
final class Saturation {
    /** Adding one of these rounds a small number to an integer, ties to even, and leaves it in the low bits. */
    private static final float FLOAT_ROUNDER = 0x1.8p23f;

    private static final double DOUBLE_ROUNDER = 0x1.8p52;

    private final int lowest;
    private final int highest;
    private final int[] samples;

    /** Two views of one row. JDK 17 does not vectorise floatToRawIntBits, but a bulk copy does the same. */
    private final byte[] floatBits;

    private final FloatBuffer floatView;

    Saturation(PixelType type, NumberKind results, int count) {
        this.lowest = type.lowest();
        this.highest = type.highest();
        this.samples = new int[count];
        this.floatBits = new byte[results == NumberKind.FLOAT ? Float.BYTES * count : 0];
        this.floatView =
                ByteBuffer.wrap(floatBits).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    }

    /** Returns the bits of each sample, with zeros above them. It may change the results. */
    int[] apply(Object results) {
        if (results instanceof int[] ints) {
            saturate(ints, lowest, highest, samples);
        } else if (results instanceof long[] longs) {
            saturate(longs, lowest, highest, samples);
        } else if (results instanceof float[] floats) {
            round(floats, (float) lowest, (float) highest, samples.length);
            floatView.put(0, floats, 0, samples.length);
            Outlined.run(() -> takeLowBits(floatBits, highest - lowest, samples, samples.length));
        } else {
            saturate((double[]) results, lowest, highest, samples);
        }
        return samples;
    }

    /** JDK 17 does not vectorise Math.min on ints, and these steps cannot overflow, as lowest is never positive. */
    private static void saturate(int[] in, int lowest, int highest, int[] out) {
        if (lowest == 0) {
            for (int i = 0; i < out.length; i++) {
                int positive = in[i] & ~(in[i] >> 31);
                out[i] = (positive | ((highest - positive) >> 31)) & highest;
            }
            return;
        }
        for (int i = 0; i < out.length; i++) {
            // One's complement mirrors the range onto itself.
            int sign = in[i] >> 31;
            int magnitude = in[i] ^ sign;
            out[i] = ((magnitude | ((highest - magnitude) >> 31)) & highest) ^ (sign >>> 16);
        }
    }

    private static void saturate(long[] in, int lowest, int highest, int[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = (int) Math.max(lowest, Math.min(highest, in[i])) & (highest - lowest);
        }
    }

    private static void round(float[] row, float lowest, float highest, int count) {
        for (int i = 0; i < count; i++) {
            row[i] = Math.max(lowest, Math.min(highest, row[i])) + FLOAT_ROUNDER;
        }
    }

    /** NaN survives the rounding with any payload. It alone has bit 29 set, and becomes 0. */
    private static void takeLowBits(byte[] rounded, int bits, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            int word = Words.intAt(rounded, 4 * i);
            out[i] = word & (((word >>> 29) & 1) - 1) & bits;
        }
    }

    /** NaN survives the rounding, and the canonical NaN's low bits are 0. */
    private static void saturate(double[] in, int lowest, int highest, int[] out) {
        double least = lowest;
        double most = highest;
        for (int i = 0; i < out.length; i++) {
            in[i] = Math.max(least, Math.min(most, in[i])) + DOUBLE_ROUNDER;
        }
        for (int i = 0; i < out.length; i++) {
            out[i] = (int) Double.doubleToLongBits(in[i]) & (highest - lowest);
        }
    }
}
