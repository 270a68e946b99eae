package filtersmith.internal.cpu;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.Samples;
import filtersmith.internal.View;
import filtersmith.internal.host.HostMemory;
import filtersmith.internal.host.SampleBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Rounds and saturates a row of results, and packs it into one channel of the output. */
final class RowStore {
    /** Adding one of these rounds a small number to an integer, ties to even, and leaves it in the low bits. */
    private static final float FLOAT_ROUNDER = 0x1.8p23f;

    private static final double DOUBLE_ROUNDER = 0x1.8p52;

    private final View view;
    private final byte[] bytes;
    private final int left;
    private final int count;
    private final Object scratch;

    /** Takes a one-channel floating row, to mend its NaNs a word at a time. */
    private final byte[] packed;

    RowStore(View view, int left, int count) {
        this.view = view;
        this.bytes = HostMemory.arrayOf(view.memory());
        this.left = left;
        this.count = count;
        this.scratch = RowArrays.create(RowArrays.kindOf(view.type()), count);
        boolean floatingC1 = view.layout() == Layout.C1 && !Samples.isInteger(view.type());
        this.packed =
                floatingC1 ? (byte[]) RowShape.packed(count, view.pixelBytes()).newRow() : new byte[0];
    }

    /** Stores the results, and may change them. */
    void write(Object results, int y, int channel) {
        PixelType type = view.type();
        int stride = view.pixelBytes();
        int start = (int) (view.offset() + y * view.step()) + left * stride + channel * type.bytes();
        if (packed.length > 0) {
            storeWhole(RowArrays.converted(results, scratch, count), start);
            return;
        }
        if (type == PixelType.U8 && results instanceof float[] floats) {
            round(floats, 0, Samples.highest(type), count);
            packBytes(floats, count, bytes, start, stride);
            return;
        }
        switch (type) {
            case U8 -> packBytes(saturated(results), count, bytes, start, stride);
            case U16, S16 -> packShorts(saturated(results), count, bytes, start, stride);
            case F32 -> packFloats((float[]) RowArrays.converted(results, scratch, count), count, bytes, start, stride);
            case F64 ->
                packDoubles((double[]) RowArrays.converted(results, scratch, count), count, bytes, start, stride);
        }
    }

    private void storeWhole(Object samples, int start) {
        ByteBuffer buffer = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        if (samples instanceof float[] floats) {
            buffer.asFloatBuffer().put(floats, 0, count);
        } else {
            buffer.asDoubleBuffer().put((double[]) samples, 0, count);
        }
        Words.canonicaliseNan(packed, view.type(), count * view.pixelBytes());
        System.arraycopy(packed, 0, bytes, start, count * view.pixelBytes());
    }

    /** Returns integers whose low 16 bits are right. */
    private int[] saturated(Object results) {
        int lowest = Samples.lowest(view.type());
        int highest = Samples.highest(view.type());
        int[] out = (int[]) scratch;
        if (results instanceof int[] ints) {
            saturate(ints, lowest, highest, out, count);
        } else if (results instanceof long[] longs) {
            saturate(longs, lowest, highest, out, count);
        } else if (results instanceof float[] floats) {
            saturate(floats, lowest, highest, out, count);
        } else {
            saturate((double[]) results, lowest, highest, out, count);
        }
        return out;
    }

    /** JDK 17 does not vectorise Math.min on ints, and these steps cannot overflow, as lowest is never positive. */
    private static void saturate(int[] in, int lowest, int highest, int[] out, int count) {
        if (lowest == 0) {
            for (int i = 0; i < count; i++) {
                int positive = in[i] & ~(in[i] >> 31);
                out[i] = positive | ((highest - positive) >> 31);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            // One's complement mirrors the range onto itself.
            int sign = in[i] >> 31;
            int magnitude = in[i] ^ sign;
            out[i] = ((magnitude | ((highest - magnitude) >> 31)) & highest) ^ sign;
        }
    }

    private static void saturate(long[] in, int lowest, int highest, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = (int) Math.max(lowest, Math.min(highest, in[i]));
        }
    }

    /** NaN survives this, and the canonical NaN's low bits are 0. */
    private static void round(float[] row, float lowest, float highest, int count) {
        for (int i = 0; i < count; i++) {
            row[i] = Math.max(lowest, Math.min(highest, row[i])) + FLOAT_ROUNDER;
        }
    }

    private static void saturate(float[] in, float lowest, float highest, int[] out, int count) {
        round(in, lowest, highest, count);
        for (int i = 0; i < count; i++) {
            out[i] = Float.floatToIntBits(in[i]);
        }
    }

    private static void saturate(double[] in, double lowest, double highest, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            in[i] = Math.max(lowest, Math.min(highest, in[i])) + DOUBLE_ROUNDER;
        }
        for (int i = 0; i < count; i++) {
            out[i] = (int) Double.doubleToLongBits(in[i]);
        }
    }

    /** A constant stride lets the JIT compiler drop the bounds checks. */
    private static void packBytes(int[] row, int count, byte[] bytes, int start, int stride) {
        if (stride == 1) {
            for (int i = 0; i < count; i++) {
                bytes[start + i] = (byte) row[i];
            }
        } else if (stride == 3) {
            for (int i = 0; i < count; i++) {
                bytes[start + 3 * i] = (byte) row[i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                bytes[start + 4 * i] = (byte) row[i];
            }
        }
    }

    private static void packBytes(float[] rounded, int count, byte[] bytes, int start, int stride) {
        if (stride == 1) {
            for (int i = 0; i < count; i++) {
                bytes[start + i] = (byte) Float.floatToIntBits(rounded[i]);
            }
        } else if (stride == 3) {
            for (int i = 0; i < count; i++) {
                bytes[start + 3 * i] = (byte) Float.floatToIntBits(rounded[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                bytes[start + 4 * i] = (byte) Float.floatToIntBits(rounded[i]);
            }
        }
    }

    private static void packShorts(int[] row, int count, byte[] bytes, int start, int stride) {
        if (stride == 2) {
            for (int i = 0; i < count; i++) {
                SampleBytes.putShort(bytes, start + 2 * i, row[i]);
            }
            return;
        }
        for (int i = 0, at = start; i < count; i++, at += stride) {
            SampleBytes.putShort(bytes, at, row[i]);
        }
    }

    private static void packFloats(float[] row, int count, byte[] bytes, int start, int stride) {
        for (int i = 0, at = start; i < count; i++, at += stride) {
            SampleBytes.putFloat(bytes, at, row[i]);
        }
    }

    private static void packDoubles(double[] row, int count, byte[] bytes, int start, int stride) {
        for (int i = 0, at = start; i < count; i++, at += stride) {
            SampleBytes.putDouble(bytes, at, row[i]);
        }
    }
}
