package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Integer weights that fit a byte each, packed for the dot products of dots.cuh. */
final class DotWeights {
    private static final int TYPICAL_TILE_BYTES = 16;

    private final Mask mask;
    /** In the window's order, which is the reverse of a convolution's. */
    private final long[] weights;

    private final int perWord;
    private final boolean down;

    private DotWeights(Mask mask, long[] weights, int perWord) {
        this.mask = mask;
        this.weights = weights;
        this.perWord = perWord;
        down = costDown() < costAlong();
    }

    /** Returns the weights of a small mask, or null if dot products cannot do this reduction, or are no faster. */
    static @Nullable DotWeights of(Reducer reducer) {
        Task.Input input = reducer.input();
        if (reducer.weights().isEmpty()
                || !reducer.accumulator().equals("int")
                || !input.format().type().isInteger()
                || !input.small()) {
            return null;
        }
        int sampleBytes = input.format().type().bytes();
        DotWeights dots = new DotWeights(
                input.mask(), inWindowOrder(reducer.weights(), input.mask()), Integer.BYTES / sampleBytes);
        boolean fits = dots.allWithin(Byte.MIN_VALUE, Byte.MAX_VALUE) || dots.allWithin(0, 255);
        boolean faster = dots.cost() <= reducer.plainCost(TYPICAL_TILE_BYTES / sampleBytes);
        return fits && faster ? dots : null;
    }

    private static long[] inWindowOrder(List<Weights> arrays, Mask mask) {
        int width = mask.width();
        int[] first = (int[]) arrays.get(0).array();
        int[] column = arrays.size() == 2 ? (int[]) arrays.get(1).array() : null;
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

    private boolean allWithin(int least, int most) {
        return Arrays.stream(weights).allMatch(weight -> weight >= least && weight <= most);
    }

    private double costDown() {
        return mask.width() * Format.ceilDiv(mask.height(), perWord);
    }

    private double costAlong() {
        return mask.height() * (mask.width() + perWord - 1.0) / perWord;
    }

    /** Returns the dot products for one sample. */
    int cost() {
        return (int) Math.ceil(down ? costDown() : costAlong());
    }

    /** Adds the packed weights to a kernel's parameter, and returns the C++ reducer. */
    String reducer(Struct struct) {
        int length = down ? mask.height() : mask.width();
        int lines = down ? mask.width() : mask.height();
        int chunks = Format.ceilDiv(length + perWord - 1, perWord);
        int words = perWord * lines * chunks;
        String name = "dots" + struct.size();
        int at = struct.add("fs::InlineArray<int, " + words + ">", name, words * Integer.BYTES);
        for (int phase = 0; phase < perWord; phase++) {
            for (int cell = 0; cell < weights.length; cell++) {
                int line = down ? cell % mask.width() : cell / mask.width();
                int place = phase + (down ? cell / mask.width() : cell % mask.width());
                int word = (phase * lines + line) * chunks + place / perWord;
                struct.bytes().put(at + word * Integer.BYTES + place % perWord, (byte) weights[cell]);
            }
        }
        return "fs::Dots<" + down + ", " + allWithin(Byte.MIN_VALUE, Byte.MAX_VALUE) + ">{a." + name + ".elements}";
    }
}
