package filtersmith;

import filtersmith.internal.graph.TallySlice;

/**
 * The result of a {@link Sum} or a {@link Count}. It is 0 if nothing was added.
 *
 * @param <I> the class of its image
 */
public final class Total<I extends Image> extends Measured<I> {
    Total(TallySource source, TallySlice slice, boolean merged) {
        super(source, slice, merged);
    }

    @Override
    public Total<Image64fC1> channel(int index) {
        return (Total<Image64fC1>) selected(index);
    }

    @Override
    public Total<Image64fC1> allChannels() {
        return (Total<Image64fC1>) together();
    }

    /**
     * Returns the exact number.
     *
     * @throws IllegalStateException unless it {@link #isWhole}
     * @throws ArithmeticException if no long holds the sum
     */
    public long asLong() {
        return longAt(0);
    }

    /** Returns the number. */
    public double asDouble() {
        return doubleAt(0);
    }
}
