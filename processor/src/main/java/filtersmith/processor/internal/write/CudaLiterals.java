package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Type;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells types, constants and tables in CUDA. */
final class CudaLiterals {
    private CudaLiterals() {}

    static String type(Type type) {
        return switch (type) {
            case BOOLEAN -> "bool";
            case BYTE, SHORT, CHAR, INT -> "jint";
            case LONG -> "jlong";
            case VOID, FLOAT, DOUBLE -> type.toString();
        };
    }

    /** Spells what a function returns. */
    static String result(Type type, int count) {
        return count == 1 ? type(type) : "fs::Pixel<" + type(type) + ", " + count + ">";
    }

    /** Integers come out as plain C integers, with which no arithmetic may be done. */
    static Code plain(Literal literal) {
        Number value = literal.value();
        return switch (literal.type()) {
            case VOID, BOOLEAN -> Code.primary(Boolean.toString(!literal.isZero()));
            // In C, the minus sign is no part of a literal, and the magnitude of the least value does not fit.
            case BYTE, SHORT, CHAR, INT ->
                Code.number(value.intValue() == Integer.MIN_VALUE ? "(-2147483647 - 1)" : value.toString());
            case LONG ->
                Code.number(value.longValue() == Long.MIN_VALUE ? "(-9223372036854775807LL - 1)" : value + "LL");
            case FLOAT, DOUBLE ->
                isFinite(literal) ? Code.number(finite(literal)) : Code.primary(ofBits(literal.type(), bits(literal)));
        };
    }

    static String declaration(Array.Table table, String name) {
        boolean asBits = holdsBits(table);
        List<String> items = table.elements().stream()
                .map(each -> asBits ? bits(each) : plain(each).text())
                .toList();
        String initializer = Text.list(items);
        if (table.dimensions() == 2 && !items.isEmpty()) {
            int width = table.lengths().get(1);
            initializer = Text.braced(IntStream.range(0, table.lengths().get(0))
                    .mapToObj(row -> Text.list(items.subList(row * width, (row + 1) * width)))
                    .collect(Collectors.joining(",\n")));
        }
        String lengths = table.lengths().stream()
                .map(length -> "[" + Math.max(1, length) + "]")
                .collect(Collectors.joining());
        return "static __device__ const " + elementType(table.type(), asBits) + " " + name + lengths + " = "
                + initializer + ";";
    }

    /** Turns a table's stored element into a value of its Java type. */
    static String read(Array.Table table, String element) {
        if (holdsBits(table)) {
            return ofBits(table.type(), element);
        }
        return table.type().isInteger() ? type(table.type()) + "(" + element + ")" : element;
    }

    /** NaN and the infinities have no spelling that a static initialiser accepts. */
    private static boolean holdsBits(Array.Table table) {
        return !table.type().isInteger() && !table.elements().stream().allMatch(CudaLiterals::isFinite);
    }

    private static String elementType(Type type, boolean asBits) {
        return switch (type) {
            case VOID, BOOLEAN -> "bool";
            case BYTE -> "signed char";
            case CHAR -> "unsigned short";
            case SHORT, INT -> type.toString();
            case LONG -> "long long";
            case FLOAT -> asBits ? "unsigned" : "float";
            case DOUBLE -> asBits ? "unsigned long long" : "double";
        };
    }

    private static boolean isFinite(Literal literal) {
        return Double.isFinite(literal.value().doubleValue());
    }

    /** C++ compilers may refuse a decimal at the very ends of the range, so those are in hexadecimal. */
    private static String finite(Literal literal) {
        double size = Math.abs(literal.value().doubleValue());
        if (literal.type() == Type.FLOAT) {
            float value = literal.value().floatValue();
            boolean isExtreme = size != 0 && (size <= Float.MIN_NORMAL || size == Float.MAX_VALUE);
            return (isExtreme ? Float.toHexString(value) : Float.toString(value)) + "f";
        }
        double value = literal.value().doubleValue();
        boolean isExtreme = size != 0 && (size <= Double.MIN_NORMAL || size == Double.MAX_VALUE);
        return isExtreme ? Double.toHexString(value) : Double.toString(value);
    }

    private static String bits(Literal literal) {
        return literal.type() == Type.FLOAT
                ? "0x"
                        + Integer.toHexString(
                                Float.floatToIntBits(literal.value().floatValue())) + "U"
                : "0x"
                        + Long.toHexString(
                                Double.doubleToLongBits(literal.value().doubleValue())) + "ULL";
    }

    private static String ofBits(Type type, String bits) {
        return "fs::" + type + "OfBits(" + bits + ")";
    }
}
