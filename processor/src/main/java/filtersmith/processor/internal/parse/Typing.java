package filtersmith.processor.internal.parse;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Expr.SwitchValue;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Walk;
import java.util.List;
import java.util.Optional;

/** Java's rules for combining and converting primitives. */
final class Typing {
    private Typing() {}

    /** Returns whether an expression can be an argument for a parameter of this type. */
    static boolean passes(Expr expr, Type type) {
        return expr instanceof SwitchValue value
                ? Walk.yields(value.body()).stream().allMatch(each -> passes(each, type))
                : expr.type().widensTo(type);
    }

    /** Returns whether an expression can be assigned to this type, which also narrows constants that fit. */
    static boolean assigns(Expr expr, Type type) {
        return expr instanceof SwitchValue value
                ? Walk.yields(value.body()).stream().allMatch(each -> assigns(each, type))
                : expr.type().widensTo(type) || isConstantWithin(expr, type);
    }

    /** Converts for an assignment or a call, where a switch expression takes each result straight to the target. */
    static Expr convert(Expr expr, Type type) {
        return expr instanceof SwitchValue value
                ? new SwitchValue(type, Walk.mapYields(value.body(), each -> convert(each, type)))
                : Constants.convert(expr, type);
    }

    /** Converts for a cast or a unary plus, which hide any later target from a switch expression. */
    static Expr cast(Expr expr, Type type) {
        return expr instanceof SwitchValue ? new Expr.Convert(type, expr) : Constants.convert(expr, type);
    }

    /** Returns the type of a conditional or switch expression with these results. */
    static Optional<Type> common(List<Expr> results) {
        if (results.stream().allMatch(each -> each.type() == Type.BOOLEAN)) {
            return Optional.of(Type.BOOLEAN);
        }
        if (!results.stream().allMatch(each -> each.type().isNumber())) {
            return Optional.empty();
        }
        for (Type narrow : List.of(Type.BYTE, Type.SHORT, Type.CHAR)) {
            if (results.stream().anyMatch(each -> each.type() == narrow)
                    && results.stream()
                            .allMatch(each -> each.type().widensTo(narrow)
                                    || (each.type() == Type.INT && isConstantWithin(each, narrow)))) {
                return Optional.of(narrow);
            }
        }
        return Optional.of(results.stream().map(Expr::type).reduce(Type.INT, Type::promotedWith));
    }

    /** Returns the type to which an operator converts its left operand, if it takes these operands at all. */
    static Optional<Type> operation(Op op, Type left, Type right) {
        boolean applies;
        if (left == Type.BOOLEAN && right == Type.BOOLEAN) {
            applies = op.isBitwise() || op.shortCircuits() || op == Op.EQUAL || op == Op.NOT_EQUAL;
        } else if (op.shifts() || op.isBitwise()) {
            applies = left.isInteger() && right.isInteger();
        } else {
            applies = left.isNumber() && right.isNumber() && !op.shortCircuits();
        }
        return applies ? Optional.of(op.shifts() ? left.promoted() : left.promotedWith(right)) : Optional.empty();
    }

    private static boolean isConstantWithin(Expr expr, Type type) {
        return expr instanceof Literal literal
                && literal.type().promoted() == Type.INT
                && type.promoted() == Type.INT
                && Constants.convert(literal, type).value().intValue()
                        == literal.value().intValue();
    }
}
