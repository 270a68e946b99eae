package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.Mask;
import filtersmith.internal.cuda.schedule.DotProducts;
import filtersmith.internal.cuda.schedule.Network;
import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.ReductionKind;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.cuda.schedule.ValueKind;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.IntWeights.Factors;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Reduction.Operation;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One reduction of one stage in C++; see reducers.cuh. */
final class ReducerText {
    final ReductionKind kind;
    private final int stage;
    private final KernelArguments arguments;
    /** By whether it is the column's: the factors that are among the arguments so far. */
    private final Map<Boolean, String> factors = new HashMap<>();

    private @Nullable String rank;

    ReducerText(ReductionKind kind, int stage, KernelArguments arguments) {
        this.kind = kind;
        this.stage = stage;
        this.arguments = arguments;
    }

    /** Returns the type that the functor receives. */
    String result() {
        Scalar seen = kind.input().seen();
        return kind.source().result() == NumberKind.LONG
                ? template("Total", Objects.requireNonNull(kind.range()))
                : CTypes.javaName(seen);
    }

    /** Returns the reducer of the whole mask in a tile. */
    String inTile() {
        DotProducts dots = DotProducts.of(kind);
        if (dots == null) {
            return whole(kind.tileAccumulator());
        }
        String type = template("InlineArray", Scalar.INT, dots.words());
        String name = "dots" + arguments.layout.size();
        String weights = arguments.layout.bind(
                stage,
                type,
                name,
                dots.words() * Integer.BYTES,
                to -> dots.put(to.field(), kind.source(), to.binding()));
        return template("Dots", dots.down(), kind.byteWeights() == Scalar.S8) + "{" + weights + ".elements}";
    }

    String whole(Scalar type) {
        if (kind.isPercentile()) {
            Scalar sample = kind.input().format().sample();
            return kind.network() == Network.MEDIAN
                    ? template("Median", type, sample) + "()"
                    : template("Percentile", type, sample, kind.network() == Network.SORT) + "{" + rank() + "}";
        }
        return kind.separable() ? "fs::separable(" + down(type) + ", " + along(type) + ")" : down(type);
    }

    /** Returns the index among the sorted cells that a percentile picks. */
    String rank() {
        if (rank == null) {
            rank = arguments.layout.bind(
                    stage,
                    "int",
                    "rank" + arguments.layout.size(),
                    Integer.BYTES,
                    to -> to.field().putInt(to.binding().rank(kind.source())));
        }
        return rank;
    }

    /** Adds the weights of a band's columns or rows. */
    BandWeights bandWeights(Scalar type, int most, boolean column) {
        return BandWeights.add(arguments.layout, stage, type, most, column, binding -> weights(binding, column));
    }

    /** Returns the reducer of a column or a row for lines.cuh, whose weights lie as the longest line of their class has them. */
    String ofLine(Scalar type, boolean column) {
        if (kind.isFold()) {
            return column ? down(type) : along(type);
        }
        Reach bound = kind.input().bound();
        int longest = column ? bound.height() : bound.width();
        Scalar weight = type == Scalar.LONG ? Scalar.INT : type;
        String array = arguments.layout.bind(
                stage,
                template("InlineArray", weight, longest),
                "weights" + arguments.layout.size(),
                longest * weight.bytes(),
                to -> {
                    Mask mask = to.binding().masks().get(kind.source().input());
                    // A convolution's weights are flipped, so the cells that are missing after the pixel come first.
                    int missing = column
                            ? bound.down() - (mask.height() - 1 - mask.anchorY())
                            : bound.right() - (mask.width() - 1 - mask.anchorX());
                    Object given = weights(to.binding(), column);
                    for (int i = 0; i < Array.getLength(given); i++) {
                        BandWeights.put(to.field(), missing + i, given, i, weight);
                    }
                });
        return convolution(type, column, array);
    }

    private Object weights(Binding binding, boolean column) {
        if (!kind.factored()) {
            return binding.values().get(kind.source().weights().get(column ? 1 : 0));
        }
        Factors found = Objects.requireNonNull(ReductionKind.factorsOf(kind.source(), binding));
        return column ? found.column() : found.row();
    }

    /** Returns the reducer that takes the source's samples: of a column if it is separable, or else of the mask. */
    String down(Scalar type) {
        return kind.isFold() ? template("Fold", fold(type)) + "()" : convolution(type, kind.separable());
    }

    /** Returns the reducer of the columns' results. */
    String along(Scalar type) {
        return kind.isFold() ? template("Fold", template("Again", fold(type))) + "()" : convolution(type, false);
    }

    private String convolution(Scalar type, boolean column) {
        String array = kind.factored()
                ? factors.computeIfAbsent(column, this::addFactor)
                : arguments.values.get(stage).get(kind.source().weights().get(column ? 1 : 0));
        return convolution(type, column, array);
    }

    private String convolution(Scalar type, boolean column, String array) {
        boolean skips = !kind.skipsZeros().isEmpty() && kind.skipsZeros().get(column ? 1 : 0);
        return template(skips ? "SkippingConvolution" : "Convolution", type, "decltype(" + array + ")") + "(" + array
                + ")";
    }

    private String addFactor(boolean column) {
        Reach reach = kind.input().reach();
        return arguments.value(
                stage,
                ValueKind.Elements.of(Scalar.INT, column ? reach.height() : reach.width(), false),
                binding -> weights(binding, column));
    }

    private String fold(Scalar type) {
        Operation operation = kind.source().operation();
        return kind.isExtreme()
                ? template("Extreme", type, kind.input().format().sample(), operation == Operation.MAX)
                : template(operation == Operation.SUM_OF_SQUARES ? "SumOfSquares" : "Sum", type);
    }
}
