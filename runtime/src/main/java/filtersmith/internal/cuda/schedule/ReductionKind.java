package filtersmith.internal.cuda.schedule;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.IntWeights;
import filtersmith.internal.graph.IntWeights.Factors;
import filtersmith.internal.graph.IntWeights.Range;
import filtersmith.spi.Reduction;
import filtersmith.spi.Reduction.Operation;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reduction, with the narrowest arithmetic that is exact for it.
 *
 * @param range that of an integer sum
 * @param paired whether a register of a tile may hold two of its sums
 * @param inFloats whether it has integer weights, and floats, which multiply twice as fast, would be exact
 * @param factored whether the mask's weights are those of a row times those of a column
 * @param separable whether it goes down each column and then along the results
 * @param byteWeights {@code S8} or {@code U8}, if dot products could take the weights as that
 * @param skipsZeros for the floating weights of a row and then of a column, whether any is 0; else empty
 * @param network that of a percentile, if it pays
 */
public record ReductionKind(
        Reduction source,
        InputKind input,
        @Nullable SumRange range,
        boolean paired,
        boolean inFloats,
        boolean factored,
        boolean separable,
        @Nullable Scalar byteWeights,
        List<Boolean> skipsZeros,
        @Nullable Network network) {
    private static final int LARGEST_EXACT_FLOAT = 1 << 24;
    /** Up to here, a sample reduces its own window as fast as a run would. */
    private static final int MOST_DIRECT_CELLS = 9;

    static ReductionKind of(Reduction source, InputKind input, Binding binding) {
        Mask mask = binding.masks().get(source.input());
        PixelType type = input.format().type();
        Operation operation = source.operation();
        boolean weighted = !source.weights().isEmpty();
        boolean separable = source.weights().size() == 2
                || (!weighted
                        && operation != Operation.PERCENTILE
                        && input.full()
                        && mask.width() > 1
                        && mask.height() > 1);
        if (!type.isInteger() || compares(operation) || (weighted && input.seen() != Scalar.INT)) {
            List<Boolean> zeros = weighted && separable
                    ? List.of(hasZero(source, 0, binding), hasZero(source, 1, binding))
                    : List.of();
            Network network = operation == Operation.PERCENTILE ? Network.of(input, mask, binding.rank(source)) : null;
            return new ReductionKind(source, input, null, false, false, false, separable, null, zeros, network);
        }
        Factors factors = weighted ? factorsOf(source, binding) : null;
        boolean linearInLanes = operation != Operation.SUM_OF_SQUARES;
        Range bounds;
        if (factors != null) {
            bounds = IntWeights.range(factors, type);
            linearInLanes = Arrays.stream(factors.row()).allMatch(weight -> weight >= 0);
        } else if (weighted) {
            bounds = IntWeights.of(weights(source, 0, binding), mask).range(type);
        } else {
            long cells = mask.count();
            long largest = Math.max(type.highest(), -type.lowest());
            bounds = linearInLanes
                    ? new Range(cells * type.lowest(), cells * type.highest())
                    : new Range(0, cells * largest * largest);
        }
        SumRange range = SumRange.of(bounds);
        return new ReductionKind(
                source,
                input,
                range,
                linearInLanes && range == SumRange.UNSIGNED_16 && type == PixelType.U8,
                weighted && Math.max(-bounds.least(), bounds.most()) <= LARGEST_EXACT_FLOAT,
                factors != null && !separable,
                factors != null || separable,
                weighted && bounds.fitsInt() && input.reach().isSmall() ? DotProducts.byteFor(source, binding) : null,
                List.of(),
                null);
    }

    /** Returns the integer weights of a row and of a column, as they were given or if they can be found. */
    public static @Nullable Factors factorsOf(Reduction source, Binding binding) {
        int[] first = weights(source, 0, binding);
        return source.weights().size() == 2
                ? new Factors(first, weights(source, 1, binding))
                : IntWeights.of(first, binding.masks().get(source.input()))
                        .factors()
                        .orElse(null);
    }

    static int[] weights(Reduction source, int index, Binding binding) {
        return (int[]) binding.values().get(source.weights().get(index));
    }

    private static boolean hasZero(Reduction source, int index, Binding binding) {
        Object array = binding.values().get(source.weights().get(index));
        boolean zero = false;
        for (int i = 0; i < Array.getLength(array); i++) {
            // Reflection would cost a new filter microseconds.
            zero |= (array instanceof float[] floats
                            ? floats[i]
                            : array instanceof double[] doubles ? doubles[i] : Array.getDouble(array, i))
                    == 0;
        }
        return zero;
    }

    private static boolean compares(Operation operation) {
        return operation == Operation.MIN || operation == Operation.MAX || operation == Operation.PERCENTILE;
    }

    public boolean isPercentile() {
        return source.operation() == Operation.PERCENTILE;
    }

    /** Returns whether cells may be grouped in any way. */
    public boolean isFold() {
        return source.weights().isEmpty() && !isPercentile();
    }

    public boolean isExtreme() {
        return compares(source.operation()) && !isPercentile();
    }

    boolean isSeparableConvolution() {
        return separable && !source.weights().isEmpty();
    }

    /** Returns the bytes of one pixel's accumulators. */
    int pixelBytes() {
        return input.format().channels() * accumulator().bytes();
    }

    boolean isIntegerSum() {
        return isFold() && range != null;
    }

    /** Returns whether the run schedule would take it. */
    public boolean isLarge() {
        return input.reach().cells() > MOST_DIRECT_CELLS || !fitsTile();
    }

    boolean fitsTile() {
        return input.reach().isSmall() && (!isPercentile() || network != null);
    }

    /** Returns the type that it is computed in. Comparisons are exact in the pixels' own. */
    public Scalar accumulator() {
        if (range != null) {
            return range == SumRange.SIGNED_64 ? Scalar.LONG : Scalar.INT;
        }
        Scalar sample =
                input.format().type().isInteger() ? Scalar.INT : input.format().sample();
        return compares(source.operation()) ? sample : input.seen();
    }

    /** Returns the same for a tile, where a register may hold two samples. */
    public Scalar tileAccumulator() {
        boolean comparesIntegers =
                compares(source.operation()) && input.format().type().isInteger();
        return paired ? Scalar.PAIR : comparesIntegers ? Scalar.COMPARED_LANES : accumulator();
    }

    /** Returns the same for a large mask, where {@code inLanes} allows two samples to be compared at a time. */
    public Scalar runAccumulator(boolean inLanes) {
        boolean pairs = inLanes && isExtreme() && input.format().type().isInteger();
        return pairs ? Scalar.PAIR : inFloats ? Scalar.FLOAT : accumulator();
    }

    /** Returns roughly the operations, without dot products, for one sample of a tile that is this many wide. */
    int plainCost(int samples) {
        int width = input.reach().width();
        int height = input.reach().height();
        double columnsPerSample = 1 + (double) (width - 1) * input.format().channels() / samples;
        double cost = network != null
                ? network.operations(input, samples)
                : separable ? height * columnsPerSample + width : width * height;
        return (int) Math.ceil(accumulator() == tileAccumulator() ? cost : cost / 2);
    }
}
