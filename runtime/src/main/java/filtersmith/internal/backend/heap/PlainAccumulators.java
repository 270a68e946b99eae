package filtersmith.internal.backend.heap;

import filtersmith.Count;
import filtersmith.Counts;
import filtersmith.Max;
import filtersmith.Maxima;
import filtersmith.Min;
import filtersmith.Minima;
import filtersmith.Sum;
import filtersmith.Sums;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.AccumulatorDefinition;
import java.util.Arrays;
import java.util.List;

/** The accumulators that an author's method is given, which add to a tally for one sample at a time. */
public final class PlainAccumulators {
    private final Tally tally;
    private final Object[] objects;
    private final long times;
    private int channel;
    private long place;

    public PlainAccumulators(Tally tally) {
        this(tally, 1);
    }

    /** Makes each add count so many times. */
    PlainAccumulators(Tally tally, long times) {
        this.times = times;
        this.tally = tally;
        List<AccumulatorDefinition> all = tally.layout().accumulators();
        objects = new Object[all.size()];
        Arrays.setAll(
                objects,
                i -> all.get(i).operation() == AccumulatorDefinition.Operation.COUNT ? new Counter(i) : new Adder(i));
    }

    /** Moves to the sample at {@code @X} and {@code @Y}, and returns its windows followed by the accumulators. */
    public Object[] after(Object[] windows, int x, int y, int sampleChannel) {
        channel = sampleChannel;
        place = TallyLayout.place(x, y);
        Object[] arguments = Arrays.copyOf(windows, windows.length + objects.length);
        System.arraycopy(objects, 0, arguments, windows.length, objects.length);
        return arguments;
    }

    private final class Counter implements Count, Counts {
        private final int index;

        Counter(int index) {
            this.index = index;
        }

        @Override
        public void add() {
            add(0);
        }

        @Override
        public void add(int bin) {
            tally.add(index, channel, bin, 1L, place, times);
        }
    }

    private final class Adder implements Sum, Min, Max, Sums, Minima, Maxima {
        private final int index;

        Adder(int index) {
            this.index = index;
        }

        @Override
        public void add(int value) {
            add(0, value);
        }

        @Override
        public void add(long value) {
            add(0, value);
        }

        @Override
        public void add(float value) {
            add(0, value);
        }

        @Override
        public void add(double value) {
            add(0, value);
        }

        @Override
        public void add(int bin, int value) {
            tally.add(index, channel, bin, (long) value, place, times);
        }

        @Override
        public void add(int bin, long value) {
            tally.add(index, channel, bin, value, place, times);
        }

        @Override
        public void add(int bin, float value) {
            tally.add(index, channel, bin, (double) value, place, times);
        }

        @Override
        public void add(int bin, double value) {
            tally.add(index, channel, bin, value, place, times);
        }
    }
}
