package filtersmith.processor.fuzz;

import static filtersmith.processor.fuzz.Primitive.BOOLEAN;
import static filtersmith.processor.fuzz.Primitive.INT;

/** Writes expressions of the kernel's enum {@code Side}, and numbers that come of them. */
record RandomEnums(Dice dice, Scope scope, int depth) {
    static final String DECLARATION = """
            enum Side {
              LEFT, MIDDLE, RIGHT;
              static Side of(int n) { return n < 0 ? LEFT : (n & 1) == 0 ? MIDDLE : RIGHT; }
              Side turned() { return switch (this) { case LEFT -> MIDDLE; case MIDDLE -> RIGHT; case RIGHT -> LEFT; }; }
            }
            """;

    String side() {
        RandomEnums inner = new RandomEnums(dice, scope, depth - 1);
        String variable = scope.pairs.contains("given") ? "side" : "Side." + dice.word("LEFT MIDDLE RIGHT");
        return switch (depth <= 0 ? 0 : dice.below(7)) {
            case 1, 2 -> "Side.of(" + numbers().of(INT) + ")";
            case 3 -> "(" + numbers().of(BOOLEAN) + " ? " + inner.side() + " : " + inner.side() + ")";
            case 4 -> variable.equals("side") ? "(side = " + inner.side() + ")" : variable;
            case 5 -> inner.side() + ".turned()";
            default -> variable;
        };
    }

    /** Returns an expression of a primitive type. */
    String number(Primitive type) {
        if (type == BOOLEAN) {
            return "(" + side() + dice.word("== !=") + side() + ")";
        }
        return "((" + type + ") "
                + (dice.oneIn(2)
                        ? side() + ".ordinal()"
                        : "(switch (" + side() + ") { case LEFT -> " + numbers().of(INT) + "; "
                                + (dice.oneIn(2) ? "default" : "case RIGHT, MIDDLE") + " -> "
                                + numbers().of(INT) + "; })")
                + ")";
    }

    private RandomExpressions numbers() {
        return new RandomExpressions(dice, scope, depth - 1);
    }
}
