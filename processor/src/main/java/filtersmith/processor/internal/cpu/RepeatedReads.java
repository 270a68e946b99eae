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
import java.util.stream.Collectors;

/** Reads a sample, or locates a pixel, once for all the statements that need it. A store makes the JIT compiler forget it. */
final class RepeatedReads {
    private final Map<Expr, Long> uses;

    private RepeatedReads(Block body) {
        this.uses = Walk.expressions(body).stream()
                .filter(RepeatedReads::isRead)
                .collect(Collectors.groupingBy(read -> read, Collectors.counting()));
    }

    static Block share(Block body) {
        return new RepeatedReads(body).block(body, new HashMap<>());
    }

    private static boolean isRead(Expr expr) {
        return expr instanceof Expr.Sample || Snippets.usesSampler(expr);
    }

    private Block block(Block block, Map<Expr, Expr> known) {
        List<Stmt> statements = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            Set<Storage> changed = Walk.written(statement);
            boolean repeats = statement instanceof Stmt.Loop;
            if (repeats) {
                forget(known, changed);
            }
            statements.add(statement.mapParts(
                    expr -> repeats ? expr : expression(expr, known, statements),
                    body -> block(body, new HashMap<>(known))));
            forget(known, changed);
        }
        return new Block(statements);
    }

    private Expr expression(Expr expr, Map<Expr, Expr> known, List<Stmt> ahead) {
        if (!isRead(expr) || uses.getOrDefault(expr, 0L) < 2) {
            return expr.with(expr.operands().stream()
                    .map(operand -> expression(operand, known, ahead))
                    .toList());
        }
        return known.computeIfAbsent(expr, unused -> {
            Variable variable = Variable.invented("sample", expr.type());
            ahead.add(new Stmt.Declare(0, variable, expr));
            return new Expr.Read(variable);
        });
    }

    private static void forget(Map<Expr, Expr> known, Set<Storage> changed) {
        if (!changed.isEmpty()) {
            known.keySet().removeIf(read -> Flow.mentionsAny(read, changed));
        }
    }
}
