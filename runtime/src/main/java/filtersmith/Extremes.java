package filtersmith;

import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.TallySlice;
import java.util.Optional;

/**
 * The result of {@link Minima} or {@link Maxima}. An empty bin reads as an empty {@link Extreme} does.
 *
 * @param <I> the class of its image
 */
public final class Extremes<I extends Image> extends Measured<I> {
    Extremes(TallySource source, TallySlice slice, boolean merged) {
        super(source, slice, merged);
    }

    @Override
    public Extremes<Image64fC1> channel(int index) {
        return (Extremes<Image64fC1>) selected(index);
    }

    @Override
    public Extremes<Image64fC1> allChannels() {
        return (Extremes<Image64fC1>) together();
    }

    /** Returns the number of bins. */
    public int bins() {
        return binCount();
    }

    /**
     * Returns a bin's exact number.
     *
     * @throws IllegalStateException unless it {@link #isWhole}
     */
    public long asLong(int bin) {
        return longAt(bin);
    }

    /** Returns a bin's number. */
    public double asDouble(int bin) {
        return doubleAt(bin);
    }

    /** Returns whether no number was added to a bin. */
    public boolean isEmpty(int bin) {
        return place(bin).isEmpty();
    }

    /** Returns the first pixel, row by row, that added a bin's number. */
    public Optional<Place> place(int bin) {
        return placeAt(bin);
    }

    /**
     * Returns the exact numbers of all bins, in a new array.
     *
     * @throws IllegalStateException unless it {@link #isWhole}
     */
    public long[] toLongs() {
        return longs();
    }

    /** Returns the numbers of all bins, in a new array. */
    public double[] toDoubles() {
        return doubles();
    }

    /** Returns the column of the place as {@link #toImage} returns the number, and -1 where there is none. */
    public I xToImage() {
        return toImage(Readout.Part.X);
    }

    /** Returns the row of the place as {@link #toImage} returns the number, and -1 where there is none. */
    public I yToImage() {
        return toImage(Readout.Part.Y);
    }
}
