package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Computes ahead of a loop what is the same in all its trips. The JIT compiler cannot, once that is a pass. */
final class Invariants {
    /** Each takes a row of the cache. */
    private static final int MOST_PER_LOOP = 16;

    private final Set<Storage> reassigned;
    private final Dependence pixel;
    private final Predicate<Expr> isHarmless;

    private Invariants(Block body, PixelLoopChoice placement) {
        this.reassigned = Walk.written(body);
        this.pixel = placement.pixel;
        this.isHarmless = placement::isAlwaysHarmless;
    }

    static Block hoist(Block body, PixelLoopChoice placement) {
        return new Invariants(body, placement).block(body);
    }

    private Block block(Block block) {
        List<Stmt> statements = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            // Outer loops go first, so that each value moves as far as it can at once.
            Stmt rest = statement instanceof Stmt.Loop loop ? new Hoisting(loop, statements).rest() : statement;
            statements.add(rest.mapParts(expr -> expr, this::block));
        }
        return new Block(statements);
    }

    private final class Hoisting {
        private final Stmt.Loop loop;
        private final List<Stmt> ahead;
        private final Set<Storage> changing;
        private final Map<Expr, Expr> hoisted = new HashMap<>();

        Hoisting(Stmt.Loop loop, List<Stmt> ahead) {
            this.loop = loop;
            this.ahead = ahead;
            this.changing = Flow.changed(loop);
        }

        Stmt rest() {
            return loop.mapParts(expr -> expr, this::body);
        }

        private Block body(Block block) {
            List<Stmt> statements = new ArrayList<>();
            for (Stmt statement : block.statements()) {
                if (statement instanceof Stmt.Declare declare
                        && !reassigned.contains(declare.variable())
                        && isWorthMoving(declare.value())) {
                    ahead.add(declare);
                    hoisted.put(declare.value(), new Expr.Read(declare.variable()));
                    changing.remove(declare.variable());
                } else {
                    statements.add(statement.mapParts(this::expression, this::body));
                }
            }
            return new Block(statements);
        }

        private Expr expression(Expr expr) {
            Expr known = hoisted.get(expr);
            if (known != null) {
                return known;
            }
            if (!isWorthMoving(expr)) {
                return expr.with(expr.operands().stream().map(this::expression).toList());
            }
            Variable variable = Variable.invented("invariant", expr.type());
            ahead.add(new Stmt.Declare(0, variable, expr));
            hoisted.put(expr, new Expr.Read(variable));
            return new Expr.Read(variable);
        }

        private boolean isWorthMoving(Expr expr) {
            return !expr.operands().isEmpty()
                    && hoisted.size() < MOST_PER_LOOP
                    && !Flow.mentionsAny(expr, changing)
                    && Walk.expressions(expr).stream().allMatch(isHarmless)
                    && pixel.varies(expr);
        }
    }
}
