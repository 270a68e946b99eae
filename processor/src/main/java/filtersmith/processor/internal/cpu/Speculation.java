package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Walk;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Finds the ifs whose branches can both be computed for all pixels: they cannot fault, and cost little. */
final class Speculation {
    private final Dependence pixel;
    private final boolean hasOwnChannel;
    private final int channels;
    private final Offsets offsets;
    private final Set<Stmt> harmless = Collections.newSetFromMap(new IdentityHashMap<>());

    /**
     * @param hasOwnChannel whether every input has each of the output's channels
     * @param results the channels that the code computes
     */
    Speculation(Block body, Dependence pixel, Offsets offsets, boolean hasOwnChannel, int results) {
        this.pixel = pixel;
        this.hasOwnChannel = hasOwnChannel;
        this.channels = hasOwnChannel ? Math.max(3, results) : 3;
        this.offsets = offsets;
        visit(body, new HashSet<>());
    }

    boolean isHarmless(Stmt statement) {
        return harmless.contains(statement);
    }

    /** Returns whether an operation is cheap and cannot fault, wherever it stands. */
    boolean isAlwaysHarmless(Expr expr) {
        return isHarmless(expr, Set.of());
    }

    /** Takes the reads that have been made for all pixels, and so would not be the first to fault. */
    private void visit(Block block, Set<Expr> made) {
        for (Stmt statement : block.statements()) {
            Set<Storage> written = Walk.written(statement);
            Flow.ownExpressions(statement).stream()
                    .filter(expr -> expr instanceof Expr.Sample || expr instanceof Expr.Element)
                    .filter(expr -> !expr.operands().stream().limit(2).allMatch(Literal.class::isInstance))
                    .forEach(expr -> made.add(check(expr)));
            if (!written.isEmpty()) {
                made.removeIf(read -> Flow.mentionsAny(read, written));
            }
            if (pixel.diverges(statement)) {
                if (statement instanceof Stmt.If && isHarmless(Flow.bodies(statement), made)) {
                    harmless.add(statement);
                }
            } else {
                Flow.bodies(statement).forEach(body -> visit(body, new HashSet<>(made)));
            }
        }
    }

    private boolean isHarmless(List<Block> branches, Set<Expr> made) {
        for (Block branch : branches) {
            for (Stmt each : Flow.statements(branch)) {
                if (each.leaves() || Flow.target(each).isPresent() || each instanceof Stmt.DeclareArray) {
                    return false;
                }
            }
            if (!Walk.expressions(branch).stream().allMatch(expr -> isHarmless(expr, made))) {
                return false;
            }
        }
        return true;
    }

    private boolean isHarmless(Expr expr, Set<Expr> made) {
        List<Expr> operands = expr.operands();
        if (expr instanceof Expr.Sample sample) {
            KernelInput input = sample.input();
            return hasChannel(operands.get(2)) && (made.contains(check(sample)) || offsets.areInside(input, operands));
        } else if (expr instanceof Expr.Element element) {
            return !(element.array() instanceof Array.Local) && made.contains(element);
        } else if (expr instanceof Expr.Library call && (Snippets.usesSampler(call) || Snippets.isReduction(call))) {
            return call.method().equals("locate") || hasChannel(operands.get(1));
        }
        return Flow.isTrivial(expr);
    }

    /** Returns what a read proves: a window's offset is as good for any channel. */
    private static Expr check(Expr read) {
        return read instanceof Expr.Sample ? read.with(read.operands().subList(0, 2)) : read;
    }

    private boolean hasChannel(Expr channel) {
        return channel instanceof Literal known
                ? Integer.compareUnsigned(known.value().intValue(), channels) < 0
                : hasOwnChannel && channel.equals(Snippets.CHANNEL);
    }
}
