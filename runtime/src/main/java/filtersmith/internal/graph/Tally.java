package filtersmith.internal.graph;

import filtersmith.DeviceException;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.Subtotal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The results of a measuring kernel on the heap. It defines what adding and merging mean, for every back end. */
public final class Tally {
    private final TallyLayout layout;
    private final long[] cells;
    private final int[] starts;

    /** Starts with nothing added. */
    public Tally(TallyLayout layout) {
        this.layout = layout;
        try {
            cells = new long[layout.cells()];
        } catch (OutOfMemoryError e) {
            throw new DeviceException(
                    "The Java heap has no room for the " + layout.bytes()
                            + " bytes of a measurement. Use fewer bins, or raise the limit with -Xmx.",
                    e);
        }
        starts = IntStream.range(0, layout.accumulators().size())
                .map(layout::start)
                .toArray();
        for (int i = 0; i < starts.length; i++) {
            if (layout.accumulators().get(i).isExtreme()) {
                Arrays.fill(cells, starts[i] + layout.plane(i), starts[i] + 2 * layout.plane(i), TallyLayout.NOWHERE);
            }
        }
    }

    /** Reads the cells from a buffer's position on. */
    public static Tally from(TallyLayout layout, ByteBuffer bytes) {
        Tally tally = new Tally(layout);
        longsOf(bytes).get(tally.cells);
        return tally;
    }

    /** Returns a copy under a layout that has the same cells. */
    public Tally as(TallyLayout other) {
        Tally copy = new Tally(other);
        System.arraycopy(cells, 0, copy.cells, 0, cells.length);
        return copy;
    }

    /** Writes the cells from a buffer's position on. */
    public void writeTo(ByteBuffer bytes) {
        longsOf(bytes).put(cells);
    }

    private static LongBuffer longsOf(ByteBuffer bytes) {
        return bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    }

    public TallyLayout layout() {
        return layout;
    }

    /** Returns its own cells, and no copy. */
    public long[] cells() {
        return cells;
    }

    /** Adds a whole number, or that many to a count. It throws an IndexOutOfBoundsException for a missing bin. */
    public void add(int accumulator, int channel, int bin, long value, long place) {
        if (layout.accumulators().get(accumulator).isWhole()) {
            addBits(accumulator, cell(accumulator, channel, bin), value, place);
        } else {
            add(accumulator, channel, bin, (double) value, place);
        }
    }

    /** Adds to a floating accumulator. */
    public void add(int accumulator, int channel, int bin, double value, long place) {
        int cell = cell(accumulator, channel, bin);
        if (!(Double.isNaN(value) && layout.accumulators().get(accumulator).isExtreme())) {
            addBits(accumulator, cell, Double.doubleToLongBits(value), place);
        }
    }

    /** Does what so many adds of one whole number would, of which the first is at the place. */
    public void add(int accumulator, int channel, int bin, long value, long place, long times) {
        AccumulatorDefinition definition = layout.accumulators().get(accumulator);
        if (!definition.isWhole()) {
            add(accumulator, channel, bin, (double) value, place, times);
        } else if (definition.isExtreme()) {
            add(accumulator, channel, bin, value, place);
        } else {
            int cell = cell(accumulator, channel, bin);
            long product = value * times;
            long wraps = Math.multiplyHigh(value, times) + (product < 0 ? 1 : 0);
            join(definition, cells, cell, cell + layout.plane(accumulator), product, wraps);
        }
    }

    /** Does the same for a floating accumulator. */
    public void add(int accumulator, int channel, int bin, double value, long place, long times) {
        boolean isExtreme = layout.accumulators().get(accumulator).isExtreme();
        add(accumulator, channel, bin, isExtreme ? value : value * (double) times, place);
    }

    /** Adds what a row loop has gathered. */
    public void add(int accumulator, int channel, Subtotal subtotal) {
        AccumulatorDefinition definition = layout.accumulators().get(accumulator);
        int first = cell(accumulator, channel, 0);
        int second = first + layout.plane(accumulator);
        subtotal.report((bin, value, rest) -> join(definition, cells, first + bin, second + bin, value, rest));
    }

    private void addBits(int accumulator, int cell, long bits, long place) {
        AccumulatorDefinition definition = layout.accumulators().get(accumulator);
        join(definition, cells, cell, cell + layout.plane(accumulator), bits, definition.isExtreme() ? place : 0);
    }

    int cell(int accumulator, int channel, int bin) {
        int bins = layout.bins(accumulator);
        if (bin < 0 || bin >= bins) {
            throw new IndexOutOfBoundsException(
                    "'" + layout.accumulators().get(accumulator).name() + "' has no bin " + bin
                            + ". Its bins run from 0 to " + (bins - 1) + ".");
        }
        return starts[accumulator] + channel * bins + bin;
    }

    /** Adds all that was added to another tally of the same layout. */
    public void merge(Tally other) {
        for (int i = 0; i < starts.length; i++) {
            int plane = layout.plane(i);
            for (int cell = starts[i]; cell < starts[i] + plane; cell++) {
                other.joinInto(i, cell, cells, cell, cell + plane);
            }
        }
    }

    /** Adds one of its results to another, whose two cells lie in {@code target}. */
    void joinInto(int accumulator, int cell, long[] target, int first, int second) {
        AccumulatorDefinition definition = layout.accumulators().get(accumulator);
        long rest = TallyLayout.planes(definition) == 2 ? cells[cell + layout.plane(accumulator)] : 0;
        join(definition, target, first, second, cells[cell], rest);
    }

    /** Takes as {@code rest} the wraps of a whole sum, or the place of an extreme. */
    private static void join(
            AccumulatorDefinition accumulator, long[] target, int first, int second, long value, long rest) {
        long old = target[first];
        if (accumulator.isExtreme()) {
            if (rest != TallyLayout.NOWHERE
                    && (target[second] == TallyLayout.NOWHERE
                            || beats(accumulator, value, old)
                            || (value == old && rest < target[second]))) {
                target[first] = value;
                target[second] = rest;
            }
        } else if (!accumulator.isWhole()) {
            target[first] = Double.doubleToLongBits(Double.longBitsToDouble(old) + Double.longBitsToDouble(value));
        } else {
            long sum = old + value;
            target[first] = sum;
            if (accumulator.operation() == AccumulatorDefinition.Operation.SUM) {
                boolean wrapped = ((old ^ sum) & (value ^ sum)) < 0;
                target[second] += rest + (wrapped ? Long.signum(value) : 0);
            }
        }
    }

    private static boolean beats(AccumulatorDefinition extreme, long value, long old) {
        int order = extreme.isWhole()
                ? Long.compare(value, old)
                : Double.compare(Double.longBitsToDouble(value), Double.longBitsToDouble(old));
        return extreme.operation() == AccumulatorDefinition.Operation.MIN ? order < 0 : order > 0;
    }
}
