package filtersmith.internal.graph;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.KernelDefinition;
import java.util.ArrayList;
import java.util.List;

/**
 * Where the results of a measuring kernel lie in its tally, which is one allocation of little-endian 64-bit cells.
 *
 * <p>The accumulators follow each other. Each starts with a plane of values, channel after channel: longs if it is whole,
 * and else doubles. Two kinds have a second plane. That of a whole sum counts how often the value has wrapped, so that the
 * sum is {@code value + wraps * 2^64}. That of an extreme holds its {@link #place}, or {@link #NOWHERE} if nothing was
 * added, and the value then means nothing.
 *
 * @param binCounts for each accumulator; 1 if it has no bins
 * @param layout that of the pixels for which the kernel runs
 */
public record TallyLayout(List<AccumulatorDefinition> accumulators, List<Integer> binCounts, Layout layout) {
    /** As an unsigned number, it comes after every place. */
    public static final long NOWHERE = -1;

    /** A tally must fit a Java array of bytes. */
    private static final long MOST_CELLS = Integer.MAX_VALUE / Long.BYTES - 1024;

    /** Lays out the tally of a kernel with these arguments, or says why it can have none. */
    public static TallyLayout of(Binding binding, KernelDefinition kernel, Layout layout) {
        String name = binding.definition().name();
        List<Integer> counts = new ArrayList<>();
        long cells = 0;
        for (AccumulatorDefinition each : kernel.accumulators()) {
            int bins = each.binsValue() < 0
                    ? Math.max(1, each.bins())
                    : (int) binding.values().get(each.binsValue());
            if (bins < 1) {
                throw new IllegalArgumentException(name + "'s '" + each.name() + "' needs at least 1 bin, but '"
                        + binding.definition().values().get(each.binsValue()) + "' is " + bins + ".");
            }
            counts.add(bins);
            cells += (long) planes(each) * layout.filteredChannels() * bins;
        }
        if (cells > MOST_CELLS) {
            throw new IllegalArgumentException(name + "'s results for a " + layout + " image would take "
                    + cells * Long.BYTES + " bytes, but a measurement holds at most " + MOST_CELLS * Long.BYTES
                    + ". Use fewer bins.");
        }
        return new TallyLayout(kernel.accumulators(), List.copyOf(counts), layout);
    }

    /** Returns a number that orders pixels by their rows. It takes {@code @X} and {@code @Y}. */
    public static long place(int x, int y) {
        return ((long) y << Integer.SIZE) | x;
    }

    /** Returns the {@code @X} of a place, or -1 for {@link #NOWHERE}. */
    public static int xOf(long place) {
        return (int) place;
    }

    public static int yOf(long place) {
        return (int) (place >> Integer.SIZE);
    }

    public static int planes(AccumulatorDefinition accumulator) {
        boolean wraps = accumulator.operation() == AccumulatorDefinition.Operation.SUM && accumulator.isWhole();
        return wraps || accumulator.isExtreme() ? 2 : 1;
    }

    public int channels() {
        return layout.filteredChannels();
    }

    public int bins(int accumulator) {
        return binCounts.get(accumulator);
    }

    /** Returns the cells in one plane of an accumulator, and so the distance from a value to its second cell. */
    public int plane(int accumulator) {
        return channels() * bins(accumulator);
    }

    /** Returns an accumulator's first cell. */
    public int start(int accumulator) {
        int start = 0;
        for (int i = 0; i < accumulator; i++) {
            start += planes(accumulators.get(i)) * plane(i);
        }
        return start;
    }

    /** Returns the cell of a value. */
    public int cell(int accumulator, int channel, int bin) {
        return start(accumulator) + channel * bins(accumulator) + bin;
    }

    public int cells() {
        return start(accumulators.size());
    }

    public int bytes() {
        return cells() * Long.BYTES;
    }

    /** Returns the shape of an image that has a pixel for each cell, as which a tally is allocated and copied. */
    public Shape shape() {
        return new Shape(PixelType.F64, Layout.C1, cells(), 1);
    }
}
