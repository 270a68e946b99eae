package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.IntWeights;
import filtersmith.internal.graph.IntWeights.Factors;
import filtersmith.internal.graph.IntWeights.Range;
import filtersmith.spi.Reduction;
import filtersmith.spi.Reduction.Operation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One reduction, with the narrowest arithmetic that is exact for it.
 *
 * @param accumulator the C type that it is computed in
 * @param pairedAccumulator the same for a tile, where a register may hold two samples
 * @param result the C type that the functor receives
 * @param exactInFloats whether it is an integer sum that floats, which multiply twice as fast, would compute exactly
 * @param weights none, those of the whole mask, or those of a row and then of a column
 */
record Reducer(
        Operation operation,
        Task.Input input,
        String accumulator,
        String pairedAccumulator,
        String result,
        boolean exactInFloats,
        List<Weights> weights) {

    static final String PAIR = "fs::Pair";
    private static final int LARGEST_EXACT_FLOAT = 1 << 24;
    private static final int MOST_NETWORK_CELLS = 49;

    static Reducer of(Reduction reduction, Task.Input input, Binding binding) {
        // The functor makes a mean of the sum.
        Operation operation = reduction.operation() == Operation.MEAN ? Operation.SUM : reduction.operation();
        PixelType type = input.format().type();
        List<Weights> weights = reduction.weights().stream()
                .map(index -> Weights.ofValue(binding, index))
                .toList();
        boolean seenAsInt = input.seen().equals("int");
        if (!type.isInteger() || (!seenAsInt && !weights.isEmpty())) {
            // Comparisons are exact in the pixels' own type.
            String accumulator = compares(operation) ? input.format().sample() : input.seen();
            return new Reducer(operation, input, accumulator, accumulator, input.seen(), false, weights);
        }
        if (compares(operation)) {
            return new Reducer(
                    operation, input, "int", "fs::ComparedLanes", seenAsInt ? "jint" : input.seen(), false, weights);
        }
        if (!weights.isEmpty()) {
            return ofIntWeights(input, weights);
        }
        long cells = input.mask().count();
        long largest = Math.max(type.highest(), -type.lowest());
        Range range = operation == Operation.SUM
                ? new Range(cells * type.lowest(), cells * type.highest())
                : new Range(0, cells * largest * largest);
        return ofSum(operation, input, range, operation == Operation.SUM, weights);
    }

    private static boolean compares(Operation operation) {
        return operation == Operation.MIN || operation == Operation.MAX || operation == Operation.MEDIAN;
    }

    private static Reducer ofIntWeights(Task.Input input, List<Weights> weights) {
        Operation operation = weights.size() == 1 ? Operation.CONVOLVE : Operation.CONVOLVE_SEPARABLE;
        PixelType type = input.format().type();
        int[] first = (int[]) weights.get(0).array();
        if (weights.size() == 2) {
            int[] column = (int[]) weights.get(1).array();
            Range range = IntWeights.range(new Factors(first, column), type);
            return ofSum(operation, input, range, Arrays.stream(first).allMatch(weight -> weight >= 0), weights);
        }
        IntWeights whole = IntWeights.of(first, input.mask());
        Optional<Factors> factors = whole.factors();
        if (factors.isPresent()) {
            return ofIntWeights(
                    input,
                    List.of(
                            new Weights(factors.get().row()),
                            new Weights(factors.get().column())));
        }
        return ofSum(operation, input, whole.range(type), true, weights);
    }

    private static Reducer ofSum(
            Operation operation, Task.Input input, Range bounds, boolean linearInLanes, List<Weights> weights) {
        SumRange range = SumRange.of(bounds);
        boolean exactInFloats = Math.max(-bounds.least(), bounds.most()) <= LARGEST_EXACT_FLOAT;
        boolean paired =
                linearInLanes && range == SumRange.UNSIGNED_16 && input.format().type() == PixelType.U8;
        String result = input.seen().equals("int") ? "fs::Total<fs::" + range + ">" : input.seen();
        return new Reducer(
                operation,
                input,
                range.accumulator(),
                paired ? PAIR : range.accumulator(),
                result,
                exactInFloats,
                weights);
    }

    boolean isMedian() {
        return operation == Operation.MEDIAN;
    }

    /** Returns whether cells may be grouped in any way. */
    boolean isFold() {
        return weights.isEmpty() && !isMedian();
    }

    boolean isExtreme() {
        return operation == Operation.MIN || operation == Operation.MAX;
    }

    /** Returns the C type that a large mask is reduced in, one sample at a time. */
    String runAccumulator() {
        return exactInFloats && !weights.isEmpty() ? "float" : accumulator;
    }

    /** Returns the C type for comparing two samples at a time where the pixels allow. */
    String lanesAccumulator() {
        return isExtreme() && input.format().type().isInteger() ? PAIR : runAccumulator();
    }

    boolean isIntegerSum() {
        return isFold() && !compares(operation) && input.format().type().isInteger();
    }

    /** Returns whether it goes down each column and then along the results. */
    boolean isSeparable() {
        Mask mask = input.mask();
        return weights.size() == 2 || (isFold() && input.full() && mask.width() > 1 && mask.height() > 1);
    }

    boolean fitsTile() {
        return !isMedian() || (input.full() && input.cells() <= MOST_NETWORK_CELLS);
    }

    int accumulatorBytes() {
        return accumulator.equals("double") || accumulator.equals("long long") ? 8 : 4;
    }

    /** Returns roughly the operations for one sample of a tile that is this many samples wide. */
    int tileCost(int samples) {
        DotWeights dots = DotWeights.of(this);
        return dots == null ? plainCost(samples) : dots.cost();
    }

    /** Returns the same without dot products. */
    int plainCost(int samples) {
        int width = input.mask().width();
        int height = input.mask().height();
        double columnsPerSample = 1 + (double) (width - 1) * input.format().channels() / samples;
        double cost = isMedian()
                ? height * height * columnsPerSample + width * height * (width + 1)
                : isSeparable() ? height * columnsPerSample + width : width * height;
        return (int) Math.ceil(accumulator.equals(pairedAccumulator) ? cost : cost / 2);
    }

    /** Returns the C++ reducer of the whole mask. */
    String whole(Arguments arguments, boolean inTile) {
        DotWeights dots = inTile ? DotWeights.of(this) : null;
        if (dots != null) {
            return dots.reducer(arguments.struct());
        }
        String type = inTile ? pairedAccumulator : accumulator;
        if (isMedian()) {
            return "fs::Median<" + type + ", " + input.format().sample() + ">()";
        }
        return isSeparable()
                ? "fs::separable(" + down(arguments, type) + ", " + along(arguments, type) + ")"
                : down(arguments, type);
    }

    /** Returns the C++ reducer that takes the source's samples: of a column if separable, or else of the mask. */
    String down(Arguments arguments, String type) {
        return isFold() ? "fs::Fold<" + fold(type) + ">()" : convolution(arguments, type, weights.size() - 1);
    }

    /** Returns the C++ reducer of the columns' results. */
    String along(Arguments arguments, String type) {
        return isFold() ? "fs::Fold<fs::Again<" + fold(type) + ">>()" : convolution(arguments, type, 0);
    }

    private String convolution(Arguments arguments, String type, int index) {
        String array = arguments.weights(weights.get(index));
        boolean skips = weights.size() == 2
                && result.equals(input.seen())
                && weights.get(index).hasZero();
        return (skips ? "fs::SkippingConvolution<" : "fs::Convolution<") + type + ", decltype(" + array + ")>(" + array
                + ")";
    }

    private String fold(String type) {
        if (compares(operation)) {
            return "fs::Extreme<" + type + ", " + input.format().sample() + ", " + (operation == Operation.MAX) + ">";
        }
        return (operation == Operation.SUM ? "fs::Sum<" : "fs::SumOfSquares<") + type + ">";
    }
}
