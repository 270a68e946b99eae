package filtersmith.processor.internal.ir;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Searches through one function's trees. Calls are not followed. */
public final class Walk {
    private Walk() {}

    /** Returns every expression in a statement, outer ones first. */
    public static List<Expr> expressions(Stmt statement) {
        List<Expr> found = new ArrayList<>();
        collect(statement, found);
        return found;
    }

    /** Returns an expression and every one inside it. */
    public static List<Expr> expressions(Expr expr) {
        List<Expr> found = new ArrayList<>();
        collect(expr, found);
        return found;
    }

    private static Stmt collect(Stmt statement, List<Expr> found) {
        return statement.map(expr -> collect(expr, found), inner -> collect(inner, found));
    }

    private static Expr collect(Expr expr, List<Expr> found) {
        found.add(expr);
        if (expr instanceof Expr.SwitchValue value) {
            collect(value.body(), found);
        }
        for (Expr operand : expr.operands()) {
            collect(operand, found);
        }
        return expr;
    }

    /** Rewrites every expression in a block, inner ones first. */
    public static Stmt.Block replace(Stmt.Block block, UnaryOperator<Expr> rewrite) {
        return (Stmt.Block) replaceIn(block, rewrite);
    }

    private static Stmt replaceIn(Stmt statement, UnaryOperator<Expr> rewrite) {
        return statement.map(expr -> replaceIn(expr, rewrite), inner -> replaceIn(inner, rewrite));
    }

    private static Expr replaceIn(Expr expr, UnaryOperator<Expr> rewrite) {
        return rewrite.apply(
                expr instanceof Expr.SwitchValue value
                        ? new Expr.SwitchValue(value.type(), (Stmt.Switch) replaceIn(value.body(), rewrite))
                        : expr.with(expr.operands().stream()
                                .map(operand -> replaceIn(operand, rewrite))
                                .toList()));
    }

    /** Returns a statement and every one inside it, apart from those of loops' headers and switch expressions. */
    public static List<Stmt> statements(Stmt statement) {
        List<Stmt> found = new ArrayList<>(List.of(statement));
        statement.mapParts(expr -> expr, body -> {
            body.statements().forEach(inner -> found.addAll(statements(inner)));
            return body;
        });
        return found;
    }

    public static boolean hasLoop(Stmt statement) {
        return statements(statement).stream().anyMatch(Stmt.Loop.class::isInstance);
    }

    /** Returns the variables and arrays that an expression may change. */
    public static Set<Storage> written(Expr expr) {
        return written(new Stmt.Evaluate(0, expr));
    }

    /** Returns the variables and arrays that a statement may change after their declaration. */
    public static Set<Storage> written(Stmt statement) {
        Set<Storage> written = new LinkedHashSet<>();
        for (Expr expr : expressions(statement)) {
            if (expr instanceof Expr.Write write) {
                written.add(
                        write.target() instanceof Expr.Read read
                                ? read.variable()
                                : ((Expr.Element) write.target()).array());
            } else if (expr instanceof Expr.ArrayArgument argument) {
                written.add(argument.array());
            }
        }
        return written;
    }

    /** Returns the variables and arrays that these expressions themselves name. */
    public static Set<Storage> named(List<Expr> expressions) {
        Set<Storage> named = new LinkedHashSet<>();
        for (Expr expr : expressions) {
            if (expr instanceof Expr.Read read) {
                named.add(read.variable());
            } else if (expr instanceof Expr.Access access) {
                named.add(access.array());
            } else if (expr instanceof Expr.ArrayArgument argument) {
                named.add(argument.array());
            }
        }
        return named;
    }

    /** Returns what a statement declares for the rest of its block. */
    public static Optional<Storage> declared(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            return Optional.of(declare.variable());
        }
        return statement instanceof Stmt.DeclareArray declare ? Optional.of(declare.array()) : Optional.empty();
    }

    /** Returns whether an expression may change a variable, an array or an accumulator. */
    public static boolean hasEffects(Expr expr) {
        return expressions(expr).stream()
                .anyMatch(inner -> inner instanceof Expr.Write || inner instanceof Expr.ArrayArgument || adds(inner));
    }

    /** Returns whether an expression itself, apart from its operands, may add to an accumulator. */
    public static boolean adds(Expr expr) {
        return expr instanceof Expr.Add
                || (expr instanceof Expr.Call call && call.callee().adds());
    }

    /** Returns what a switch expression's own yield statements give. */
    public static List<Expr> yields(Stmt.Switch body) {
        List<Expr> found = new ArrayList<>();
        mapYields(body, value -> {
            found.add(value);
            return value;
        });
        return found;
    }

    /** Rewrites what a switch expression's own yield statements give. */
    public static Stmt.Switch mapYields(Stmt.Switch body, UnaryOperator<Expr> rewrite) {
        return body.map(expr -> expr, inner -> mapYieldsIn(inner, rewrite));
    }

    private static Stmt mapYieldsIn(Stmt statement, UnaryOperator<Expr> rewrite) {
        return statement.map(
                statement instanceof Stmt.Yield ? rewrite : expr -> expr, inner -> mapYieldsIn(inner, rewrite));
    }
}
