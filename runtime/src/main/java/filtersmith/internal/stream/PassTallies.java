package filtersmith.internal.stream;

import filtersmith.Layout;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.AccumulatorDefinition.Operation;
import filtersmith.spi.NumberKind;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What one measuring pass has gathered over some of its pixels. Its bytes tell how they merge, so that a machine needs no
 * graph for that.
 *
 * @param pass its index among the measuring passes
 */
public record PassTallies(int pass, long pixels, List<Tally> tallies) {
    private static final int MAGIC = 0x46535431;

    /** Adds the tallies of other pixels to its own, and returns the result. */
    public PassTallies absorb(PassTallies other) {
        if (!other.isOf(pass, tallies.stream().map(Tally::layout).toList())) {
            throw new IllegalArgumentException("These measurements come from different passes or graphs."
                    + " Merge only the parts of one pass, and learn them before the next.");
        }
        for (int i = 0; i < tallies.size(); i++) {
            tallies.get(i).merge(other.tallies.get(i));
        }
        return new PassTallies(pass, pixels + other.pixels, tallies);
    }

    boolean isOf(int otherPass, List<TallyLayout> layouts) {
        return pass == otherPass
                && tallies.stream()
                        .map(tally -> formOf(tally.layout()))
                        .toList()
                        .equals(layouts.stream().map(PassTallies::formOf).toList());
    }

    /** Returns all of a layout that merging goes by. */
    @SuppressWarnings("EnumOrdinal") // The bytes pass only between copies of one version.
    private static List<Integer> formOf(TallyLayout layout) {
        List<Integer> form = new ArrayList<>(
                List.of(layout.layout().ordinal(), layout.accumulators().size()));
        for (int i = 0; i < layout.accumulators().size(); i++) {
            AccumulatorDefinition each = layout.accumulators().get(i);
            form.addAll(List.of(each.operation().ordinal(), each.kind().ordinal(), layout.bins(i)));
        }
        return form;
    }

    public byte[] toBytes() {
        long length = 3 * Integer.BYTES + Long.BYTES;
        for (Tally tally : tallies) {
            length += (long) Integer.BYTES * formOf(tally.layout()).size()
                    + tally.layout().bytes();
        }
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(length));
        bytes.putInt(MAGIC).putInt(pass).putLong(pixels).putInt(tallies.size());
        for (Tally tally : tallies) {
            formOf(tally.layout()).forEach(bytes::putInt);
            tally.writeTo(bytes);
            bytes.position(bytes.position() + tally.layout().bytes());
        }
        return bytes.array();
    }

    public static PassTallies fromBytes(byte[] array) {
        ByteBuffer bytes = ByteBuffer.wrap(array);
        try {
            require(bytes.getInt() == MAGIC);
            int pass = bytes.getInt();
            long pixels = bytes.getLong();
            List<Tally> tallies = new ArrayList<>();
            for (int left = bytes.getInt(); left > 0; left--) {
                TallyLayout layout = readForm(bytes);
                tallies.add(Tally.from(layout, bytes));
                bytes.position(bytes.position() + layout.bytes());
            }
            require(!bytes.hasRemaining());
            return new PassTallies(pass, pixels, tallies);
        } catch (BufferUnderflowException e) {
            throw damaged();
        }
    }

    private static TallyLayout readForm(ByteBuffer bytes) {
        Layout layout = read(bytes, Layout.values());
        List<AccumulatorDefinition> accumulators = new ArrayList<>();
        List<Integer> counts = new ArrayList<>();
        long cells = 0;
        for (int left = bytes.getInt(); left > 0; left--) {
            Operation operation = read(bytes, Operation.values());
            NumberKind kind = read(bytes, NumberKind.values());
            int bins = bytes.getInt();
            AccumulatorDefinition each =
                    new AccumulatorDefinition("", operation, kind, bins, -1, Integer.MAX_VALUE, Map.of());
            cells += (long) TallyLayout.planes(each) * layout.filteredChannels() * bins;
            require(bins > 0 && cells <= bytes.remaining() / Long.BYTES);
            accumulators.add(each);
            counts.add(bins);
        }
        return new TallyLayout(accumulators, counts, layout);
    }

    private static <T> T read(ByteBuffer bytes, T[] choices) {
        int index = bytes.getInt();
        require(index >= 0 && index < choices.length);
        return choices[index];
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw damaged();
        }
    }

    private static IllegalArgumentException damaged() {
        return new IllegalArgumentException("These bytes hold no partial measurements."
                + " Pass all that toBytes gave, with one version of the library on every machine.");
    }
}
