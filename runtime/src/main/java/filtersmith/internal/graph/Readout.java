package filtersmith.internal.graph;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.AccumulatorDefinition;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;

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
        Shape shape = shape();
        for (int bin = 0; bin < shape.width(); bin++) {
            for (int channel = 0; channel < shape.layout().channels(); channel++) {
                boolean isAlpha = channel == shape.layout().filteredChannels();
                samples.put(isAlpha ? 1 : sample(source, merged ? slice : slice.channel(channel), bin));
            }
        }
    }

    private double sample(Tally source, TallySlice channels, int bin) {
        return switch (part) {
            case VALUE -> channels.asDouble(source, bin);
            case X -> TallyLayout.xOf(channels.place(source, bin));
            case Y -> TallyLayout.yOf(channels.place(source, bin));
        };
    }
}
