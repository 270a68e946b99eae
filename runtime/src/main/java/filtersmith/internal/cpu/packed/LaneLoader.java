package filtersmith.internal.cpu.packed;

import filtersmith.internal.cpu.rows.Outlined;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.RowCache;
import filtersmith.internal.cpu.rows.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** Unpacks all channels of a padded integer row into ints or floats, in the phases of {@link Lanes}. */
public final class LaneLoader implements RowCache.RowLoader {
    /** An unsigned sample in the low bits of this float adds itself to it. */
    private static final float CARRIER = 0x1p23f;

    private final PackedLoader loader;
    private final Lanes lanes;
    private final int lowest;
    private final byte[] packed;

    /** Two views of one phase. JDK 17 vectorises no conversion from int to float, but a bulk copy keeps the bits. */
    private final byte[] floatBits;

    private final FloatBuffer floatView;

    public LaneLoader(Padding padding, Lanes lanes) {
        this.loader = new PackedLoader(padding);
        this.lanes = lanes;
        this.lowest = padding.view.type().lowest();
        this.packed = (byte[]) loader.shape().newRow();
        this.floatBits = new byte[Float.BYTES * lanes.words()];
        this.floatView =
                ByteBuffer.wrap(floatBits).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    }

    @Override
    public void load(int sourceRow, Object row) {
        loader.load(sourceRow, packed);
        int words = lanes.words();
        for (int phase = 0; phase < lanes.phases(); phase++) {
            int shift = 8 * lanes.sampleBytes() * phase;
            int from = phase * words;
            if (row instanceof int[] ints) {
                Outlined.run(() -> pick(packed, shift, lanes.bits(), lowest, ints, from, words));
            } else {
                Outlined.run(() -> pickIntoCarriers(packed, shift, lanes.bits(), floatBits, words));
                floatView.get(0, (float[]) row, from, words);
            }
        }
        if (row instanceof float[] floats) {
            subtract(floats, CARRIER - (float) lowest, lanes.length());
        }
    }

    private static void pick(byte[] packed, int shift, int bits, int lowest, int[] row, int from, int words) {
        for (int i = 0; i < words; i++) {
            row[from + i] = ((Words.intAt(packed, 4 * i) >>> shift) & bits) + lowest;
        }
    }

    private static void pickIntoCarriers(byte[] packed, int shift, int bits, byte[] carriers, int words) {
        int carrier = Float.floatToRawIntBits(CARRIER);
        for (int i = 0; i < words; i++) {
            Words.putInt(carriers, 4 * i, ((Words.intAt(packed, 4 * i) >>> shift) & bits) | carrier);
        }
    }

    private static void subtract(float[] row, float amount, int length) {
        for (int i = 0; i < length; i++) {
            row[i] -= amount;
        }
    }
}
