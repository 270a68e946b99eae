package filtersmith.spi;

import filtersmith.Mask;

/**
 * A run of output pixels, as a {@link RowLoop} sees it. Element {@code i} of every array belongs to pixel {@code i} of
 * the run, because the JIT compiler vectorises a loop only when all arrays share one index. Arrays are int[], long[],
 * float[] or double[], may be longer than the run, and hold until the loop returns. Only the row's number and the
 * channel change between two runs of a loop on the same object.
 *
 * <p>A tap or reduction that does not exist (outside the mask, or in a missing channel) is an empty array, so a loop
 * can fetch it ahead and fault only if it is read.
 */
public interface Row {
    /** Returns the number of pixels. */
    int count();

    /** Returns {@code @X} of the first pixel. */
    int x();

    /** Returns {@code @Y}. */
    int y();

    /** Returns the first of the output's channels to compute. */
    int channel();

    /** Returns how many to compute, as {@link RowLoop#channelsAtOnce} asked. */
    int channels();

    /** Returns a boxed primitive or an array, by its index among the values. */
    Object value(int index);

    /** Returns a window's mask. */
    Mask mask(int input);

    /** Returns which cells of that mask are on, by line and column. */
    default boolean[][] cells(int input) {
        Mask mask = mask(input);
        boolean[][] cells = new boolean[mask.height()][mask.width()];
        for (int line = 0; line < cells.length; line++) {
            for (int column = 0; column < mask.width(); column++) {
                cells[line][column] = mask.isOn(column - mask.anchorX(), line - mask.anchorY());
            }
        }
        return cells;
    }

    /**
     * Returns the samples at one offset, only to be read.
     *
     * @param buffer an array of the window's type or a wider floating one, which this may fill and return
     */
    <T> T tap(int input, int dx, int dy, int channel, T buffer);

    /** Returns the same samples as their image stores them, if a loop can read them so. */
    default StoredRow stored(int input, int dx, int dy, int channel) {
        return StoredRow.NONE;
    }

    /**
     * Returns the rows of a window, by channel and by line of the mask. In each, element {@code i + c} lies under column
     * {@code c} of the mask for pixel {@code i}. A missing channel has no lines.
     */
    Object[][] lines(int input);

    /** Returns a sampler's image. */
    SampledImage sampler(int input);

    /** Returns a reduction's results, by its index in the kernel's definition. */
    Object reduction(int index, int channel);

    /** Returns the array to fill for a channel, counted from {@link #channel()}. */
    Object results(int index);

    /** Returns where a measuring kernel adds, by the accumulator's index and the output's channel. */
    default Subtotal subtotal(int accumulator, int channel) {
        throw new IllegalStateException("Only a measuring kernel has accumulators.");
    }

    /** Returns what computes some functions of floats for all the pixels. */
    default RowMath math() {
        return new RowMath(count());
    }

    /** Returns for how many pixels a condition holds, given -1 for each of them and 0 for the others. */
    default int countOf(int[] conditions) {
        int sum = 0;
        for (int i = 0, count = count(); i < count; i++) {
            sum += conditions[i];
        }
        return -sum;
    }
}
