package filtersmith.internal.cpu.strip;

import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.internal.cpu.rows.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Stores results as floats or doubles. */
final class FloatingStore implements RowStore {
    private final PixelType type;
    private final int channels;
    private final byte[] bytes;
    private final int count;
    private final Object converted;

    /** Takes a row of one channel, to mend its NaNs a word at a time. */
    private final byte[] packed;

    /** Takes the number of channels that the samples of a row are counted as. */
    FloatingStore(View output, int count, int channels) {
        this.type = output.type();
        this.channels = channels;
        this.bytes = HostMemory.arrayOf(output.memory());
        this.count = count;
        this.converted = RowArrays.create(RowArrays.kindOf(type), count);
        this.packed = (byte[])
                RowShape.packed(channels == 1 ? count : 0, type.bytes()).newRow();
    }

    @Override
    public void write(Object results, int start, int channel) {
        Object samples = RowArrays.converted(results, converted, count);
        int first = start + channel * type.bytes();
        if (channels == 1) {
            storeWhole(samples, start);
        } else if (samples instanceof float[] floats) {
            pack(floats, count, bytes, first, channels);
        } else {
            pack((double[]) samples, count, bytes, first, channels * Double.BYTES);
        }
    }

    private void storeWhole(Object samples, int start) {
        ByteBuffer buffer = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        if (samples instanceof float[] floats) {
            buffer.asFloatBuffer().put(floats, 0, count);
        } else {
            buffer.asDoubleBuffer().put((double[]) samples, 0, count);
        }
        Words.canonicaliseNan(packed, type, count * type.bytes());
        System.arraycopy(packed, 0, bytes, start, count * type.bytes());
    }

    /** A constant stride lets the JIT compiler drop the bounds checks. */
    private static void pack(float[] row, int count, byte[] bytes, int start, int channels) {
        if (channels == 3) {
            for (int i = 0; i < count; i++) {
                SampleBytes.putFloat(bytes, start + 12 * i, row[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                SampleBytes.putFloat(bytes, start + 16 * i, row[i]);
            }
        }
    }

    private static void pack(double[] row, int count, byte[] bytes, int start, int stride) {
        for (int i = 0, at = start; i < count; i++, at += stride) {
            SampleBytes.putDouble(bytes, at, row[i]);
        }
    }
}
