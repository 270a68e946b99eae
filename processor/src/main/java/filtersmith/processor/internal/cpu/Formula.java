package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Type;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An operation on one element of some rows, as Java text in which {@code %1$s} is the first operand. A row holds a
 * boolean as the int -1 or 0, and the narrow integers as ints.
 *
 * @param vector a form that JDK 17 vectorises, if there is one
 * @param cost the operations in that form
 * @param isAlone whether it needs a loop to itself. On JDK 17, a conversion to a floating type waits for whatever last
 *     wrote its register, which makes a loop that also calls {@code Math.exp} three times slower than three loops.
 */
record Formula(String scalar, @Nullable String vector, int cost, boolean isAlone) {
    static final Formula SAME = vector("%1$s", 0);

    /** JDK 17 vectorises no comparison. This takes the difference's sign, and mends it where that overflowed. */
    private static final String LESS = "((%1$s - %2$s) ^ ((%1$s ^ %2$s) & ((%1$s - %2$s) ^ %1$s))) >> 31";

    private static final String UNEQUAL = "((%1$s - %2$s) | (%2$s - %1$s)) >> 31";

    Formula(String scalar, @Nullable String vector, int cost) {
        this(scalar, vector, cost, false);
    }

    static Formula alone(String text) {
        return new Formula(text, null, 1, true);
    }

    static Formula scalar(String text) {
        return new Formula(text, null, 1);
    }

    static Formula vector(String text, int cost) {
        return new Formula(text, text, cost);
    }

    /** Returns the type of the rows that hold a type. */
    static Type rowType(Type type) {
        return type == Type.BOOLEAN ? Type.INT : type.promoted();
    }

    /** Returns the formula of an operator, a conversion, a choice or a library method. */
    static Formula of(Expr expr) {
        if (expr instanceof Expr.Unary unary) {
            return vector(unary.op() == Op.NEGATE ? "-%1$s" : "~%1$s", 1);
        } else if (expr instanceof Expr.Binary binary) {
            return binary.op().compares()
                    ? comparison(binary.op(), binary.left().type())
                    : arithmetic(binary);
        } else if (expr instanceof Expr.Convert convert) {
            return conversion(convert.operand().type().promoted(), convert.type());
        } else if (expr instanceof Expr.Conditional) {
            return choice(expr.type());
        }
        return library((Expr.Library) expr);
    }

    /** Takes the condition, then two values that are not floats. A branch would often be mispredicted. */
    static Formula choice(Type type) {
        String bits = "%3$s ^ ((%2$s ^ %3$s) & %1$s)";
        return switch (rowType(type)) {
            case DOUBLE ->
                scalar("java.lang.Double.longBitsToDouble("
                        + bits.replaceAll("%[23]\\$s", "java.lang.Double.doubleToRawLongBits($0)") + ")");
            case LONG -> scalar(bits);
            default -> vector(bits, 3);
        };
    }

    private static Formula comparison(Op op, Type type) {
        String plain = "%1$s " + op.symbol() + " %2$s ? -1 : 0";
        if (rowType(type) != Type.INT) {
            return scalar(plain);
        }
        String greater = LESS.formatted("%2$s", "%1$s");
        return switch (op) {
            case LESS -> new Formula(plain, LESS, 6);
            case GREATER -> new Formula(plain, greater, 6);
            case LESS_OR_EQUAL -> new Formula(plain, "~(" + greater + ")", 7);
            case GREATER_OR_EQUAL -> new Formula(plain, "~(" + LESS + ")", 7);
            case NOT_EQUAL -> new Formula(plain, UNEQUAL, 4);
            default -> new Formula(plain, "~(" + UNEQUAL + ")", 5);
        };
    }

    private static Formula arithmetic(Expr.Binary binary) {
        Op op = binary.op();
        Type type = binary.type();
        String operator = "%1$s " + op.symbol().replace("%", "%%") + " ";
        if (op.divides() && type.isInteger() && binary.right() instanceof Expr.Literal literal) {
            long divisor = literal.value().longValue();
            String plain = operator + divisor + (type == Type.LONG ? "L" : "");
            return op == Op.DIVIDE && type == Type.INT && divisor > 0 && Long.bitCount(divisor) == 1
                    ? new Formula(
                            plain,
                            "(%1$s + ((%1$s >> 31) & " + (divisor - 1) + ")) >> " + Long.numberOfTrailingZeros(divisor),
                            4)
                    : scalar(plain);
        }
        if (op.shifts() && binary.right() instanceof Expr.Literal count) {
            return vector(operator + count.value(), 1);
        }
        boolean isScalar =
                op == Op.REMAINDER || (op == Op.DIVIDE && type.isInteger()) || (op == Op.MULTIPLY && type == Type.LONG);
        return isScalar ? scalar(operator + "%2$s") : vector(operator + "%2$s", 1);
    }

    private static Formula conversion(Type from, Type to) {
        String cast = "(" + to + ") %1$s";
        if (from != Type.INT || to.promoted() != Type.INT) {
            return to.isInteger() ? scalar(cast) : alone(cast);
        }
        return switch (to) {
            case BYTE -> new Formula(cast, "(%1$s << 24) >> 24", 2);
            case SHORT -> new Formula(cast, "(%1$s << 16) >> 16", 2);
            case CHAR -> vector("%1$s & 0xffff", 1);
            default -> SAME;
        };
    }

    private static Formula library(Expr.Library call) {
        Type type = call.type();
        String plain = Snippets.isSnippet(call)
                ? call.method()
                : call.owner() + "." + call.method() + "("
                        + arguments(call.operands().size(), ", ") + ")";
        if (type == Type.BOOLEAN) {
            return scalar(plain + " ? -1 : 0");
        }
        boolean isVector = !call.isFloatMath()
                && switch (call.method()) {
                    case "abs", "min", "max", "fma", "sqrt", "floor", "ceil", "rint" -> type != Type.LONG;
                    default -> false;
                };
        if (isVector && type == Type.INT && !call.method().equals("abs")) {
            String other = call.method().equals("min") ? "%2$s" : "%1$s";
            return new Formula(plain, other + " ^ ((%1$s ^ %2$s) & (" + LESS + "))", 8);
        }
        if (isVector) {
            return vector(plain, call.method().equals("fma") ? 2 : 1);
        }
        return type.isInteger() || Flow.isTrivial(call) ? scalar(plain) : alone(plain);
    }

    static String arguments(int count, String separator) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(index -> "%" + index + "$s")
                .collect(Collectors.joining(separator));
    }
}
