package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.passes.Folding;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proves that an offset lies in its window, if it is constant or the counter of a loop between such offsets. */
final class Offsets {
    private record Range(Expr least, Expr most) {}

    private final Map<Expr, Range> counters = new HashMap<>();

    Offsets(Block body) {
        Map<Expr, Long> assignments = count(Walk.expressions(body).stream()
                .filter(Expr.Assign.class::isInstance)
                .map(assign -> assign.operands().get(0)));
        Map<Expr, Long> mentions = count(Walk.expressions(body).stream());
        Map<Expr, Expr> starts = new HashMap<>();
        for (Stmt statement : Flow.statements(body)) {
            if (statement instanceof Stmt.Declare declare) {
                starts.putIfAbsent(new Expr.Read(declare.variable()), declare.value());
            } else if (statement instanceof Stmt.Loop loop
                    && loop.condition() instanceof Expr.Binary test
                    && isCounter(test, loop.body().statements())) {
                Expr counter = test.left();
                long inLoop = Collections.frequency(Walk.expressions(loop), counter);
                if (assignments.getOrDefault(counter, 0L) == 1 && mentions.getOrDefault(counter, 0L) == inLoop) {
                    counters.put(counter, new Range(starts.getOrDefault(counter, counter), last(test)));
                }
            }
        }
    }

    private static Map<Expr, Long> count(Stream<Expr> expressions) {
        return expressions
                .filter(Expr.Read.class::isInstance)
                .collect(Collectors.groupingBy(read -> read, Collectors.counting()));
    }

    /** Returns whether a loop's last act is to add 1 to what it tests. */
    private static boolean isCounter(Expr.Binary test, List<Stmt> body) {
        return (test.op() == Op.LESS_OR_EQUAL || test.op() == Op.LESS)
                && test.left() instanceof Expr.Read counter
                && counter.type() == Type.INT
                && !body.isEmpty()
                && body.get(body.size() - 1)
                        .equals(Snippets.assign(counter, new Expr.Binary(Op.ADD, counter, Literal.of(1))));
    }

    private static Expr last(Expr.Binary test) {
        return test.op() == Op.LESS
                        && test.right() instanceof Literal end
                        && end.value().intValue() > 0
                ? Literal.of(end.value().intValue() - 1)
                : test.right();
    }

    /** Takes operands that start with dx and dy. */
    boolean areInside(KernelInput input, List<Expr> operands) {
        return isInside(operands.get(0), input, "Dx") && isInside(operands.get(1), input, "Dy");
    }

    private boolean isInside(Expr offset, KernelInput input, String axis) {
        Range range = counters.getOrDefault(offset, new Range(offset, offset));
        return isWithin(range.least(), new Expr.Shape(input, "min" + axis, List.of()))
                && isWithin(range.most(), new Expr.Shape(input, "max" + axis, List.of()));
    }

    private static boolean isWithin(Expr offset, Expr bound) {
        long reach = Folding.of(bound) instanceof Literal known
                ? Math.abs(known.value().longValue())
                : 0;
        return offset.equals(bound)
                || (offset instanceof Literal known && Math.abs(known.value().longValue()) <= reach);
    }
}
