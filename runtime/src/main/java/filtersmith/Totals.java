package filtersmith;

import filtersmith.internal.graph.TallySlice;

/**
 * The result of {@link Sums} or {@link Counts}. A bin to which nothing was added holds 0.
 *
 * @param <I> the class of its image
 */
public final class Totals<I extends Image> extends Measured<I> {
    Totals(TallySource source, TallySlice slice, boolean merged) {
        super(source, slice, merged);
    }

    @Override
    public Totals<Image64fC1> channel(int index) {
        return (Totals<Image64fC1>) selected(index);
    }

    @Override
    public Totals<Image64fC1> allChannels() {
        return (Totals<Image64fC1>) together();
    }

    /** Returns the number of bins. */
    public int bins() {
        return binCount();
    }

    /**
     * Returns a bin's exact number.
     *
     * @throws IllegalStateException unless it {@link #isWhole}
     * @throws ArithmeticException if no long holds the sum
     */
    public long asLong(int bin) {
        return longAt(bin);
    }

    /** Returns a bin's number. */
    public double asDouble(int bin) {
        return doubleAt(bin);
    }

    /**
     * Returns the exact numbers of all bins, in a new array.
     *
     * @throws IllegalStateException unless it {@link #isWhole}
     * @throws ArithmeticException if no long holds one of the sums
     */
    public long[] toLongs() {
        return longs();
    }

    /** Returns the numbers of all bins, in a new array. */
    public double[] toDoubles() {
        return doubles();
    }
}
