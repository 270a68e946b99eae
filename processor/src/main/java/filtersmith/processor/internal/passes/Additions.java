package filtersmith.processor.internal.passes;

import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Signature;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.NumberKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds what one sample may add to an accumulator, from which back ends choose how to keep it. */
public final class Additions {
    private static final long UNBOUNDED = Integer.MAX_VALUE;

    private final Accumulator accumulator;
    private final Ranges ranges;
    private final Map<Signature, Long> byHelper = new HashMap<>();

    private Additions(KernelProgram program, Accumulator accumulator) {
        this.accumulator = accumulator;
        this.ranges = new Ranges(program, Map.of());
        for (Function helper : program.helpers()) {
            byHelper.put(helper.signature(), mostIn(helper.body()));
        }
    }

    /** Takes, for the pixel type of each variant, those of the inputs. */
    public static AccumulatorDefinition describe(
            KernelProgram program, Accumulator accumulator, Map<PixelType, Map<KernelInput, PixelType>> variants) {
        Type added = program.addedType(accumulator);
        Map<PixelType, AccumulatorDefinition.Range> values = new EnumMap<>(PixelType.class);
        variants.forEach((variant, inputs) -> {
            Range offered = program.addsTo(accumulator)
                    .flatMap(add -> add.value().stream())
                    .map(new Ranges(program, inputs)::of)
                    .reduce(Range::or)
                    .orElse(Range.of(0));
            if (accumulator.takesValue() && (added.isInteger() || !offered.equals(Range.ANY))) {
                values.put(variant, new AccumulatorDefinition.Range(offered.least(), offered.most()));
            }
        });
        return new AccumulatorDefinition(
                accumulator.name(),
                AccumulatorDefinition.Operation.valueOf(accumulator.kind().name()),
                NumberKind.valueOf(added.name()),
                accumulator.bins(),
                program.binsValue(accumulator).map(program.values()::indexOf).orElse(-1),
                (int) new Additions(program, accumulator).mostIn(program.main().body()),
                values);
    }

    private long mostIn(Stmt statement) {
        List<Long> own = new ArrayList<>();
        List<Long> bodies = new ArrayList<>();
        statement.mapParts(
                expr -> {
                    own.add(mostIn(expr));
                    return expr;
                },
                body -> {
                    bodies.add(
                            total(body.statements().stream().map(this::mostIn).toList()));
                    return body;
                });
        boolean takesOne =
                statement instanceof Stmt.If || (statement instanceof Stmt.Switch choice && !choice.fallsThrough());
        long inside = takesOne ? bodies.stream().reduce(0L, Math::max) : total(bodies);
        if (!(statement instanceof Stmt.Loop loop)) {
            return total(List.of(total(own), inside));
        }
        long trips = Math.min(ranges.mostTrips(loop).orElse(UNBOUNDED), UNBOUNDED);
        // The condition is tested once more than the body runs.
        return total(List.of(total(own) * (trips + 1), inside * trips));
    }

    private long mostIn(Expr expr) {
        long own = 0;
        if (expr instanceof Expr.Add add && add.accumulator().equals(accumulator)) {
            own = 1;
        } else if (expr instanceof Expr.Call call) {
            own = Objects.requireNonNull(byHelper.get(call.callee()));
        } else if (expr instanceof Expr.SwitchValue value) {
            own = mostIn(value.body());
        }
        return total(Stream.concat(Stream.of(own), expr.operands().stream().map(this::mostIn))
                .toList());
    }

    private static long total(List<Long> counts) {
        return counts.stream().reduce(0L, (sum, more) -> Math.min(sum + more, UNBOUNDED));
    }
}
