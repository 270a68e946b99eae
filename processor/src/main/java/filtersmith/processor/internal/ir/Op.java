package filtersmith.processor.internal.ir;

/** The operators. Java and C++ agree on their precedence: a higher one binds tighter. */
public enum Op {
    NEGATE("-", 13),
    COMPLEMENT("~", 13),
    NOT("!", 13),
    MULTIPLY("*", 12),
    DIVIDE("/", 12),
    REMAINDER("%", 12),
    ADD("+", 11),
    SUBTRACT("-", 11),
    SHIFT_LEFT("<<", 10),
    SHIFT_RIGHT(">>", 10),
    SHIFT_RIGHT_UNSIGNED(">>>", 10),
    LESS("<", 9),
    LESS_OR_EQUAL("<=", 9),
    GREATER(">", 9),
    GREATER_OR_EQUAL(">=", 9),
    EQUAL("==", 8),
    NOT_EQUAL("!=", 8),
    AND("&", 7),
    XOR("^", 6),
    OR("|", 5),
    AND_THEN("&&", 4),
    OR_ELSE("||", 3);

    private final String symbol;
    private final int precedence;

    Op(String symbol, int precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    public String symbol() {
        return symbol;
    }

    public int precedence() {
        return precedence;
    }

    public boolean shifts() {
        return precedence == SHIFT_LEFT.precedence;
    }

    public boolean compares() {
        return precedence == LESS.precedence || precedence == EQUAL.precedence;
    }

    public boolean divides() {
        return this == DIVIDE || this == REMAINDER;
    }

    public boolean isBitwise() {
        return this == AND || this == XOR || this == OR;
    }

    public boolean shortCircuits() {
        return this == AND_THEN || this == OR_ELSE;
    }
}
