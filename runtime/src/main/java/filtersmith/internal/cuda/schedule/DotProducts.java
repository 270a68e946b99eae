package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.graph.Binding;
import filtersmith.spi.Reduction;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A tile's convolution by integer weights that fit a byte each; see dots.cuh.
 *
 * @param perWord the samples that one instruction takes
 * @param down whether those come from a column, and not from a row
 * @param cost the dot products for one sample
 */
public record DotProducts(Reach reach, int perWord, boolean down, int cost) {
    private static final int TYPICAL_TILE_BYTES = 16;

    /** Returns null if dot products cannot do this reduction, or are no faster. */
    public static @Nullable DotProducts of(ReductionKind reduction) {
        if (reduction.byteWeights() == null) {
            return null;
        }
        Reach reach = reduction.input().reach();
        int sampleBytes = reduction.input().format().type().bytes();
        int perWord = Integer.BYTES / sampleBytes;
        int down = reach.width() * ceilDiv(reach.height(), perWord);
        double along = reach.height() * (reach.width() + perWord - 1.0) / perWord;
        int cost = (int) Math.ceil(Math.min(down, along));
        return cost <= reduction.plainCost(TYPICAL_TILE_BYTES / sampleBytes)
                ? new DotProducts(reach, perWord, down < along, cost)
                : null;
    }

    /** Returns the type of byte that holds every weight, if one does. */
    static @Nullable Scalar byteFor(Reduction source, Binding binding) {
        boolean signed = true;
        boolean unsigned = true;
        for (long weight : inWindowOrder(source, binding)) {
            signed &= weight == (byte) weight;
            unsigned &= weight == (weight & 0xff);
        }
        return signed ? Scalar.S8 : unsigned ? Scalar.U8 : null;
    }

    /** Returns the weight of each cell. A convolution's order is the reverse. */
    private static long[] inWindowOrder(Reduction source, Binding binding) {
        Mask mask = binding.masks().get(source.input());
        int width = mask.width();
        int[] first = ReductionKind.weights(source, 0, binding);
        int[] column = source.weights().size() == 2 ? ReductionKind.weights(source, 1, binding) : null;
        long[] weights = new long[width * mask.height()];
        for (int cell = 0; cell < weights.length; cell++) {
            int flipped = weights.length - 1 - cell;
            if (mask.isOn(cell % width - mask.anchorX(), cell / width - mask.anchorY())) {
                weights[cell] =
                        column == null ? first[flipped] : (long) first[flipped % width] * column[flipped / width];
            }
        }
        return weights;
    }

    /** Returns the words of weights: those of every line of the mask, at each phase at which it can start in a word. */
    public int words() {
        return perWord * lines() * chunks();
    }

    private int lines() {
        return down ? reach.width() : reach.height();
    }

    private int chunks() {
        return ceilDiv((down ? reach.height() : reach.width()) + perWord - 1, perWord);
    }

    /** Writes those words. */
    public void put(ByteBuffer to, Reduction source, Binding binding) {
        long[] weights = inWindowOrder(source, binding);
        int chunks = chunks();
        for (int cell = 0; cell < weights.length; cell++) {
            int line = down ? cell % reach.width() : cell / reach.width();
            int place = down ? cell / reach.width() : cell % reach.width();
            for (int phase = 0; phase < perWord; phase++, place++) {
                int word = (phase * lines() + line) * chunks + place / perWord;
                to.put(word * Integer.BYTES + place % perWord, (byte) weights[cell]);
            }
        }
    }
}
