package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Walk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Masks an array index that comes from 16s samples, where its range shows that the mask changes nothing. NVRTC sees that
 * a masked index fits a table, but not that {@code in.at(0, 0) + 32768} does.
 */
final class SignedIndexes {
    /** The runtime compiles in whether an array value holds every 8-bit or every 16-bit index. */
    private static final List<Integer> MASKS = List.of(0xff, 0xffff);

    private record Range(long least, long most) {}

    private final Set<KernelInput> signed;
    private final Set<Storage> written;
    private final Map<Storage, Range> variables = new HashMap<>();

    private SignedIndexes(Set<KernelInput> signed, Function function) {
        this.signed = signed;
        this.written = Walk.written(function.body());
    }

    /** Takes the inputs that are 16s in every variant. */
    static Function mask(Function function, Set<KernelInput> signed) {
        Stmt body = new SignedIndexes(signed, function).statement(function.body());
        return new Function(function.line(), function.signature(), (Stmt.Block) body);
    }

    private Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.Declare declare && !written.contains(declare.variable())) {
            variables.compute(
                    declare.variable(),
                    (unused, earlier) -> range(declare.value()).orElse(null));
        }
        return statement.map(this::expression, this::statement);
    }

    private Expr expression(Expr original) {
        if (original instanceof Expr.SwitchValue value) {
            return new Expr.SwitchValue(value.type(), (Stmt.Switch) statement(value.body()));
        }
        Expr expr =
                original.with(original.operands().stream().map(this::expression).toList());
        if (!(expr instanceof Expr.Element element) || element.array().dimensions() > 1) {
            return expr;
        }
        Expr index = element.operands().get(0);
        return range(index)
                .filter(range -> range.least() >= 0 && range.least() < range.most())
                .flatMap(range ->
                        MASKS.stream().filter(mask -> mask >= range.most()).findFirst())
                .filter(mask -> element.array() instanceof Array.Value
                        || mask < element.array().lengths().get(0))
                .map(mask -> element.with(List.of(new Expr.Binary(Op.AND, index, Expr.Literal.of(mask)))))
                .orElse(expr);
    }

    private Optional<Range> range(Expr expr) {
        if (expr.type() != Type.INT) {
            return Optional.empty();
        } else if (expr instanceof Expr.Literal literal) {
            return Optional.of(
                    new Range(literal.value().intValue(), literal.value().intValue()));
        } else if (expr instanceof Expr.Read read) {
            return Optional.ofNullable(variables.get(read.variable()));
        } else if (expr instanceof Expr.Binary binary) {
            return range(binary.left())
                    .flatMap(left -> range(binary.right()).flatMap(right -> combined(binary.op(), left, right)))
                    .filter(range -> range.least() >= Integer.MIN_VALUE && range.most() <= Integer.MAX_VALUE);
        }
        // The reductions of type int pick one of the samples.
        boolean isSigned = expr instanceof Expr.Sample sample
                ? signed.contains(sample.input())
                : expr instanceof Expr.Reduce reduce && signed.contains(reduce.input());
        return isSigned ? Optional.of(new Range(Short.MIN_VALUE, Short.MAX_VALUE)) : Optional.empty();
    }

    private static Optional<Range> combined(Op op, Range left, Range right) {
        long constant = right.least() == right.most() ? right.least() : -1;
        return Optional.ofNullable(
                switch (op) {
                    case ADD -> new Range(left.least() + right.least(), left.most() + right.most());
                    case SUBTRACT -> new Range(left.least() - right.most(), left.most() - right.least());
                    case DIVIDE -> constant > 0 ? new Range(left.least() / constant, left.most() / constant) : null;
                    case SHIFT_RIGHT ->
                        constant >= 0 && constant < Integer.SIZE
                                ? new Range(left.least() >> constant, left.most() >> constant)
                                : null;
                    default -> null;
                });
    }
}
