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
import java.util.stream.IntStream;

/** Makes flat code compute all channels of a pixel, and only once whatever they have in common. */
final class ChannelCopies {
    private final Dependence channel;
    private final List<Map<Storage, Storage>> copies = new ArrayList<>();

    private ChannelCopies(Block body, Variable result, List<Variable> results) {
        this.channel = new Dependence(body, Snippets.CHANNEL::equals, List.of(result));
        results.forEach(each -> copies.add(new HashMap<>(Map.of(result, each))));
    }

    /** Returns whether some work differs from pixel to pixel, but not between channels. */
    static boolean shareWork(Block body) {
        return Walk.expressions(body).stream()
                .anyMatch(expr -> expr.equals(Snippets.COLUMN)
                        || (PixelLoopChoice.readsRow(expr) && !expr.operands().contains(Snippets.CHANNEL)));
    }

    static Block of(Block body, Variable result, List<Variable> results) {
        return new ChannelCopies(body, result, results).block(body);
    }

    private Block block(Block block) {
        List<Stmt> statements = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            if (channel.varies(statement)) {
                IntStream.range(0, copies.size())
                        .forEach(index ->
                                statements.addAll(copy(statement, index).statements()));
            } else {
                statements.add(statement.mapParts(expr -> expr, this::block));
            }
        }
        return new Block(statements);
    }

    private Block copy(Stmt statement, int index) {
        Map<Storage, Storage> own = copies.get(index);
        return (Block) Flow.renamed(
                Walk.replace(
                        new Block(List.of(statement)),
                        expr -> expr.equals(Snippets.CHANNEL) ? Expr.Literal.of(index) : expr),
                storage -> channel.varies(storage) ? own.computeIfAbsent(storage, Flow::another) : storage);
    }
}
