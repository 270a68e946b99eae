package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.graph.Binding;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;

/**
 * The weights of one direction of a band, as bands.cuh takes them.
 *
 * @param type the C++ class that reads them
 * @param argument the field that holds them
 */
record BandWeights(String type, String argument) {
    /** The weights that one load takes. */
    private static final int CHUNK = 4;

    /**
     * Adds them to a kernel's argument.
     *
     * @param most the size of their class, or 0 if they may be any number
     * @param column whether they are a column's, whose first weight has a chunk to itself
     * @param weights gives an array of numbers, as {@code convolve} takes it
     */
    static BandWeights add(
            ArgumentLayout layout,
            int stage,
            Scalar accumulator,
            int most,
            boolean column,
            Function<Binding, Object> weights) {
        Scalar weight = accumulator == Scalar.LONG ? Scalar.INT : accumulator;
        String name = "weights" + layout.size();
        if (most > 0) {
            return new BandWeights(
                    template("FewWeights", weight, most),
                    layout.bind(stage, template("InlineArray", weight, most), name, most * weight.bytes(), to -> {
                        put(to.field(), weights.apply(to.binding()), weight, 0);
                    }));
        }
        return new BandWeights(
                template("ManyWeights", weight), layout.bind(stage, KernelArguments.MEMORY_ARRAY, name, to -> {
                    Object array = weights.apply(to.binding());
                    // The loads run up to two chunks ahead.
                    ByteBuffer table = ByteBuffer.allocate((Array.getLength(array) + 3 * CHUNK) * weight.bytes());
                    put(table.order(ByteOrder.LITTLE_ENDIAN), array, weight, column ? CHUNK - 1 : 0);
                    to.point(KernelArguments.ELEMENTS, table.array());
                }));
    }

    private static void put(ByteBuffer to, Object weights, Scalar type, int gapAfterFirst) {
        int last = Array.getLength(weights) - 1;
        for (int tap = 0; tap <= last; tap++) {
            put(to, tap == 0 ? 0 : tap + gapAfterFirst, weights, last - tap, type);
        }
    }

    /** Puts one of the weights at an index of an array of this type. */
    static void put(ByteBuffer to, int index, Object weights, int weight, Scalar type) {
        int at = index * type.bytes();
        switch (type) {
            case FLOAT -> to.putFloat(at, Array.getFloat(weights, weight));
            case DOUBLE -> to.putDouble(at, Array.getDouble(weights, weight));
            default -> to.putInt(at, Array.getInt(weights, weight));
        }
    }
}
