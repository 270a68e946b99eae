package filtersmith.processor.internal.passes;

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
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;

/**
 * Bounds a kernel's int expressions, which proves offsets and indexes valid. NVRTC does that only where it unrolls the loops
 * that they come from.
 */
final class Ranges {
    /** The least and the greatest value. */
    record Range(long least, long most) {
        static final Range ANY = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE);

        /** A result that may overflow may be anything. */
        static Range of(long... values) {
            Range range = new Range(
                    LongStream.of(values).min().orElse(0),
                    LongStream.of(values).max().orElse(0));
            return range.isWithin(ANY.least, ANY.most) ? range : ANY;
        }

        boolean isWithin(long first, long last) {
            return least >= first && most <= last;
        }

        Range or(Range other) {
            return of(least, most, other.least, other.most);
        }

        /** For an operation whose extremes lie at the operands' own. */
        Range combine(Range other, LongBinaryOperator op) {
            return of(
                    op.applyAsLong(least, other.least),
                    op.applyAsLong(least, other.most),
                    op.applyAsLong(most, other.least),
                    op.applyAsLong(most, other.most));
        }

        Range magnitudes() {
            return of(Math.abs(least), Math.abs(most), least <= 0 && most >= 0 ? 0 : Math.abs(least));
        }
    }

    /** A loop's counter, which moves by a constant step from its start to a limit that the body never sees it pass. */
    private record Counter(Expr start, Expr limit, int step, boolean reachesLimit) {}

    private final Set<KernelInput> bytes;
    private final Map<Variable, Counter> counters = new HashMap<>();

    /** All that a variable may hold. Parameters are missing, and so are variables that change step by step. */
    private final Map<Variable, List<Expr>> values = new HashMap<>();

    private final Map<Variable, Range> known = new HashMap<>();

    /** Takes the inputs that are 8u in every variant. */
    Ranges(KernelProgram program, Set<KernelInput> bytes) {
        this.bytes = bytes;
        collect(program.main().body());
        program.helpers().stream().map(Function::body).forEach(this::collect);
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

    private void collect(Stmt.Block body) {
        for (Stmt statement : Walk.statements(body)) {
            if (statement instanceof Stmt.Declare declare) {
                values.computeIfAbsent(declare.variable(), unused -> new ArrayList<>())
                        .add(declare.value());
            } else if (statement instanceof Stmt.Loop loop) {
                collectCounter(loop);
            }
        }
    }

    private void collectCounter(Stmt.Loop loop) {
        if (loop.testsFirst()
                && loop.start().statements().size() == 1
                && loop.start().statements().get(0) instanceof Stmt.Declare start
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

    Range of(Expr expr) {
        if (expr.type() != Type.INT) {
            return Range.ANY;
        } else if (expr instanceof Expr.Literal literal) {
            return Range.of(literal.value().longValue());
        } else if (expr instanceof Expr.Read read) {
            return of(read.variable());
        } else if (expr instanceof Expr.Sample sample && bytes.contains(sample.input())) {
            return Range.of(0, 255);
        } else if (expr instanceof Expr.Unary unary && unary.op() == Op.NEGATE) {
            return Range.of(0).combine(of(unary.operand()), (a, b) -> a - b);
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

    private Range of(Variable variable) {
        Range range = known.get(variable);
        if (range == null) {
            // A value that depends on the variable itself meets this.
            known.put(variable, Range.ANY);
            Counter counter = counters.get(variable);
            range = counter != null
                    ? of(counter)
                    : values.getOrDefault(variable, List.of()).stream()
                            .map(this::of)
                            .reduce(Range::or)
                            .orElse(Range.ANY);
            known.put(variable, range);
        }
        return range;
    }

    private Range of(Counter counter) {
        Range start = of(counter.start);
        Range limit = of(counter.limit);
        int margin = counter.reachesLimit ? 0 : 1;
        long first = counter.step > 0 ? start.least : start.most;
        long last = counter.step > 0 ? limit.most - margin : limit.least + margin;
        return Range.of(last + counter.step).equals(Range.ANY) ? Range.ANY : Range.of(first, last);
    }

    private Range of(Expr.Binary binary) {
        Range left = of(binary.left());
        Range right = of(binary.right());
        return switch (binary.op()) {
            case ADD -> left.combine(right, Long::sum);
            case SUBTRACT -> left.combine(right, (a, b) -> a - b);
            case MULTIPLY ->
                binary.left() instanceof Expr.Read && binary.left().equals(binary.right())
                        ? left.magnitudes().combine(left.magnitudes(), (a, b) -> a * b)
                        : left.combine(right, (a, b) -> a * b);
            case DIVIDE -> right.least > 0 ? left.combine(right, (a, b) -> a / b) : Range.ANY;
            case REMAINDER ->
                right.least > 0 ? Range.of(left.least < 0 ? 1 - right.most : 0, right.most - 1) : Range.ANY;
            case AND -> right.least >= 0 ? Range.of(0, right.most) : Range.ANY;
            case SHIFT_LEFT -> right.isWithin(0, 31) ? left.combine(right, (a, b) -> a << b) : Range.ANY;
            case SHIFT_RIGHT -> right.isWithin(0, 31) ? left.combine(right, (a, b) -> a >> b) : Range.ANY;
            default -> Range.ANY;
        };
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
