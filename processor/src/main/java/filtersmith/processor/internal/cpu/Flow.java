package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Questions about flat code: declarations, assignments, ifs, while loops, labelled blocks and breaks. */
final class Flow {
    static final Block NOTHING = new Block(List.of());

    private Flow() {}

    /** Returns whether javac finds the next statement reachable. */
    static boolean completes(Stmt statement) {
        if (statement instanceof Block block) {
            return completes(block.statements());
        } else if (statement instanceof Stmt.If choice) {
            return completes(choice.then()) || completes(choice.otherwise());
        } else if (statement instanceof Stmt.Loop loop) {
            return !(loop.condition() instanceof Expr.Literal)
                    || exits(loop.body()).contains(loop.target());
        } else if (statement instanceof Stmt.Labeled labeled) {
            return completes(labeled.body()) || exits(labeled.body()).contains(labeled.target());
        }
        return !statement.leaves();
    }

    static boolean completes(List<Stmt> statements) {
        return statements.isEmpty() || completes(statements.get(statements.size() - 1));
    }

    /** Returns the targets outside a statement that it jumps to. */
    static Set<Target> exits(Stmt statement) {
        Set<Target> exits = new LinkedHashSet<>();
        Set<Target> own = new HashSet<>();
        for (Stmt each : statements(statement)) {
            target(each).ifPresent(own::add);
            if (each instanceof Stmt.Jump jump) {
                exits.add(jump.target());
            }
        }
        exits.removeAll(own);
        return exits;
    }

    static Optional<Target> target(Stmt statement) {
        if (statement instanceof Stmt.Loop loop) {
            return Optional.of(loop.target());
        }
        return statement instanceof Stmt.Labeled labeled ? Optional.of(labeled.target()) : Optional.empty();
    }

    static List<Block> bodies(Stmt statement) {
        List<Block> bodies = new ArrayList<>();
        statement.mapParts(expr -> expr, body -> {
            bodies.add(body);
            return body;
        });
        return bodies;
    }

    /** Returns the expressions of a statement that lie in none of its bodies, with all that is inside them. */
    static List<Expr> ownExpressions(Stmt statement) {
        return Walk.expressions(statement.mapParts(expr -> expr, body -> NOTHING));
    }

    /** Returns a statement and every one inside it. */
    static List<Stmt> statements(Stmt statement) {
        List<Stmt> found = new ArrayList<>();
        collect(statement, found);
        return found;
    }

    private static Stmt collect(Stmt statement, List<Stmt> found) {
        found.add(statement);
        return statement.map(expr -> expr, inner -> collect(inner, found));
    }

    static boolean hasLoop(Stmt statement) {
        return statements(statement).stream().anyMatch(Stmt.Loop.class::isInstance);
    }

    /** Returns whether a statement, or one inside it, adds to an accumulator. */
    static boolean adds(Stmt statement) {
        return statements(statement).stream()
                .anyMatch(each -> Snippets.asAdd(each).isPresent());
    }

    /** Returns the variable or array that an expression itself names. */
    static Optional<Storage> storage(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return Optional.of(read.variable());
        }
        return expr instanceof Expr.Access access ? Optional.of(access.array()) : Optional.empty();
    }

    /** Returns what a statement declares, reads or writes. */
    static Set<Storage> mentioned(Stmt statement) {
        Set<Storage> found = new LinkedHashSet<>();
        statements(statement).forEach(each -> Walk.declared(each).ifPresent(found::add));
        Walk.expressions(statement).forEach(each -> storage(each).ifPresent(found::add));
        return found;
    }

    /** Returns what a statement declares or writes. */
    static Set<Storage> changed(Stmt statement) {
        Set<Storage> changed = Walk.written(statement);
        statements(statement).forEach(each -> Walk.declared(each).ifPresent(changed::add));
        return changed;
    }

    /** Returns what a statement writes, but does not declare. */
    static Set<Storage> writtenOutside(Stmt statement) {
        Set<Storage> written = Walk.written(statement);
        statements(statement).forEach(each -> Walk.declared(each).ifPresent(written::remove));
        return written;
    }

    static boolean mentionsAny(Expr expr, Set<Storage> storages) {
        return Walk.expressions(expr).stream()
                .anyMatch(inner -> storage(inner).filter(storages::contains).isPresent());
    }

    static Stmt loop(Target target, Expr condition, List<Stmt> body) {
        return new Stmt.Loop(0, target, NOTHING, condition, NOTHING, new Block(body), true);
    }

    private static Expr rewrite(Expr expr, UnaryOperator<Expr> rule) {
        return rule.apply(expr.with(
                expr.operands().stream().map(each -> rewrite(each, rule)).toList()));
    }

    /** Returns a statement with other variables and local arrays in place of its own. */
    static Stmt renamed(Stmt statement, UnaryOperator<Storage> names) {
        Stmt copy = statement.map(expr -> renamed(expr, names), inner -> renamed(inner, names));
        if (copy instanceof Stmt.Declare declare) {
            return new Stmt.Declare(0, (Variable) names.apply(declare.variable()), declare.value());
        }
        return copy instanceof Stmt.DeclareArray declare
                ? new Stmt.DeclareArray(0, (Array.Local) names.apply(declare.array()), declare.elements())
                : copy;
    }

    private static Expr renamed(Expr whole, UnaryOperator<Storage> names) {
        return rewrite(whole, expr -> {
            if (expr instanceof Expr.Element element) {
                return new Expr.Element((Array) names.apply(element.array()), element.operands());
            }
            return expr instanceof Expr.Read read ? new Expr.Read((Variable) names.apply(read.variable())) : expr;
        });
    }

    /** Returns a new variable or local array of the same name and type. */
    static Storage another(Storage storage) {
        return storage instanceof Array.Local array
                ? new Array.Local(array.name(), array.type(), array.length())
                : Variable.invented(storage.name(), storage.type());
    }

    /** Returns whether an operation, whatever its operands give, neither faults nor takes long. */
    static boolean isTrivial(Expr expr) {
        if (expr instanceof Expr.Binary binary) {
            return !binary.op().divides()
                    || (binary.type().isInteger()
                            ? binary.right() instanceof Expr.Literal divisor && !divisor.isZero()
                            : binary.op() == Op.DIVIDE);
        }
        if (expr instanceof Expr.Library call) {
            return Snippets.isSnippet(call)
                    || call.method()
                            .matches("abs|min|max|fma|sqrt|floor|ceil|rint|round|signum|copySign|is[A-Z].*|.*Bits.*");
        }
        return !(expr instanceof Expr.Sample || expr instanceof Expr.Access)
                || expr.operands().isEmpty();
    }

    /** Returns whether an operation may fault, whatever its operands give. */
    static boolean mayFault(Expr expr) {
        if (expr instanceof Expr.Library call) {
            return call.method().matches("floorDiv|floorMod|roundDiv|reduction|.*At");
        }
        return !isTrivial(expr) && !(expr instanceof Expr.Binary && !expr.type().isInteger());
    }
}
