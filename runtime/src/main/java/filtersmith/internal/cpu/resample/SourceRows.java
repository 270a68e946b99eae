package filtersmith.internal.cpu.resample;

import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.internal.cpu.rows.Outlined;
import filtersmith.internal.cpu.rows.RowRing;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.spi.NumberKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/**
 * Turns some columns of a source's rows into floats or doubles, with all channels in one row. Integers that become
 * floats are dealt out by their lane in a word, since JDK 17 vectorises that, and no loop that widens them in order.
 */
final class SourceRows {
    /** A sample that is added to this float's bits adds itself to its value. */
    private static final float CARRIER = 0x1.8p23f;

    private static final int CARRIER_BITS = 0x4B40_0000;

    /** The elements of a row. */
    final int length;

    private final View source;
    private final int left;
    private final int samples;
    private final int lanes;
    private final int words;
    private final byte[] packed;
    private final byte[] carriers;
    private final FloatBuffer carrierView;

    SourceRows(View source, NumberKind kind, int left, int right) {
        this.source = source;
        this.left = left;
        samples = (right - left) * source.layout().channels();
        lanes = kind == NumberKind.FLOAT ? Integer.BYTES / source.type().bytes() : 1;
        words = (samples - 1) / lanes + 1;
        length = words * lanes;
        packed = new byte[lanes > 1 ? Integer.BYTES * words : 0];
        carriers = new byte[packed.length];
        carrierView = ByteBuffer.wrap(carriers).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    }

    void load(int y, Object row) {
        if (source.memory() instanceof RowRing ring) {
            take(ring, y, row);
        } else {
            unpack(HostMemory.arrayOf(source.memory()), y, row);
        }
    }

    /** Only one floating channel comes this way. */
    private void take(RowRing ring, int y, Object row) {
        if (row instanceof double[] doubles && source.type() == PixelType.F32) {
            float[] floats = (float[]) ring.row(y, 0);
            for (int i = 0, first = ring.indexOf(left); i < samples; i++) {
                doubles[i] = floats[first + i];
            }
        } else {
            ring.copy(y, 0, left, row, samples);
        }
    }

    private void unpack(byte[] bytes, int y, Object row) {
        PixelType type = source.type();
        int start = HostMemory.indexOf(source, left, y);
        if (lanes > 1) {
            System.arraycopy(bytes, start, packed, 0, samples * type.bytes());
            deal((float[]) row);
        } else if (row instanceof float[] floats) {
            from(bytes, start).asFloatBuffer().get(floats, 0, samples);
        } else if (type == PixelType.F64) {
            from(bytes, start).asDoubleBuffer().get((double[]) row, 0, samples);
        } else {
            for (int i = 0; i < samples; i++) {
                ((double[]) row)[i] = SampleBytes.read(bytes, start + i * type.bytes(), type);
            }
        }
    }

    private static ByteBuffer from(byte[] bytes, int start) {
        return ByteBuffer.wrap(bytes).position(start).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void deal(float[] row) {
        int bits = Integer.SIZE / lanes;
        int lowest = source.type().lowest();
        for (int lane = 0; lane < lanes; lane++) {
            int shift = lane * bits;
            Outlined.run(() -> carry(packed, shift, (1 << bits) - 1, CARRIER_BITS - lowest, carriers, words));
            carrierView.get(0, row, lane * words, words);
        }
        subtract(row, CARRIER - (float) lowest, length);
    }

    /** Inverting the sign bit of a signed sample counts it from the lowest. */
    private static void carry(byte[] packed, int shift, int mask, int inverted, byte[] carriers, int words) {
        for (int i = 0; i < words; i++) {
            Words.putInt(carriers, 4 * i, ((Words.intAt(packed, 4 * i) >> shift) & mask) ^ inverted);
        }
    }

    private static void subtract(float[] row, float amount, int count) {
        for (int i = 0; i < count; i++) {
            row[i] -= amount;
        }
    }

    /** Copies what was computed from loaded rows, element by element, into the order of the samples. */
    void order(Object dealt, Object ordered) {
        if (lanes == 4) {
            interleaveFour((float[]) dealt, (float[]) ordered, words);
        } else if (lanes == 2) {
            interleaveTwo((float[]) dealt, (float[]) ordered, words);
        } else {
            System.arraycopy(dealt, 0, ordered, 0, length);
        }
    }

    private static void interleaveFour(float[] dealt, float[] ordered, int words) {
        int third = 2 * words;
        int fourth = 3 * words;
        for (int i = 0; i < words; i++) {
            ordered[4 * i] = dealt[i];
            ordered[4 * i + 1] = dealt[i + words];
            ordered[4 * i + 2] = dealt[i + third];
            ordered[4 * i + 3] = dealt[i + fourth];
        }
    }

    private static void interleaveTwo(float[] dealt, float[] ordered, int words) {
        for (int i = 0; i < words; i++) {
            ordered[2 * i] = dealt[i];
            ordered[2 * i + 1] = dealt[i + words];
        }
    }
}
