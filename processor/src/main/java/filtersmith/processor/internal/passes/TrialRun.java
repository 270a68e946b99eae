package filtersmith.processor.internal.passes;

import static filtersmith.processor.internal.passes.Knowledge.Unknown.UNKNOWN;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.spi.LockstepTraits.Amount;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the control flow of one call, taking both ways wherever a condition is not known. */
final class TrialRun {
    private static final int GUESSED_TRIP_COUNT = 8;

    private static final Variable RESULT = Variable.invented("result", Type.VOID);

    private enum Exit {
        RETURN,
        YIELD
    }

    private final TrialFindings findings;
    private final TrialValues values;

    /** The states in which jumps are on their way to a place further on. */
    private final Map<Object, Map<Storage, Knowledge>> arrivals = new HashMap<>();

    /** Null where no path leads. What is missing from the map is unknown. */
    private @Nullable Map<Storage, Knowledge> state;

    TrialRun(TrialFindings findings, Map<Storage, Knowledge> arguments) {
        this.findings = findings;
        this.values = new TrialValues(findings, this);
        this.state = arguments;
    }

    Knowledge function(Function function) {
        run(function.body());
        arrive(Exit.RETURN);
        return get(RESULT);
    }

    Knowledge switchValue(Stmt.Switch body) {
        Map<Storage, Knowledge> outer = arrivals.remove(Exit.YIELD);
        run(body);
        state = null;
        arrive(Exit.YIELD);
        if (outer != null) {
            arrivals.put(Exit.YIELD, outer);
        }
        return get(RESULT);
    }

    Knowledge get(Storage storage) {
        return state == null ? UNKNOWN : state.getOrDefault(storage, UNKNOWN);
    }

    void set(Storage storage, Knowledge value) {
        if (state != null) {
            state.put(storage, value);
        }
    }

    /** Takes one way or both, and returns what is known about the result. */
    Knowledge choose(Knowledge condition, Supplier<Knowledge> ifTrue, Supplier<Knowledge> ifFalse) {
        if (condition instanceof Knowledge.Exact exact) {
            return exact.literal().isZero() ? ifFalse.get() : ifTrue.get();
        }
        Map<Storage, Knowledge> before = copy();
        double atStart = findings.workSoFar();
        Knowledge first = ifTrue.get();
        double ofFirst = findings.workSoFar() - atStart;
        Map<Storage, Knowledge> afterFirst = state;
        state = before;
        Knowledge second = ifFalse.get();
        merge(afterFirst, condition);
        if (condition.varies()) {
            Knowledge chosen = findings.spend(Expr.Conditional.class, List.of(condition, first, second), 1);
            return first.equals(second) ? first : chosen;
        } else if (findings.work != null) {
            // All samples go the same way, so only the longer one counts.
            findings.work.operations -= Math.min(ofFirst, findings.workSoFar() - atStart - ofFirst);
            return first.varies() || second.varies()
                    ? findings.spend(Expr.Conditional.class, List.of(condition, first, second), 0)
                    : either(first, second, condition);
        }
        return either(first, second, condition);
    }

    private Knowledge run(Stmt statement) {
        if (state == null || findings.isStale) {
            return UNKNOWN;
        }
        boolean wasPerChannel = findings.isPerChannel;
        findings.isPerChannel |= findings.perChannel.contains(statement);
        if (statement instanceof Stmt.Block block) {
            block.statements().forEach(this::run);
        } else if (statement instanceof Stmt.Declare declare) {
            set(declare.variable(), values.of(declare.value()));
        } else if (statement instanceof Stmt.DeclareArray declare) {
            set(declare.array(), new Knowledge.Contents(values.of(declare.elements())));
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            values.of(evaluate.expr());
        } else if (statement instanceof Stmt.If choice) {
            choose(values.of(choice.condition()), () -> run(choice.then()), () -> run(choice.otherwise()));
        } else if (statement instanceof Stmt.Loop loop) {
            loop(loop);
        } else if (statement instanceof Stmt.Switch choice) {
            cases(choice);
        } else if (statement instanceof Stmt.Labeled labeled) {
            run(labeled.body());
            arrive(new Stmt.Jump(labeled.target(), false));
        } else if (statement instanceof Stmt.Return exit) {
            Expr value = exit.value();
            set(RESULT, value == null ? UNKNOWN : values.of(value));
            leave(Exit.RETURN);
        } else if (statement instanceof Stmt.Yield result) {
            // The yielded value is not yet converted, so it must not be folded any further.
            set(RESULT, Knowledge.from(List.of(values.of(result.value()))));
            leave(Exit.YIELD);
        } else {
            leave(statement);
        }
        findings.isPerChannel = wasPerChannel;
        return UNKNOWN;
    }

    private void cases(Stmt.Switch choice) {
        Knowledge selector = values.of(choice.selector());
        findings.spend(
                UNKNOWN, List.of(UNKNOWN), selector.varies() ? choice.cases().size() : 0);
        Stmt.Jump end = new Stmt.Jump(choice.target(), false);
        Map<Storage, Knowledge> entry = state;
        state = null;
        Integer known = selector instanceof Knowledge.Exact exact
                ? exact.literal().value().intValue()
                : null;
        boolean matches = known != null
                && choice.cases().stream().anyMatch(each -> each.labels().contains(known));
        for (Stmt.Case each : choice.cases()) {
            if (known == null
                    || (matches ? each.labels().contains(known) : each.labels().isEmpty())) {
                merge(entry, selector);
            }
            run(each.body());
            if (!choice.fallsThrough()) {
                leave(end);
            }
        }
        if (!matches && choice.cases().stream().noneMatch(each -> each.labels().isEmpty())) {
            merge(entry, selector);
        }
        arrive(end);
    }

    private void loop(Stmt.Loop loop) {
        run(loop.start());
        Unrolling unrolling = findings.loops.computeIfAbsent(loop.target(), target -> Unrolling.ALWAYS);
        int readsBefore = findings.reads;
        switch (unrolling) {
            case ALWAYS -> unrolled(loop);
            case WHERE_SIZES_ARE_KNOWN -> overMask(loop);
            case UNKNOWN_TRIP_COUNT, TOO_LARGE -> rolled(loop, unrolling == Unrolling.TOO_LARGE);
        }
        findings.readsInLoop |= unrolling != Unrolling.ALWAYS && findings.reads != readsBefore;
        arrive(new Stmt.Jump(loop.target(), false));
    }

    private void unrolled(Stmt.Loop loop) {
        long start = findings.totalCost();
        long tripsBefore = findings.trips;
        if (!loop.testsFirst()) {
            iteration(loop);
        }
        while (state != null && !findings.isStale) {
            Knowledge condition = values.of(loop.condition());
            if (!(condition instanceof Knowledge.Exact exact)) {
                findings.demote(loop.target(), Unrolling.WHERE_SIZES_ARE_KNOWN);
            } else if (exact.literal().isZero()) {
                return;
            } else if (loop.condition() instanceof Expr.Literal) {
                findings.demote(loop.target(), Unrolling.UNKNOWN_TRIP_COUNT);
            } else {
                iteration(loop);
                if (Math.max(++findings.trips - tripsBefore, findings.totalCost() - start) > findings.mostUnrolled) {
                    findings.demote(loop.target(), Unrolling.TOO_LARGE);
                }
            }
        }
    }

    /** Runs one typical iteration, again and again until it is settled which variables stay fixed. */
    private void overMask(Stmt.Loop loop) {
        Set<Storage> written = Walk.written(loop);
        long costBefore = findings.costPerCell;
        Amount codeBefore = findings.code;
        findings.maskLoopDepth++;
        Map<Storage, Knowledge> atTest;
        List<Storage> fixed;
        do {
            findings.costPerCell = costBefore;
            findings.code = codeBefore;
            written.forEach(each -> set(each, each instanceof Variable ? Knowledge.from(List.of(get(each))) : UNKNOWN));
            fixed = written.stream().filter(each -> !get(each).equals(UNKNOWN)).toList();
            if (values.of(loop.condition()).equals(UNKNOWN)) {
                findings.demote(loop.target(), Unrolling.UNKNOWN_TRIP_COUNT);
            }
            atTest = copy();
            iteration(loop);
            merge(atTest, new Knowledge.Fixed());
        } while (!findings.isStale && fixed.stream().anyMatch(each -> get(each).equals(UNKNOWN)));
        findings.maskLoopDepth--;
    }

    private void rolled(Stmt.Loop loop, boolean isLarge) {
        Set<Storage> written = Walk.written(loop);
        written.forEach(each -> set(each, UNKNOWN));
        long start = findings.totalCost();
        values.of(loop.condition());
        Map<Storage, Knowledge> atTest = copy();
        iteration(loop);
        merge(atTest, UNKNOWN);
        arrive(new Stmt.Jump(loop.target(), false));
        written.forEach(each -> set(each, UNKNOWN));
        long once = findings.totalCost() - start;
        findings.repeat(Math.max(once * (GUESSED_TRIP_COUNT - 1), isLarge ? findings.mostUnrolled : 0));
    }

    private void iteration(Stmt.Loop loop) {
        run(loop.body());
        arrive(new Stmt.Jump(loop.target(), true));
        run(loop.updates());
    }

    private void leave(Object destination) {
        if (state != null) {
            arrive(destination);
            arrivals.put(destination, state);
            state = null;
        }
    }

    private void arrive(Object place) {
        merge(arrivals.remove(place), UNKNOWN);
    }

    private @Nullable Map<Storage, Knowledge> copy() {
        return state == null ? null : new HashMap<>(state);
    }

    /** Joins another path, where a condition decides which of the two is taken. */
    private void merge(@Nullable Map<Storage, Knowledge> other, Knowledge condition) {
        if (other == null) {
            return;
        }
        if (state == null) {
            state = new HashMap<>(other);
        } else {
            state.replaceAll((storage, own) -> either(own, other.getOrDefault(storage, UNKNOWN), condition));
        }
    }

    private static Knowledge either(Knowledge first, Knowledge second, Knowledge condition) {
        return first.equals(second) ? first : Knowledge.from(List.of(first, second, condition));
    }
}
