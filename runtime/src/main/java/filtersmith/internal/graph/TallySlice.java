package filtersmith.internal.graph;

import filtersmith.Place;
import filtersmith.spi.AccumulatorDefinition;
import java.util.Arrays;

/** Reads one accumulator of a tally, with the channels from {@code first} up to {@code end} merged in that order. */
public record TallySlice(int accumulator, int first, int end) {
    private static final double WRAP = 0x1p64;

    /** Returns one of its channels. */
    public TallySlice channel(int index) {
        return new TallySlice(accumulator, first + index, first + index + 1);
    }

    public int channels() {
        return end - first;
    }

    /** Returns a bin's number. An empty extreme gives the infinity that any other number would beat. */
    public double asDouble(Tally tally, int bin) {
        AccumulatorDefinition definition = definitionIn(tally);
        long[] cells = merged(tally, bin);
        if (definition.isExtreme() && cells[1] == TallyLayout.NOWHERE) {
            return isMinimum(definition) ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        } else if (!definition.isWhole()) {
            return Double.longBitsToDouble(cells[0]);
        }
        return definition.isExtreme() ? (double) cells[0] : (double) cells[0] + (double) cells[1] * WRAP;
    }

    /** Returns the numbers of all bins. */
    public double[] toDoubles(Tally tally) {
        AccumulatorDefinition definition = definitionIn(tally);
        double[] all = new double[tally.layout().bins(accumulator)];
        long[] cells = tally.cells();
        int start = tally.cell(accumulator, first, 0);
        if (!isPlain(tally)) {
            Arrays.setAll(all, bin -> asDouble(tally, bin));
        } else if (definition.isWhole()) {
            Arrays.setAll(all, bin -> (double) cells[start + bin]);
        } else {
            Arrays.setAll(all, bin -> Double.longBitsToDouble(cells[start + bin]));
        }
        return all;
    }

    /** Returns the whole numbers of all bins. */
    public long[] toLongs(Tally tally) {
        int start = tally.cell(accumulator, first, 0);
        long[] all =
                Arrays.copyOfRange(tally.cells(), start, start + tally.layout().bins(accumulator));
        if (!isPlain(tally)) {
            Arrays.setAll(all, bin -> asLong(tally, bin));
        }
        return all;
    }

    /** Returns whether each bin's number is one cell as it stands, so that millions of them are read quickly. */
    private boolean isPlain(Tally tally) {
        return channels() == 1 && TallyLayout.planes(definitionIn(tally)) == 1;
    }

    /** Returns a bin's number if it is whole, or throws an ArithmeticException for a sum that no long holds. */
    public long asLong(Tally tally, int bin) {
        AccumulatorDefinition definition = definitionIn(tally);
        long[] cells = merged(tally, bin);
        if (definition.isExtreme()) {
            return cells[1] != TallyLayout.NOWHERE ? cells[0] : isMinimum(definition) ? Long.MAX_VALUE : Long.MIN_VALUE;
        } else if (cells[1] != 0) {
            throw new ArithmeticException("The sum '" + definition.name() + "' is about " + asDouble(tally, bin)
                    + ", which no long holds. Read it as a double, or add smaller numbers.");
        }
        return cells[0];
    }

    /** Returns where an extreme lies, or {@link TallyLayout#NOWHERE}. */
    public long place(Tally tally, int bin) {
        return merged(tally, bin)[1];
    }

    /** Returns whether two tallies hold the very same number in a bin, and the same place. */
    public boolean isSame(Tally some, Tally other, int bin) {
        return Arrays.equals(merged(some, bin), merged(other, bin));
    }

    /** Returns text such as {@code 7 at (3, 4)}. */
    public String describe(Tally tally, int bin) {
        AccumulatorDefinition definition = definitionIn(tally);
        long[] cells = merged(tally, bin);
        String value = definition.isWhole() ? Long.toString(cells[0]) : Double.toString(asDouble(tally, bin));
        if (!definition.isExtreme()) {
            return cells[1] == 0 ? value : value + " + " + cells[1] + " * 2^64";
        }
        return cells[1] == TallyLayout.NOWHERE
                ? "empty"
                : value + " at " + new Place(TallyLayout.xOf(cells[1]), TallyLayout.yOf(cells[1]));
    }

    private long[] merged(Tally tally, int bin) {
        long[] cells = {0, definitionIn(tally).isExtreme() ? TallyLayout.NOWHERE : 0};
        for (int channel = first; channel < end; channel++) {
            tally.joinInto(accumulator, tally.cell(accumulator, channel, bin), cells, 0, 1);
        }
        return cells;
    }

    private AccumulatorDefinition definitionIn(Tally tally) {
        return tally.layout().accumulators().get(accumulator);
    }

    private static boolean isMinimum(AccumulatorDefinition extreme) {
        return extreme.operation() == AccumulatorDefinition.Operation.MIN;
    }
}
