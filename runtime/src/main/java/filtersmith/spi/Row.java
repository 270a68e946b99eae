package filtersmith.spi;

import filtersmith.Mask;

/**
 * One channel of a run of output pixels, as a {@link RowLoop} sees it. Element {@code i} of every array belongs to
 * pixel {@code i} of the run, because the JIT compiler vectorises a loop only when all arrays share one index. Arrays
 * are int[], long[], float[] or double[] as the kernel's types say, may be longer than the run, and hold until the loop
 * returns.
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

    /** Returns the output's channel. */
    int channel();

    /** Returns a boxed primitive or an array, by its index among the values. */
    Object value(int index);

    /** Returns a window's mask. */
    Mask mask(int input);

    /** Returns the samples at a fixed offset. */
    Object tap(int input, int dx, int dy, int channel);

    /** Returns a reader for offsets that change from pixel to pixel. */
    Reader reader(int input);

    /** Returns an IntSampler, FloatSampler or DoubleSampler. */
    Object sampler(int input);

    /** Returns a reduction's results, by its index in the kernel's definition. */
    Object reduction(int index);

    /** Returns the array to fill. */
    Object results();

    /** Reads the window of pixel {@code i}, by the method that fits its type. Offsets and channels are checked. */
    interface Reader {
        default int intAt(int i, int dx, int dy, int channel) {
            return (int) doubleAt(i, dx, dy, channel);
        }

        default float floatAt(int i, int dx, int dy, int channel) {
            return (float) doubleAt(i, dx, dy, channel);
        }

        double doubleAt(int i, int dx, int dy, int channel);
    }
}
