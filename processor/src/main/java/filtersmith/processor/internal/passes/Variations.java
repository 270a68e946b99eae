package filtersmith.processor.internal.passes;

import static filtersmith.processor.internal.passes.Variation.BY_CHANNEL;
import static filtersmith.processor.internal.passes.Variation.BY_PIXEL;
import static filtersmith.processor.internal.passes.Variation.BY_SAMPLE;
import static filtersmith.processor.internal.passes.Variation.NONE;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds what neighbouring samples share. A statement runs once for all samples among which nothing in it varies. If its
 * condition varies, or that of a jump out of it, it runs for each of them in turn.
 */
public final class Variations {
    /** A longer local array is likely to lie in memory, so samples take turns with one. */
    private static final int LONGEST_REPEATED_ARRAY = 64;

    /** Of variables, local arrays, the targets of jumps, and helpers. */
    private final Map<Object, Variation> known;

    private boolean changed;
    private boolean divergesByPixel;

    /** Takes a kernel whose main function has only breaks for jumps, and the variation of its parameters. */
    Variations(KernelProgram program, Map<Variable, Variation> parameters) {
        known = new HashMap<>(parameters);
        for (Function helper : program.helpers()) {
            known.put(helper.signature(), of(Walk.expressions(helper.body())));
        }
        do {
            changed = false;
            visit(program.main().body(), NONE);
        } while (changed);
    }

    static boolean isLong(Array.Local array) {
        return array.length() > LONGEST_REPEATED_ARRAY;
    }

    public Variation of(Storage storage) {
        return find(storage);
    }

    /** Returns among which samples a statement takes turns. The statements inside it may vary further. */
    public Variation of(Stmt statement) {
        Variation own = of(ownExpressions(statement));
        for (Storage storage : declared(statement)) {
            own = own.or(find(storage));
        }
        Target target = targetOf(statement);
        return target == null ? own : own.or(find(target));
    }

    /** Returns whether pixels take turns in some loop, or have arrays of their own. */
    boolean divergesByPixel() {
        return divergesByPixel;
    }

    private Stmt visit(Stmt statement, Variation around) {
        if (statement instanceof Stmt.Jump jump) {
            widen(jump.target(), around);
            return statement;
        }
        if (statement instanceof Stmt.Labeled labeled
                && !labeled.body().statements().isEmpty()
                && labeled.body().statements().get(0) instanceof Stmt.DeclareArray first
                && isLong(first.array())) {
            widen(labeled.target(), find(first.array()));
        }
        Variation inside = around.or(of(statement));
        declared(statement).forEach(storage -> widen(storage, inside));
        for (Expr expr : ownExpressions(statement)) {
            if (expr instanceof Expr.Write || expr instanceof Expr.ArrayArgument) {
                Walk.written(expr).forEach(storage -> widen(storage, inside));
            }
        }
        divergesByPixel |= inside.byPixel()
                && (statement instanceof Stmt.DeclareArray
                        || (statement instanceof Stmt.Loop && of(statement).byPixel()));
        statement.mapParts(expr -> expr, body -> body.map(expr -> expr, inner -> visit(inner, inside)));
        return statement;
    }

    /** Returns all expressions that are not in a statement's bodies. */
    private static List<Expr> ownExpressions(Stmt statement) {
        List<Expr> found = new ArrayList<>();
        statement.mapParts(
                expr -> {
                    found.addAll(Walk.expressions(expr));
                    return expr;
                },
                body -> body);
        return found;
    }

    private static List<Storage> declared(Stmt statement) {
        return (statement instanceof Stmt.Loop loop ? loop.start().statements() : List.of(statement))
                .stream().flatMap(each -> Walk.declared(each).stream()).toList();
    }

    private static @Nullable Target targetOf(Stmt statement) {
        if (statement instanceof Stmt.Loop loop) {
            return loop.target();
        } else if (statement instanceof Stmt.Switch choice) {
            return choice.target();
        }
        return statement instanceof Stmt.Labeled labeled ? labeled.target() : null;
    }

    private Variation of(List<Expr> expressions) {
        return expressions.stream().map(this::ofItself).reduce(NONE, Variation::or);
    }

    private Variation ofItself(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return find(read.variable());
        } else if (expr instanceof Expr.Element element) {
            return find(element.array());
        } else if (expr instanceof Expr.ArrayArgument argument) {
            return find(argument.array());
        } else if (expr instanceof Expr.Call call) {
            return find(call.callee());
        } else if (expr instanceof Expr.Sample sample) {
            return (sample.input().isSampler() ? NONE : BY_PIXEL)
                    .or(sample.operands().size() == 2 ? BY_CHANNEL : NONE);
        }
        // Each sample adds for itself, even what all have in common.
        return expr instanceof Expr.Reduce || expr instanceof Expr.Add ? BY_SAMPLE : NONE;
    }

    private Variation find(Object key) {
        return known.getOrDefault(key, NONE);
    }

    private void widen(Object key, Variation more) {
        Variation wider = find(key).or(more);
        changed |= !wider.equals(find(key));
        known.put(key, wider);
    }
}
