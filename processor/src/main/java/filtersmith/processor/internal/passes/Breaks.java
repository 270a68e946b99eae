package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns returns and continues into breaks out of the rest of their block. Samples that part ways at such a jump can then
 * meet again where that block ends.
 */
final class Breaks {
    private Breaks() {}

    /** Replaces each return by what {@code store} makes of it. */
    static Block forReturns(Block body, Function<Stmt.Return, List<Stmt>> store) {
        return forExits(body, "rest", exit -> exit instanceof Stmt.Return result ? store.apply(result) : null);
    }

    /** Also gives each long local array a labelled block, from its declaration to the end of its scope. */
    static Block forContinues(Block block) {
        List<Stmt> statements = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            statements.add(statement.mapParts(
                    expr -> expr,
                    body -> forContinues(statement instanceof Stmt.Loop loop ? withoutContinues(loop) : body)));
        }
        for (int i = statements.size() - 1; i >= 0; i--) {
            if (statements.get(i) instanceof Stmt.DeclareArray declare && Variations.isLong(declare.array())) {
                List<Stmt> scope = statements.subList(i, statements.size());
                Stmt labeled = new Stmt.Labeled(new Target("scope"), new Block(List.copyOf(scope)));
                scope.clear();
                statements.add(labeled);
            }
        }
        return new Block(statements);
    }

    private static Block withoutContinues(Stmt.Loop loop) {
        Stmt next = new Stmt.Jump(loop.target(), true);
        return forExits(loop.body(), "iteration", exit -> exit.equals(next) ? List.of() : null);
    }

    /** {@code replacement} gives what stands before the break, or null for a jump that stays. */
    private static Block forExits(Block block, String name, Function<Stmt, @Nullable List<Stmt>> replacement) {
        Deque<Stmt> rest = new ArrayDeque<>();
        for (int i = block.statements().size() - 1; i >= 0; i--) {
            Stmt statement = block.statements().get(i);
            List<Stmt> last = statement.leaves() ? replacement.apply(statement) : null;
            if (last != null) {
                rest = new ArrayDeque<>(last);
                continue;
            }
            Stmt.Jump leave = new Stmt.Jump(new Target(name), false);
            Stmt replaced = replace(statement, leave, replacement);
            rest.addFirst(replaced);
            if (!replaced.equals(statement)) {
                rest = new ArrayDeque<>(List.of(new Stmt.Labeled(leave.target(), new Block(List.copyOf(rest)))));
            }
        }
        return new Block(List.copyOf(rest));
    }

    private static Stmt replace(Stmt statement, Stmt.Jump leave, Function<Stmt, @Nullable List<Stmt>> replacement) {
        return statement.mapParts(expr -> expr, body -> {
            List<Stmt> statements = new ArrayList<>();
            for (Stmt inner : body.statements()) {
                List<Stmt> before = inner.leaves() ? replacement.apply(inner) : null;
                if (before != null) {
                    statements.addAll(before);
                }
                statements.add(before != null ? leave : replace(inner, leave, replacement));
            }
            return new Block(statements);
        });
    }
}
