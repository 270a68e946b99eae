package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A constant plus multiples of some terms. Wrapping arithmetic is a ring, so the order and grouping in which the author
 * added them up makes no difference to the bits.
 *
 * @param constant has the type of the whole, which is int or long if there are terms
 * @param terms int samples at constant offsets, and reads of int variables that never change; no factor is zero
 */
record Linear(Literal constant, Map<Expr, Long> terms) {
    /** No sample of an {@code IntWindow} has a greater magnitude. */
    private static final double LARGEST_SAMPLE = 65_535;

    static Linear of(Literal constant) {
        return new Linear(constant, Map.of());
    }

    static Linear ofTerm(Expr term) {
        return new Linear(Literal.of(0), Map.of(term, 1L));
    }

    /** Returns the result of an operator or a cast, or null if that is not linear. */
    static @Nullable Linear apply(Expr operation, List<Linear> operands) {
        if (operands.stream().allMatch(Linear::isConstant)) {
            List<Expr> literals = operands.stream().<Expr>map(Linear::constant).toList();
            return Folding.of(operation.with(literals)) instanceof Literal literal ? of(literal) : null;
        }
        Linear first = operands.get(0);
        if (operation instanceof Expr.Convert convert) {
            boolean isExact = convert.type() == Type.INT || (convert.type() == Type.LONG && first.cannotWrap());
            return isExact ? of(Literal.zero(convert.type())).plus(first, 1) : null;
        } else if (operation instanceof Expr.Unary unary) {
            return unary.op() == Op.NEGATE ? first.times(-1) : null;
        }
        return operation instanceof Expr.Binary binary ? first.combine(binary.op(), operands.get(1)) : null;
    }

    Type type() {
        return constant.type();
    }

    boolean isConstant() {
        return terms.isEmpty();
    }

    private long offset() {
        return constant.value().longValue();
    }

    private @Nullable Linear combine(Op op, Linear right) {
        return switch (op) {
            case ADD -> plus(right, 1);
            case SUBTRACT -> plus(right, -1);
            case MULTIPLY -> isConstant() ? right.times(offset()) : right.isConstant() ? times(right.offset()) : null;
            case SHIFT_LEFT ->
                right.isConstant() ? times(1L << (right.offset() & (type() == Type.INT ? 31 : 63))) : null;
            default -> null;
        };
    }

    private Linear times(long factor) {
        return of(Literal.zero(type())).plus(this, factor);
    }

    private Linear plus(Linear other, long factor) {
        Map<Expr, Long> sum = new LinkedHashMap<>(terms);
        other.terms.forEach((term, own) -> {
            long total = wrapped(sum.getOrDefault(term, 0L) + own * factor);
            if (total == 0) {
                sum.remove(term);
            } else {
                sum.put(term, total);
            }
        });
        return new Linear(Constants.literal(type(), offset() + other.offset() * factor), sum);
    }

    private long wrapped(long value) {
        return type() == Type.INT ? (int) value : value;
    }

    /** Returns whether the true sum always fits an int, so that it means the same as a long. */
    private boolean cannotWrap() {
        double bound = Math.abs((double) offset());
        for (Map.Entry<Expr, Long> term : terms.entrySet()) {
            double largest = term.getKey() instanceof Expr.Sample ? LARGEST_SAMPLE : Double.POSITIVE_INFINITY;
            bound += largest * Math.abs((double) term.getValue());
        }
        return bound <= Integer.MAX_VALUE;
    }
}
