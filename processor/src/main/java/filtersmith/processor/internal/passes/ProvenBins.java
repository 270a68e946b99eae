package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the adds to one accumulator whose bins exist, because the kernel has tested or clamped them. NVRTC cannot see that
 * where a value gives the bins, and waiting for a kernel that may fault takes as long as a whole histogram.
 */
final class ProvenBins {
    /** Keeps the analysis quick where helpers call one another a huge number of times. */
    private static final int MOST_CALLS = 1000;

    private final KernelProgram program;
    private final Accumulator accumulator;
    private final Ranges ranges;
    private final IdentityHashMap<Expr.Add, Boolean> verdicts = new IdentityHashMap<>();

    /** What holds on the jumps that are on their way to the end of a labelled block. */
    private final Map<Target, BinFacts> arrivals = new HashMap<>();

    private final Deque<List<BinBound>> returned = new ArrayDeque<>();
    private int calls;

    ProvenBins(KernelProgram program, Accumulator accumulator, Ranges ranges) {
        this.program = program;
        this.accumulator = accumulator;
        this.ranges = ranges;
        function(
                program.main(),
                program.binsValue(accumulator)
                        .map(bins -> BinFacts.NONE.with(new Expr.Read(bins), BinBound.BINS))
                        .orElse(BinFacts.NONE));
    }

    /** Takes one of the program's own expressions, and not an equal one from another place. */
    boolean contains(Expr.Add add) {
        return calls <= MOST_CALLS && verdicts.getOrDefault(add, false);
    }

    private BinBound function(Function function, BinFacts parameters) {
        returned.push(new ArrayList<>());
        run(function.body(), parameters);
        return returned.pop().stream().reduce(BinBound::or).orElse(BinBound.ANY);
    }

    /** Returns what holds after a statement, or nothing if it always leaves. */
    private Optional<BinFacts> run(Stmt statement, BinFacts before) {
        if (statement instanceof Stmt.Block block) {
            Optional<BinFacts> facts = Optional.of(before);
            for (Stmt inner : block.statements()) {
                facts = facts.flatMap(known -> run(inner, known));
            }
            return facts;
        } else if (statement instanceof Stmt.Declare declare) {
            return Optional.of(assigned(declare.variable(), declare.value(), before));
        } else if (statement instanceof Stmt.Evaluate evaluate
                && evaluate.expr() instanceof Expr.Assign assign
                && assign.target() instanceof Expr.Read target) {
            return Optional.of(assigned(target.variable(), assign.value(), before));
        } else if (statement instanceof Stmt.If choice) {
            BinFacts facts = before.without(Walk.written(choice.condition()));
            bound(choice.condition(), facts);
            return either(
                    run(choice.then(), given(choice.condition(), true, facts)),
                    run(choice.otherwise(), given(choice.condition(), false, facts)));
        } else if (statement instanceof Stmt.Labeled labeled) {
            Optional<BinFacts> atEnd = run(labeled.body(), before);
            return either(atEnd, Optional.ofNullable(arrivals.remove(labeled.target())));
        }
        // What is left holds throughout the statement, however its parts follow each other.
        BinFacts facts = before.without(Walk.written(statement));
        if (statement instanceof Stmt.Jump jump) {
            arrivals.merge(jump.target(), facts, BinFacts::or);
        } else if (statement instanceof Stmt.Return exit && exit.value() != null) {
            returned.element().add(bound(exit.value(), facts));
        } else {
            runParts(statement, facts);
        }
        return statement.leaves() ? Optional.empty() : Optional.of(facts);
    }

    private void runParts(Stmt statement, BinFacts facts) {
        BinFacts inside =
                statement instanceof Stmt.Loop loop && loop.testsFirst() ? given(loop.condition(), true, facts) : facts;
        statement.mapParts(
                expr -> {
                    bound(expr, facts);
                    return expr;
                },
                body -> {
                    run(body, inside);
                    return body;
                });
    }

    private static Optional<BinFacts> either(Optional<BinFacts> first, Optional<BinFacts> second) {
        return Stream.concat(first.stream(), second.stream()).reduce(BinFacts::or);
    }

    private BinFacts assigned(Variable variable, Expr value, BinFacts before) {
        BinFacts facts = before.without(Walk.written(value));
        BinBound bound = bound(value, facts);
        return facts.without(Set.of(variable)).with(new Expr.Read(variable), bound);
    }

    /** Returns what holds once a condition has had this outcome. */
    private BinFacts given(Expr condition, boolean isTrue, BinFacts facts) {
        if (Walk.hasEffects(condition)) {
            return facts;
        } else if (condition instanceof Expr.Unary not) {
            return given(not.operand(), !isTrue, facts);
        }
        if (!(condition instanceof Expr.Binary test)) {
            return facts;
        }
        Expr left = test.left();
        Expr right = test.right();
        return switch (test.op()) {
            case AND, AND_THEN -> isTrue ? given(right, true, given(left, true, facts)) : facts;
            case OR, OR_ELSE -> isTrue ? facts : given(right, false, given(left, false, facts));
            case LESS -> isTrue ? ordered(left, 1, right, facts) : ordered(right, 0, left, facts);
            case LESS_OR_EQUAL -> isTrue ? ordered(left, 0, right, facts) : ordered(right, 1, left, facts);
            case GREATER -> isTrue ? ordered(right, 1, left, facts) : ordered(left, 0, right, facts);
            case GREATER_OR_EQUAL -> isTrue ? ordered(right, 0, left, facts) : ordered(left, 1, right, facts);
            default -> facts;
        };
    }

    private BinFacts ordered(Expr smaller, int gap, Expr larger, BinFacts facts) {
        return smaller.type() == Type.INT
                ? facts.with(smaller, bound(larger, facts).below(gap))
                        .with(larger, bound(smaller, facts).above(gap))
                : facts;
    }

    /** Also judges the adds within. The facts say nothing of what the expression changes. */
    private BinBound bound(Expr expr, BinFacts facts) {
        BinBound own = computed(expr, facts);
        return expr.type() == Type.INT ? own.and(facts.of(expr)).and(BinBound.of(ranges.of(expr))) : BinBound.ANY;
    }

    private BinBound computed(Expr expr, BinFacts facts) {
        if (expr instanceof Expr.SwitchValue value) {
            run(value.body(), facts);
            return BinBound.ANY;
        } else if (expr instanceof Expr.Conditional choice
                && Walk.written(choice).isEmpty()) {
            bound(choice.condition(), facts);
            return bound(choice.ifTrue(), given(choice.condition(), true, facts))
                    .or(bound(choice.ifFalse(), given(choice.condition(), false, facts)));
        }
        List<BinBound> operands =
                expr.operands().stream().map(each -> bound(each, facts)).toList();
        if (expr instanceof Expr.Add add && add.accumulator().equals(accumulator)) {
            verdicts.merge(add, isBin(operands.get(0)), Boolean::logicalAnd);
        } else if (expr instanceof Expr.Call call && ++calls <= MOST_CALLS) {
            return call(call, operands);
        } else if (expr instanceof Expr.Binary binary) {
            return BinBound.of(binary.op().symbol(), operands.get(0), operands.get(1));
        } else if (expr instanceof Expr.Library call && operands.size() == 2) {
            return BinBound.of(call.method(), operands.get(0), operands.get(1));
        }
        return BinBound.ANY;
    }

    private BinBound call(Expr.Call call, List<BinBound> arguments) {
        BinFacts parameters = BinFacts.NONE;
        for (int i = 0; i < arguments.size(); i++) {
            if (call.callee().parameters().get(i) instanceof Variable parameter) {
                parameters = parameters.with(new Expr.Read(parameter), arguments.get(i));
            }
        }
        return function(program.helper(call.callee()), parameters);
    }

    private boolean isBin(BinBound bin) {
        return bin.least() >= 0 && (bin.excess() < 0 || bin.most() < accumulator.bins());
    }
}
