package filtersmith;

import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.TallySlice;
import java.util.Optional;

/**
 * The result of a {@link Min} or a {@link Max}. If nothing but NaN was added, it is empty: a minimum then reads as
 * positive infinity or {@link Long#MAX_VALUE}, and a maximum as their opposites.
 *
 * @param <I> the class of its image
 */
public final class Extreme<I extends Image> extends Measured<I> {
    Extreme(TallySource source, TallySlice slice, boolean merged) {
        super(source, slice, merged);
    }

    @Override
    public Extreme<Image64fC1> channel(int index) {
        return (Extreme<Image64fC1>) selected(index);
    }

    @Override
    public Extreme<Image64fC1> allChannels() {
        return (Extreme<Image64fC1>) together();
    }

    /**
     * Returns the exact number.
     *
     * @throws IllegalStateException unless it {@link #isWhole}
     */
    public long asLong() {
        return longAt(0);
    }

    /** Returns the number. */
    public double asDouble() {
        return doubleAt(0);
    }

    /** Returns whether no number was added. */
    public boolean isEmpty() {
        return place().isEmpty();
    }

    /** Returns the first pixel, row by row, that added this number. */
    public Optional<Place> place() {
        return placeAt(0);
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
