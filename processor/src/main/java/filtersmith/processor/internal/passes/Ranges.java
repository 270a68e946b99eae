package filtersmith.processor.internal.passes;

import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Bounds a kernel's whole numbers, which proves offsets, indexes and bins valid. NVRTC does that only where it unrolls
 * the loops that they come from.
 */
final class Ranges {
    /** A loop's counter, which moves by a constant step from its start to a limit that the body never sees it pass. */
    private record Counter(Expr start, Expr limit, int step, boolean reachesLimit) {}

    private static final int EXACT_IN_FLOAT = 1 << 24;

    private final Map<KernelInput, PixelType> pixels;
    private final Map<Variable, Counter> counters = new HashMap<>();

    /**
     * All that a variable may hold, or a helper's signature return. The kernel's own parameters are missing, and so are
     * variables that change step by step.
     */
    private final Map<Object, List<Expr>> values = new HashMap<>();

    private final Map<Object, Range> known = new HashMap<>();

    /** Takes the inputs' pixel types, as far as they are known. */
    Ranges(KernelProgram program, Map<KernelInput, PixelType> pixels) {
        this.pixels = pixels;
        collect(program.main());
        program.helpers().forEach(this::collect);
        program.all(Expr.Call.class).forEach(call -> {
            for (int i = 0; i < call.operands().size(); i++) {
                note(call.callee().parameters().get(i), call.operands().get(i));
            }
        });
        program.all(Expr.Write.class).forEach(write -> {
            if (write.target() instanceof Expr.Read read && values.containsKey(read.variable())) {
                if (write instanceof Expr.Assign assign) {
                    values.get(read.variable()).add(assign.value());
                } else {
                    values.remove(read.variable());
                }
            }
        });
    }

    private void note(Object holder, Expr value) {
        values.computeIfAbsent(holder, unused -> new ArrayList<>()).add(value);
    }

    private void collect(Function function) {
        for (Stmt statement : Walk.statements(function.body())) {
            if (statement instanceof Stmt.Declare declare) {
                note(declare.variable(), declare.value());
            } else if (statement instanceof Stmt.Return exit && exit.value() != null) {
                note(function.signature(), exit.value());
            } else if (statement instanceof Stmt.Loop loop) {
                collectCounter(loop);
            }
        }
    }

    private void collectCounter(Stmt.Loop loop) {
        if (loop.testsFirst()
                && loop.start().statements().size() == 1
                && loop.start().statements().get(0) instanceof Stmt.Declare start
                && start.variable().type() == Type.INT
                && loop.updates().statements().size() == 1
                && ((Stmt.Evaluate) loop.updates().statements().get(0)).expr() instanceof Expr.Write update
                && update.target().equals(new Expr.Read(start.variable()))
                && loop.condition() instanceof Expr.Binary test
                && test.left().equals(update.target())
                && !Walk.expressions(test.right()).contains(test.left())
                && !Walk.written(loop.body()).contains(start.variable())) {
            int step = stepOf(update);
            Op strict = step > 0 ? Op.LESS : Op.GREATER;
            Op loose = step > 0 ? Op.LESS_OR_EQUAL : Op.GREATER_OR_EQUAL;
            if (step != 0 && (test.op() == strict || test.op() == loose)) {
                counters.put(start.variable(), new Counter(start.value(), test.right(), step, test.op() == loose));
            }
        }
    }

    /** Returns 0 unless it adds or subtracts a constant. */
    private static int stepOf(Expr.Write update) {
        if (update instanceof Expr.Increment increment) {
            return increment.op() == Op.ADD ? 1 : -1;
        } else if (update instanceof Expr.Compound compound && compound.value() instanceof Expr.Literal amount) {
            return (compound.op() == Op.ADD ? 1 : compound.op() == Op.SUBTRACT ? -1 : 0)
                    * amount.value().intValue();
        }
        return 0;
    }

    /** Returns how often a loop's body may run, or nothing if that is not bounded. */
    OptionalLong mostTrips(Stmt.Loop loop) {
        return loop.start().statements().stream()
                .flatMap(start -> Walk.declared(start).stream())
                .flatMap(variable -> Stream.ofNullable(counters.get(variable)))
                .filter(counter -> !of(counter).equals(Range.of(Type.INT)))
                .mapToLong(counter -> (of(counter).most() - of(counter).least()) / Math.abs((long) counter.step) + 1)
                .findFirst();
    }

    /** Gives a floating expression a range only if it always is a small whole number, and never -0. */
    Range of(Expr expr) {
        if (expr.type().isInteger()) {
            return unwrapped(expr).storedAs(expr.type());
        }
        Range range = keepsWhole(expr) ? unwrapped(expr) : Range.ANY;
        return range.isWithin(-EXACT_IN_FLOAT, EXACT_IN_FLOAT) ? range : Range.ANY;
    }

    private static boolean keepsWhole(Expr expr) {
        if (expr.type() != Type.FLOAT && expr.type() != Type.DOUBLE) {
            return false;
        } else if (expr instanceof Expr.Literal literal) {
            return Double.compare(literal.value().doubleValue(), literal.value().intValue()) == 0;
        } else if (expr instanceof Expr.Binary binary) {
            return binary.op() == Op.ADD || binary.op() == Op.SUBTRACT;
        } else if (expr instanceof Expr.Reduce reduction) {
            return reduction.operation().picksSample();
        }
        return !(expr instanceof Expr.Unary || expr instanceof Expr.Element);
    }

    private Range unwrapped(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return Range.of(literal.value().longValue());
        } else if (expr instanceof Expr.Read read) {
            return heldBy(read.variable());
        } else if (expr instanceof Expr.Call call) {
            return heldBy(call.callee());
        } else if (expr instanceof Expr.Sample sample) {
            return samplesOf(sample.input());
        } else if (expr instanceof Expr.Reduce reduction) {
            return of(reduction);
        } else if (expr instanceof Expr.Convert || expr instanceof Expr.Comma) {
            return of(expr.operands().get(expr.operands().size() - 1));
        } else if (expr instanceof Expr.Unary unary && unary.op() == Op.NEGATE) {
            return Range.of(0).combine(of(unary.operand()), Math::subtractExact);
        } else if (expr instanceof Expr.Binary binary) {
            return of(binary);
        } else if (expr instanceof Expr.Conditional choice) {
            return of(choice.ifTrue()).or(of(choice.ifFalse()));
        } else if (expr instanceof Expr.Library call) {
            return of(call);
        } else if (expr instanceof Expr.Length length
                && !length.array().lengths().isEmpty()) {
            return Range.of(length.array().lengths().get(length.operands().size()));
        } else if (expr instanceof Expr.Element element && element.array() instanceof Array.Table table) {
            return Range.of(table.elements().stream()
                    .mapToLong(each -> each.value().longValue())
                    .toArray());
        }
        return expr instanceof Expr.Shape && Folding.of(expr) instanceof Expr.Literal literal ? of(literal) : Range.ANY;
    }

    private Range heldBy(Object holder) {
        Range range = known.get(holder);
        if (range == null) {
            // A value that depends on the variable itself meets this.
            known.put(holder, Range.ANY);
            Counter counter = counters.get(holder);
            range = counter != null
                    ? of(counter)
                    : values.getOrDefault(holder, List.of()).stream()
                            .map(this::of)
                            .reduce(Range::or)
                            .orElse(Range.ANY);
            known.put(holder, range);
        }
        return range;
    }

    private Range of(Counter counter) {
        Range start = of(counter.start);
        Range limit = of(counter.limit);
        int margin = counter.reachesLimit ? 0 : 1;
        long first = counter.step > 0 ? start.least() : start.most();
        long last = counter.step > 0 ? limit.most() - margin : limit.least() + margin;
        long beyond = last + counter.step;
        return beyond == (int) beyond ? Range.of(first, last).storedAs(Type.INT) : Range.of(Type.INT);
    }

    private Range samplesOf(KernelInput input) {
        PixelType type = pixels.get(input);
        return type == null ? Range.ANY : Range.of(type);
    }

    private Range of(Expr.Reduce reduction) {
        Range sample = samplesOf(reduction.input());
        Range cells = of(new Expr.Shape(reduction.input(), "count", List.of()));
        return switch (reduction.operation()) {
            case MIN, MAX, PERCENTILE -> sample;
            case SUM -> sample.times(cells);
            case SUM_OF_SQUARES -> sample.squares().times(cells);
            // A mask may leave any weight out.
            case CONVOLVE ->
                reduction.weights().get(0) instanceof Array.Table table
                        ? table.elements().stream()
                                .map(weight -> sample.times(of(weight)).or(Range.of(0)))
                                .reduce(Range.of(0), (sum, term) -> sum.combine(term, Math::addExact))
                        : Range.ANY;
            default -> Range.ANY;
        };
    }

    private Range of(Expr.Binary binary) {
        Range left = of(binary.left());
        Range right = of(binary.right());
        boolean isPositive = right.least() > 0;
        boolean isUnmasked = right.isWithin(0, Integer.SIZE - 1);
        return switch (binary.op()) {
            case ADD -> left.combine(right, Math::addExact);
            case SUBTRACT -> left.combine(right, Math::subtractExact);
            case MULTIPLY -> isSquare(binary) ? left.squares() : left.times(right);
            case DIVIDE -> isPositive ? left.combine(right, (a, b) -> a / b) : Range.ANY;
            case REMAINDER ->
                isPositive ? Range.of(left.least() < 0 ? 1 - right.most() : 0, right.most() - 1) : Range.ANY;
            case AND -> right.least() >= 0 ? Range.of(0, right.most()) : Range.ANY;
            case SHIFT_LEFT -> isUnmasked ? left.combine(right, (a, b) -> Math.multiplyExact(a, 1L << b)) : Range.ANY;
            case SHIFT_RIGHT -> isUnmasked ? left.combine(right, (a, b) -> a >> b) : Range.ANY;
            default -> Range.ANY;
        };
    }

    private static boolean isSquare(Expr.Binary product) {
        return product.left().equals(product.right()) && !Walk.hasEffects(product);
    }

    private Range of(Expr.Library call) {
        Range first = of(call.operands().get(0));
        return switch (call.method()) {
            case "abs" -> first.magnitudes();
            case "min" -> first.combine(of(call.operands().get(1)), Math::min);
            case "max" -> first.combine(of(call.operands().get(1)), Math::max);
            default -> Range.ANY;
        };
    }
}
