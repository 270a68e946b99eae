package filtersmith;

import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.internal.graph.TallySlice;
import filtersmith.spi.AccumulatorDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What one accumulator of a measuring kernel gathered, for each channel. Numbers are read from one channel at a time: so
 * unless there is only one, choose it with {@link #channel}, or merge them with {@link #allChannels}.
 *
 * <p>The results of one call share a little device memory, which reading any of them frees. So closing is needed only to
 * free it early without reading. In a graph's method there are no numbers yet, but {@link #toImage} passes them to a
 * later kernel.
 *
 * @param <I> the class of its image
 */
public abstract sealed class Measured<I extends Image> permits Total, Totals, Extreme, Extremes {
    private final TallySource source;
    private final TallySlice slice;
    /** Whether the slice counts as one channel. */
    private final boolean merged;

    Measured(TallySource source, TallySlice slice, boolean merged) {
        this.source = source;
        this.slice = slice;
        this.merged = merged;
    }

    /** Returns the result of each accumulator. */
    static List<Measured<Image>> partsOf(TallySource source) {
        TallyLayout layout = source.layout();
        List<Measured<Image>> parts = new ArrayList<>(layout.accumulators().size());
        for (int i = 0; i < layout.accumulators().size(); i++) {
            parts.add(of(source, new TallySlice(i, 0, layout.channels()), false));
        }
        return Collections.unmodifiableList(parts);
    }

    private static <J extends Image> Measured<J> of(TallySource source, TallySlice slice, boolean merged) {
        AccumulatorDefinition accumulator = source.layout().accumulators().get(slice.accumulator());
        if (accumulator.isExtreme()) {
            return accumulator.isBinned()
                    ? new Extremes<>(source, slice, merged)
                    : new Extreme<>(source, slice, merged);
        }
        return accumulator.isBinned() ? new Totals<>(source, slice, merged) : new Total<>(source, slice, merged);
    }

    /** Returns the name of the kernel's parameter. */
    public final String name() {
        return accumulator().name();
    }

    /** Returns how many channels have results. Alpha has none. */
    public final int channels() {
        return merged ? 1 : slice.channels();
    }

    /** Returns whether the kernel added only ints and longs, so that the numbers are exact and can be read as longs. */
    public final boolean isWhole() {
        return accumulator().isWhole();
    }

    /** Returns the result of one channel. */
    public abstract Measured<Image64fC1> channel(int index);

    /** Returns what one accumulator for all the channels would have gathered. */
    public abstract Measured<Image64fC1> allChannels();

    /**
     * Returns the numbers as a new 64f image of one row, with a column for each bin, which the caller closes. It has the
     * layout of what was measured, or C1 once channels are chosen or merged. Nothing waits for the device.
     */
    public final I toImage() {
        return toImage(Readout.Part.VALUE);
    }

    /** Frees all results of the call that gave this one. None can be read afterwards. */
    public final void close() {
        source.close();
    }

    /** Names the result without reading it. */
    @Override
    public final String toString() {
        return getClass().getSimpleName() + " '" + name() + "'"
                + (accumulator().isBinned() ? " in " + binCount() + " bins" : "")
                + (channels() == 1 ? "" : " for " + channels() + " channels");
    }

    @SuppressWarnings("unchecked") // The generated method names the class that the layout gives.
    final I toImage(Readout.Part part) {
        return (I) source.toImage(new Readout(source.layout(), slice, merged, part));
    }

    final TallySource source() {
        return source;
    }

    /** Returns the same part of another run's results. */
    final Measured<I> from(TallySource other) {
        return of(other, slice, merged);
    }

    final Measured<Image64fC1> selected(int index) {
        if (index < 0 || index >= channels()) {
            throw new IndexOutOfBoundsException("'" + name() + "' has no channel " + index
                    + ". Its channels run from 0 to " + (channels() - 1) + ".");
        }
        return of(source, merged ? slice : slice.channel(index), true);
    }

    final Measured<Image64fC1> together() {
        return of(source, slice, true);
    }

    final int binCount() {
        return source.layout().bins(slice.accumulator());
    }

    final double doubleAt(int bin) {
        return slice.asDouble(numbers(), bin);
    }

    final long longAt(int bin) {
        return slice.asLong(wholeNumbers(), bin);
    }

    final double[] doubles() {
        return slice.toDoubles(numbers());
    }

    final long[] longs() {
        return slice.toLongs(wholeNumbers());
    }

    final Optional<Place> placeAt(int bin) {
        long place = slice.place(numbers(), bin);
        return place == TallyLayout.NOWHERE
                ? Optional.empty()
                : Optional.of(new Place(TallyLayout.xOf(place), TallyLayout.yOf(place)));
    }

    private Tally wholeNumbers() {
        if (!isWhole()) {
            throw new IllegalStateException("The kernel added floats or doubles to '" + name()
                    + "', so it is no whole number. Read it as a double.");
        }
        return numbers();
    }

    private Tally numbers() {
        if (channels() > 1) {
            throw new IllegalStateException("'" + name() + "' has a result for each of " + channels()
                    + " channels. Choose one with channel(index), or merge them with allChannels().");
        }
        return source.read();
    }

    private AccumulatorDefinition accumulator() {
        return source.layout().accumulators().get(slice.accumulator());
    }
}
