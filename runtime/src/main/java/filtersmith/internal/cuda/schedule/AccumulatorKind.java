package filtersmith.internal.cuda.schedule;

import filtersmith.internal.graph.KernelNode;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.AccumulatorDefinition.Operation;
import java.math.BigInteger;

/**
 * What shapes the code for one accumulator.
 *
 * @param type that of what is added
 * @param bits what one sample adds to a whole sum, or offers an extreme, has a magnitude below 2 to this power; 0 for
 *     floating numbers that may not be whole
 * @param capacity the most bins that it may have: 0 for none, and {@link #MANY} for more than a block could hold
 * @param twoRounds whether it has extremes in bins whose value and place do not fit 64 bits together
 */
public record AccumulatorKind(
        Operation operation, Scalar type, int channels, int bits, int capacity, boolean twoRounds) {
    static final int MANY = 1 << 14;

    // A patch, and a block, have at most 2 to these powers of pixels, which totals.cuh counts on.
    static final int PATCH_BITS = 7;
    static final int BLOCK_BITS = 22;

    private static final int FLOAT_DIGITS = 24;
    private static final int FEWEST_BINS = 16;

    /** Roughly the operations of an add that has code for ending a run and finding its slot. */
    private static final int RUN_COST = 25;

    private static final int PLAIN_COST = 4;

    static AccumulatorKind of(KernelNode node, int index) {
        AccumulatorDefinition definition = node.kernel().accumulators().get(index);
        Scalar type = switch (definition.kind()) {
            case INT -> Scalar.INT;
            case LONG -> Scalar.LONG;
            case FLOAT -> Scalar.FLOAT;
            case DOUBLE -> Scalar.DOUBLE;
        };
        int bits = 0;
        if (definition.isWhole()
                || (definition.isExtreme() && definition.ranges().containsKey(node.measuredType()))) {
            AccumulatorDefinition.Range range = definition.range(node.measuredType());
            BigInteger largest = BigInteger.valueOf(range.least())
                    .abs()
                    .max(BigInteger.valueOf(range.greatest()).abs());
            bits = largest.multiply(BigInteger.valueOf(definition.isExtreme() ? 1 : definition.mostAdds()))
                    .bitLength();
        }
        int capacity = definition.binsValue() < 0 ? definition.bins() : FEWEST_BINS;
        // A number that a value gives falls into one of a few classes, so that a slider soon stops compiling.
        while (definition.isBinned() && capacity < Math.min(MANY, node.tally().bins(index))) {
            capacity *= 4;
        }
        boolean twoRounds = definition.isBinned() && definition.isExtreme() && (type.bytes() > 4 || isVast(node));
        return new AccumulatorKind(
                definition.operation(), type, node.tally().channels(), bits, Math.min(MANY, capacity), twoRounds);
    }

    /** Returns whether a node measures more pixels than 32 bits can number. */
    public static boolean isVast(KernelNode node) {
        return node.measures() && (long) node.shape().width() * node.shape().height() >= 1L << Integer.SIZE;
    }

    public boolean isBinned() {
        return capacity > 0;
    }

    public boolean isExtreme() {
        return operation == Operation.MIN || operation == Operation.MAX;
    }

    public boolean isWhole() {
        return type == Scalar.INT || type == Scalar.LONG;
    }

    /** Returns whether a value and its place in a patch fit one int or float, with a number to spare for none. */
    public boolean isNarrowExtreme() {
        return isExtreme()
                && (type == Scalar.INT
                        ? bits + PATCH_BITS < Integer.SIZE - 1
                        : type == Scalar.FLOAT && bits > 0 && bits + PATCH_BITS <= FLOAT_DIGITS);
    }

    /** Returns the size of what a block keeps for one bin. */
    int slotBytes() {
        if (isExtreme() || !isWhole()) {
            return Long.BYTES;
        }
        int needed = bits + BLOCK_BITS;
        return needed < Integer.SIZE ? Integer.BYTES : needed < Long.SIZE ? Long.BYTES : 2 * Long.BYTES;
    }

    /** Returns roughly the registers that a thread keeps for one channel. */
    int registers() {
        int words = slotBytes() / Integer.BYTES;
        return isBinned() ? words + 1 : isExtreme() ? 4 + type.bytes() / Integer.BYTES : words + 1;
    }

    /** Returns roughly the operations that an add unrolls to. */
    int cost() {
        return isBinned() && (slotBytes() > Integer.BYTES || capacity == MANY) ? RUN_COST : PLAIN_COST;
    }
}
