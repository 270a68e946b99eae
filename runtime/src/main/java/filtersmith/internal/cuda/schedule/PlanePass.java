package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.PixelType;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Selects a sample by its rank, bit by bit; see planes.cuh.
 *
 * @param fieldBits the bits that each column of the mask takes
 * @param words those that the mask takes, rounded up to one of a few sizes
 */
public record PlanePass(int fieldBits, int words, int sampleBits) implements RunShape.Method {
    public static final int THREADS = 128;
    public static final int ROWS = 16;

    private static final int[] SIZES = {1, 2, 4, 6, 8, 12, 16, 20, 24, 32};

    // For each bit of a sample.
    private static final double WORD = 8.7;
    private static final double BIT = 11;

    /** Reading a sample, and passing the result through an image. */
    private static final double SAMPLE = 90;

    /** Returns null if the mask is too large. */
    static @Nullable PlanePass of(PixelType type, Mask mask) {
        // Two pixels share a window, which is therefore a row higher.
        int fieldBits = Math.max(Byte.SIZE, 2 * Integer.highestOneBit(mask.height()));
        int needed = ceilDiv((long) mask.width() * fieldBits, Integer.SIZE);
        int words = IntStream.of(SIZES).filter(size -> size >= needed).min().orElse(0);
        return fieldBits > Integer.SIZE || words == 0
                ? null
                : new PlanePass(fieldBits, words, type.bytes() * Byte.SIZE);
    }

    /** Returns the cells that are on, column by column, with the last row in a column's lowest bit. */
    public int[] cells(Mask mask) {
        int[] cells = new int[words];
        for (int column = 0; column < mask.width(); column++) {
            for (int row = 0; row < mask.height(); row++) {
                int bit = column * fieldBits + mask.height() - 1 - row;
                if (mask.isOn(column - mask.anchorX(), row - mask.anchorY())) {
                    cells[bit / Integer.SIZE] |= 1 << (bit % Integer.SIZE);
                }
            }
        }
        return cells;
    }

    @Override
    public double cost(Mask mask) {
        return sampleBits * (words * WORD + BIT) + SAMPLE;
    }

    @Override
    public double readsOfEachSample(Mask mask) {
        return (1 + (double) mask.height() / ROWS) * (1 + (double) mask.width() / THREADS);
    }
}
