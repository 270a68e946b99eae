package filtersmith.processor.fuzz;

import static filtersmith.processor.fuzz.Primitive.BOOLEAN;
import static filtersmith.processor.fuzz.Primitive.INT;

import java.util.List;
import java.util.Optional;

/** Writes expressions of the kernel's record {@code Pair}, in every place where the parser has to split one. */
record RandomRecords(Dice dice, Scope scope, int depth) {
    /** Returns the record, with a constant, a factory and methods of its own. */
    static String declaration(Dice dice, List<Primitive> types) {
        return """
                record Pair(%1$s first, %2$s second) {
                  static final Pair FIXED = new Pair(%3$s, %4$s);
                  static Pair of(%1$s first) { return new Pair(first, FIXED.second); }
                  Pair with(%2$s other) { return other == second() ? this : new Pair(this.first, other); }
                  long hashed(long hash) { return hash * 31 + bits(first) * 7 + bits(second); }
                }
                """.formatted(
                        types.get(0),
                        types.get(1),
                        dice.pick(types.get(0).constants()),
                        dice.pick(types.get(1).constants()));
    }

    String pair() {
        RandomRecords inner = new RandomRecords(dice, scope, depth - 1);
        RandomExpressions numbers = new RandomExpressions(dice, scope, depth - 1);
        String variable = scope.pairs.isEmpty() ? "Pair.FIXED" : dice.pick(scope.pairs);
        return switch (depth <= 0 ? 0 : dice.below(9)) {
            case 1, 2 -> "new Pair(" + numbers.of(scope.pair.get(0)) + ", " + numbers.of(scope.pair.get(1)) + ")";
            case 3 -> "(" + numbers.of(BOOLEAN) + " ? " + inner.pair() + " : " + inner.pair() + ")";
            case 4 -> scope.pairs.isEmpty() ? variable : "(" + variable + " = " + inner.pair() + ")";
            case 5 -> inner.pair() + ".with(" + numbers.of(scope.pair.get(1)) + ")";
            case 6 ->
                "((switch (" + numbers.of(INT) + " & 1) { case 0 -> " + inner.pair() + "; default -> { yield "
                        + inner.pair() + "; } }))";
            case 7, 8 ->
                scope.pairHelpers.isEmpty()
                        ? variable
                        : dice.pick(scope.pairHelpers) + "(in" + scope.accumulators.ofCall() + ", " + numbers.of(INT)
                                + ", " + inner.pair() + ")";
            default -> variable;
        };
    }

    /** Returns a component that can be assigned to a type, if there is one. */
    Optional<String> component(Primitive type) {
        int index = dice.below(2);
        if (!type.narrower().contains(scope.pair.get(index))) {
            return Optional.empty();
        }
        // The record may be a library's, whose fields are private.
        String read = pair() + (index == 0 ? ".first()" : ".second()");
        return Optional.of(dice.oneIn(4) ? "(" + read + ")" : read);
    }
}
