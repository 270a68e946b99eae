package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Walk;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps floats out of double arithmetic where that cannot change a bit. Java's {@code Math} rounds and takes roots only
 * in doubles, at which most GPUs are many times slower.
 */
final class SinglePrecision {
    private static final Set<String> ROUNDINGS = Set.of("floor", "ceil", "rint");

    private SinglePrecision() {}

    static Function apply(Function function) {
        return new Function(
                function.line(), function.signature(), Walk.replace(function.body(), SinglePrecision::expression));
    }

    private static Expr expression(Expr expr) {
        if (expr instanceof Expr.Library call && ROUNDINGS.contains(call.method())) {
            return inFloat(call)
                    .map(result -> Constants.convert(result, Type.DOUBLE))
                    .orElse(expr);
        }
        if (!(expr instanceof Expr.Convert convert)) {
            return expr;
        }
        // A double has more than twice a float's digits, so rounding the root twice gives the float's own root.
        if (convert.type() == Type.FLOAT
                && convert.operand() instanceof Expr.Library call
                && call.method().equals("sqrt")) {
            return inFloat(call).orElse(expr);
        }
        return widenedFloat(convert.operand())
                .map(single -> Constants.convert(single, convert.type()))
                .orElse(expr);
    }

    private static Optional<Expr> inFloat(Expr.Library call) {
        return widenedFloat(call.operands().get(0))
                .map(single -> new Expr.Library(call.owner(), call.method(), Type.FLOAT, List.of(single)));
    }

    private static Optional<Expr> widenedFloat(Expr expr) {
        return expr instanceof Expr.Convert convert
                        && convert.type() == Type.DOUBLE
                        && convert.operand().type() == Type.FLOAT
                ? Optional.of(convert.operand())
                : Optional.empty();
    }
}
