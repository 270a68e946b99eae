package filtersmith.internal.graph;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.AccumulatorDefinition;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Turns one accumulator into an image of doubles, with a column for each bin. Its input is the tally.
 *
 * @param merged whether the slice's channels become one; if not, the slice has them all
 */
public record Readout(TallyLayout tally, TallySlice slice, boolean merged, Part part) implements Primitive {
    /** What the image holds. */
    public enum Part {
        VALUE,
        X,
        Y
    }

    public AccumulatorDefinition accumulator() {
        return tally.accumulators().get(slice.accumulator());
    }

    @Override
    public String name() {
        return (part == Part.VALUE ? "" : part + " of ") + "'" + accumulator().name() + "' as an image";
    }

    public Shape shape() {
        return Shape.checked(PixelType.F64, merged ? Layout.C1 : tally.layout(), tally.bins(slice.accumulator()), 1);
    }

    @Override
    public Shape shapeFor(List<Shape> inputs) {
        return shape();
    }

    /** Writes the image's samples from a buffer's position on. */
    public void write(Tally source, ByteBuffer pixels) {
        DoubleBuffer samples = pixels.duplicate().order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
        Layout layout = shape().layout();
        for (int channel = 0; channel < layout.channels(); channel++) {
            double[] row = channel < layout.filteredChannels()
                    ? row(source, merged ? slice : slice.channel(channel))
                    : eachBin(bin -> PixelType.F64.opaque());
            for (int bin = 0; bin < row.length; bin++) {
                // The NaN of a floating sum may have any bits.
                samples.put(bin * layout.channels() + channel, Double.isNaN(row[bin]) ? Double.NaN : row[bin]);
            }
        }
    }

    private double[] row(Tally source, TallySlice channels) {
        return switch (part) {
            case VALUE -> channels.toDoubles(source);
            case X -> eachBin(bin -> TallyLayout.xOf(channels.place(source, bin)));
            case Y -> eachBin(bin -> TallyLayout.yOf(channels.place(source, bin)));
        };
    }

    private double[] eachBin(IntToDoubleFunction sample) {
        return IntStream.range(0, tally.bins(slice.accumulator()))
                .mapToDouble(sample)
                .toArray();
    }
}
