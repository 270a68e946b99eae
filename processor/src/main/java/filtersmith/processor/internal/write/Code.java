package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Op;

/** A printed expression, which knows how tightly it binds, so that it gets parentheses only where it needs them. */
record Code(String text, int precedence) {
    static final int COMMA = 0;
    static final int ASSIGNMENT = 1;
    static final int CONDITIONAL = 2;
    static final int PREFIX = Op.NEGATE.precedence();
    static final int PRIMARY = PREFIX + 1;

    static Code primary(String text) {
        return new Code(text, PRIMARY);
    }

    static Code number(String text) {
        return new Code(text, text.startsWith("-") ? PREFIX : PRIMARY);
    }

    static Code prefix(String symbol, Code operand) {
        boolean wouldJoin = symbol.equals("-") && operand.text.startsWith("-");
        return new Code(symbol + operand.atLeast(wouldJoin ? PRIMARY : PREFIX), PREFIX);
    }

    static Code binary(Code left, Op op, Code right) {
        return new Code(
                left.atLeast(op.precedence()) + " " + op.symbol() + " " + right.atLeast(op.precedence() + 1),
                op.precedence());
    }

    static Code conditional(Code condition, Code ifTrue, Code ifFalse) {
        return new Code(
                condition.atLeast(CONDITIONAL + 1) + " ? " + ifTrue.atLeast(CONDITIONAL + 1) + " : "
                        + ifFalse.atLeast(CONDITIONAL),
                CONDITIONAL);
    }

    static Code assignment(Code target, String symbol, Code value) {
        return new Code(target.text + " " + symbol + " " + value.argument(), ASSIGNMENT);
    }

    static Code increment(Code target, Op op, boolean isPostfix) {
        String symbol = op.symbol().repeat(2);
        return new Code(isPostfix ? target.text + symbol : symbol + target.text, PREFIX);
    }

    String atLeast(int needed) {
        return precedence < needed ? "(" + text + ")" : text;
    }

    /** Returns the text for a place in a list. */
    String argument() {
        return atLeast(ASSIGNMENT);
    }
}
