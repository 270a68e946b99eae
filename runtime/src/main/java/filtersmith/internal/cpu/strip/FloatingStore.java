package filtersmith.internal.cpu.strip;

import filtersmith.Layout;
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
    private final View output;
    private final byte[] bytes;
    private final int count;
    private final Object converted;

    /** Takes a one-channel row, to mend its NaNs a word at a time. */
    private final byte[] packed;

    FloatingStore(View output, int count) {
        this.output = output;
        this.bytes = HostMemory.arrayOf(output.memory());
        this.count = count;
        this.converted = RowArrays.create(RowArrays.kindOf(output.type()), count);
        this.packed = (byte[]) RowShape.packed(output.layout() == Layout.C1 ? count : 0, output.pixelBytes())
                .newRow();
    }

    @Override
    public void write(Object results, int start, int channel) {
        Object samples = RowArrays.converted(results, converted, count);
        if (output.layout() == Layout.C1) {
            storeWhole(samples, start);
        } else if (samples instanceof float[] floats) {
            pack(floats, count, bytes, start + channel * Float.BYTES, output.pixelBytes());
        } else {
            pack((double[]) samples, count, bytes, start + channel * Double.BYTES, output.pixelBytes());
        }
    }

    private void storeWhole(Object samples, int start) {
        ByteBuffer buffer = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        if (samples instanceof float[] floats) {
            buffer.asFloatBuffer().put(floats, 0, count);
        } else {
            buffer.asDoubleBuffer().put((double[]) samples, 0, count);
        }
        Words.canonicaliseNan(packed, output.type(), count * output.pixelBytes());
        System.arraycopy(packed, 0, bytes, start, count * output.pixelBytes());
    }

    private static void pack(float[] row, int count, byte[] bytes, int start, int stride) {
        for (int i = 0, at = start; i < count; i++, at += stride) {
            SampleBytes.putFloat(bytes, at, row[i]);
        }
    }

    private static void pack(double[] row, int count, byte[] bytes, int start, int stride) {
        for (int i = 0, at = start; i < count; i++, at += stride) {
            SampleBytes.putDouble(bytes, at, row[i]);
        }
    }
}
