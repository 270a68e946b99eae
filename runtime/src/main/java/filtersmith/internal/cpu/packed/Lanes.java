package filtersmith.internal.cpu.packed;

import filtersmith.PixelType;
import filtersmith.internal.cpu.rows.Outlined;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.internal.graph.IntWeights.Range;

/**
 * How an int[] holds the sums of a packed row. Masking the word at a sample's byte picks that sample out of every
 * word, so the sums come in phases: first those of the first sample of each word, then those of the second.
 *
 * @param words the ints in a phase
 * @param paired whether an int holds two 16-bit sums, of 8-bit samples two bytes apart
 */
public record Lanes(int sampleBytes, int words, boolean paired) {
    static Lanes of(PixelType type, int rowBytes, Range range) {
        boolean paired = type == PixelType.U8 && range.least() >= 0 && range.most() <= 0xFFFF;
        return new Lanes(type.bytes(), of(type, rowBytes).words, paired);
    }

    public static Lanes of(PixelType type, int rowBytes) {
        return new Lanes(type.bytes(), (rowBytes + Integer.BYTES - 1) / Integer.BYTES, false);
    }

    Lanes unpaired() {
        return new Lanes(sampleBytes, words, false);
    }

    public int phases() {
        return paired ? 2 : Integer.BYTES / sampleBytes;
    }

    public int length() {
        return phases() * words;
    }

    /** Returns the bits of a word that a phase takes. */
    int bits() {
        return paired ? 0x00FF00FF : (1 << (8 * sampleBytes)) - 1;
    }

    /** Turns paired sums into unpaired ones, in another row. */
    void split(int[] pairs, int[] sums) {
        int length = length();
        for (int i = 0; i < length; i++) {
            sums[i] = pairs[i] >>> 16;
        }
        System.arraycopy(sums, 0, sums, length, length);
        for (int i = 0; i < length; i++) {
            sums[i] = pairs[i] & 0xFFFF;
        }
    }

    /** Packs values that each fit a sample. */
    public void pack(int[] values, byte[] row) {
        if (phases() == 2) {
            Outlined.run(() -> packTwo(values, words, 8 * sampleBytes, row));
        } else {
            Outlined.run(() -> packFour(values, words, row));
        }
    }

    private static void packTwo(int[] values, int words, int shift, byte[] row) {
        for (int i = 0; i < words; i++) {
            Words.putInt(row, 4 * i, values[i] | (values[words + i] << shift));
        }
    }

    private static void packFour(int[] values, int words, byte[] row) {
        int third = 2 * words;
        int fourth = 3 * words;
        for (int i = 0; i < words; i++) {
            int low = values[i] | (values[words + i] << 8);
            Words.putInt(row, 4 * i, low | (values[third + i] << 16) | (values[fourth + i] << 24));
        }
    }
}
