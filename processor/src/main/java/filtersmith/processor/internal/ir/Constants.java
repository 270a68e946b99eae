package filtersmith.processor.internal.ir;

import filtersmith.processor.internal.ir.Expr.Literal;

/**
 * Builds expressions, folding exactly those that Java calls constant. Folding more or less would change which
 * statements javac finds reachable in the generated loop.
 */
public final class Constants {
    private Constants() {}

    /** Returns the literal for a boxed primitive. */
    public static Literal literal(Type type, Object boxed) {
        if (boxed instanceof Boolean truth) {
            return Literal.of(truth);
        }
        Number number = boxed instanceof Character letter ? Integer.valueOf(letter) : (Number) boxed;
        return convert(new Literal(type, number), type);
    }

    public static Expr convert(Expr expr, Type type) {
        if (expr.type() == type) {
            return expr;
        }
        return expr instanceof Literal literal ? convert(literal, type) : new Expr.Convert(type, expr);
    }

    public static Literal convert(Literal literal, Type type) {
        Number value = literal.value();
        return switch (type) {
            case BYTE -> new Literal(type, (int) value.byteValue());
            case SHORT -> new Literal(type, (int) value.shortValue());
            case CHAR -> new Literal(type, value.intValue() & 0xffff);
            case VOID, BOOLEAN, INT -> new Literal(type, value.intValue());
            case LONG -> new Literal(type, value.longValue());
            case FLOAT -> new Literal(type, value.floatValue());
            case DOUBLE -> new Literal(type, value.doubleValue());
        };
    }

    public static Expr unary(Op op, Expr operand) {
        if (!(operand instanceof Literal literal)) {
            return new Expr.Unary(op, operand);
        }
        Type type = literal.type();
        if (op == Op.NOT) {
            return Literal.of(literal.isZero());
        }
        if (type.isInteger()) {
            long value = literal.value().longValue();
            return number(type, op == Op.NEGATE ? -value : ~value);
        }
        return number(type, -literal.value().doubleValue());
    }

    public static Expr binary(Op op, Expr left, Expr right) {
        if (left instanceof Literal a && right instanceof Literal b) {
            Type type = a.type();
            if (type == Type.FLOAT || type == Type.DOUBLE) {
                return floating(op, type, a.value().doubleValue(), b.value().doubleValue());
            }
            if (!(op.divides() && b.isZero())) {
                return integer(op, type, a.value().longValue(), b.value().longValue());
            }
        }
        return new Expr.Binary(op, left, right);
    }

    public static Expr conditional(Expr condition, Expr ifTrue, Expr ifFalse) {
        if (condition instanceof Literal test && ifTrue instanceof Literal && ifFalse instanceof Literal) {
            return test.isZero() ? ifFalse : ifTrue;
        }
        return new Expr.Conditional(condition, ifTrue, ifFalse);
    }

    /** Returns what {@code current op= value} stores. */
    public static Expr compound(Op op, Expr current, Expr value) {
        Type operation = op.shifts() ? current.type().promoted() : value.type();
        return convert(binary(op, convert(current, operation), value), current.type());
    }

    private static Literal integer(Op op, Type type, long a, long b) {
        int count = (int) b & (type == Type.LONG ? 63 : 31);
        return switch (op) {
            case MULTIPLY -> number(type, a * b);
            case DIVIDE -> number(type, a / b);
            case REMAINDER -> number(type, a % b);
            case ADD -> number(type, a + b);
            case SUBTRACT -> number(type, a - b);
            case SHIFT_LEFT -> number(type, a << count);
            case SHIFT_RIGHT -> number(type, a >> count);
            case SHIFT_RIGHT_UNSIGNED -> number(type, (type == Type.LONG ? a : a & 0xffffffffL) >>> count);
            case AND, AND_THEN -> number(type, a & b);
            case OR, OR_ELSE -> number(type, a | b);
            case XOR -> number(type, a ^ b);
            default -> compare(op, Long.compare(a, b), 0);
        };
    }

    // A double has more than twice a float's digits, so rounding twice gives the float operation's own result.
    private static Literal floating(Op op, Type type, double a, double b) {
        return switch (op) {
            case MULTIPLY -> number(type, a * b);
            case DIVIDE -> number(type, a / b);
            case REMAINDER -> number(type, a % b);
            case ADD -> number(type, a + b);
            case SUBTRACT -> number(type, a - b);
            default -> compare(op, a, b);
        };
    }

    private static Literal compare(Op op, double a, double b) {
        return Literal.of(
                switch (op) {
                    case LESS -> a < b;
                    case LESS_OR_EQUAL -> a <= b;
                    case GREATER -> a > b;
                    case GREATER_OR_EQUAL -> a >= b;
                    case EQUAL -> a == b;
                    case NOT_EQUAL -> a != b;
                    default -> throw new IllegalArgumentException("Not a comparison: " + op);
                });
    }

    private static Literal number(Type type, Number wide) {
        return convert(new Literal(type, wide), type);
    }
}
