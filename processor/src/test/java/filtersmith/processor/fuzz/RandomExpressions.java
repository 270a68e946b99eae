package filtersmith.processor.fuzz;

import static filtersmith.processor.fuzz.Primitive.BOOLEAN;
import static filtersmith.processor.fuzz.Primitive.DOUBLE;
import static filtersmith.processor.fuzz.Primitive.FLOAT;
import static filtersmith.processor.fuzz.Primitive.INT;
import static filtersmith.processor.fuzz.Primitive.LONG;

import filtersmith.processor.fuzz.Scope.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Writes expressions that can be assigned to a given type. Their exact types are left to javac, so that the processor's
 * own typing is under test and the generator shares no rules with it.
 */
record RandomExpressions(Dice dice, Scope scope, int depth) {
    String of(Primitive bound) {
        Primitive type = dice.oneIn(3) ? dice.pick(bound.narrower()) : bound;
        if (depth <= 0 || dice.oneIn(8)) {
            return leaf(type);
        }
        RandomExpressions inner = new RandomExpressions(dice, scope, depth - 1);
        return switch (dice.below(24)) {
            case 0, 1 -> inner.conditional(type);
            case 2, 3, 4 -> inner.effect(type);
            case 5, 6 -> inner.call(type);
            case 7 -> inner.element(type);
            case 8 -> "(" + inner.choice(type) + ")"; // javac misreads "yield (switch" if a comma follows
            case 9 ->
                new RandomRecords(dice, scope, depth - 1)
                        .component(type)
                        .filter(unused -> !dice.oneIn(3))
                        .orElseGet(() -> new RandomEnums(dice, scope, depth).number(type));
            default -> type == BOOLEAN ? inner.test() : inner.number(type);
        };
    }

    String anyNumber() {
        return of(dice.pick(Primitive.NUMBERS));
    }

    /** Returns an assignment or an increment, without parentheses. */
    String write(Slot slot) {
        Primitive type = slot.type();
        String target = place(slot);
        if (type == BOOLEAN) {
            return target + " " + dice.word("= &= |= ^=") + " " + of(BOOLEAN);
        }
        return switch (dice.below(type.isFloating() ? 6 : 8)) {
            case 0 -> target + " = " + of(type);
            case 1 -> target + dice.word("++ --");
            case 2 -> dice.word("++ --") + target;
            case 3, 4 -> target + " " + dice.word("+= -= *=") + " " + anyNumber();
            case 5 -> target + " " + dice.word("/= %=") + " " + divisor(dice.pick(List.of(INT, LONG, FLOAT, DOUBLE)));
            default -> target + " " + dice.word("<<= >>= >>>= &= |= ^=") + " " + of(LONG);
        };
    }

    List<Slot> slots(Predicate<Slot> wanted) {
        return scope.slots.stream().filter(wanted).toList();
    }

    private String leaf(Primitive type) {
        List<Slot> variables = slots(slot -> slot.type() == type && !slot.isArray());
        if (variables.isEmpty() || dice.oneIn(4)) {
            return "(" + dice.pick(type.constants()) + ")";
        }
        return dice.pick(variables).name();
    }

    private String conditional(Primitive type) {
        String other = type.isNarrow() && dice.oneIn(2) ? "(" + type + ") " + anyNumber() : of(type);
        return "(" + of(BOOLEAN) + " ? " + of(type) + " : " + other + ")";
    }

    private String effect(Primitive type) {
        List<Slot> targets = slots(slot -> slot.type() == type && slot.isWritable());
        return targets.isEmpty() ? of(type) : "(" + write(dice.pick(targets)) + ")";
    }

    private String element(Primitive type) {
        List<Slot> arrays = slots(slot -> slot.type() == type && slot.isArray());
        return arrays.isEmpty() ? of(type) : place(dice.pick(arrays));
    }

    private String place(Slot slot) {
        return slot.isArray() ? slot.name() + "[" + within(0, Scope.ARRAY_LENGTH) + "]" : slot.name();
    }

    private String within(int least, int count) {
        if (dice.oneIn(3)) {
            return Integer.toString(least + dice.below(count));
        }
        int range = scope.mayFault && dice.oneIn(4) ? count + 1 : count;
        return "Math.floorMod(" + of(INT) + ", " + range + ")" + (least == 0 ? "" : " + " + least);
    }

    private String call(Primitive type) {
        List<Scope.Helper> helpers = scope.helpers.stream()
                .filter(helper -> type.narrower().contains(helper.result()))
                .toList();
        if (helpers.isEmpty()) {
            return of(type);
        }
        Scope.Helper helper = dice.pick(helpers);
        List<String> arguments = new ArrayList<>(List.of("in" + scope.accumulators.ofCall()));
        for (Slot parameter : helper.parameters()) {
            List<Slot> arrays = slots(slot -> slot.isArray() && slot.isWritable() && slot.type() == parameter.type());
            if (parameter.isArray() && arrays.isEmpty()) {
                return of(type);
            }
            arguments.add(parameter.isArray() ? dice.pick(arrays).name() : of(parameter.type()));
        }
        return helper.name() + "(" + String.join(", ", arguments) + ")";
    }

    private String choice(Primitive type) {
        String selector = "(switch (" + of(INT) + " & 3) { ";
        RandomStatements body = new RandomStatements(dice, scope.leftBy("yield", type), 0);
        if (dice.oneIn(2)) {
            return selector + "case 0, 2 -> " + of(type) + "; case 1 -> { " + body.statement() + " yield " + of(type)
                    + "; } default -> " + of(type) + "; })";
        }
        return selector + "case 3: " + body.statement() + " default: yield " + of(type) + "; case 0: yield " + of(type)
                + "; })";
    }

    private String test() {
        return switch (dice.below(8)) {
            case 0, 1 -> "(" + of(BOOLEAN) + " " + dice.word("&& || && || & | ^ == !=") + " " + of(BOOLEAN) + ")";
            case 2 -> "(!" + of(BOOLEAN) + ")";
            case 3 ->
                dice.oneIn(2)
                        ? "Float." + dice.word("isNaN isInfinite isFinite") + "(" + of(FLOAT) + ")"
                        : "Double." + dice.word("isNaN isInfinite isFinite") + "(" + of(DOUBLE) + ")";
            default -> "(" + anyNumber() + " " + dice.word("< <= > >= == !=") + " " + anyNumber() + ")";
        };
    }

    private String number(Primitive type) {
        if (type.isNarrow()) {
            return "((" + type + ") " + anyNumber() + ")";
        }
        return switch (dice.below(type.isFloating() ? 10 : 14)) {
            case 0 -> "((" + type + ") " + anyNumber() + ")";
            case 1 -> "(" + dice.word(type.isFloating() ? "- +" : "- + ~") + " " + of(type) + ")";
            case 2, 3, 4, 5 -> "(" + of(type) + " " + dice.word("+ - *") + " " + of(type) + ")";
            case 6 -> "(" + of(type) + " " + dice.word("/ / %") + " " + divisor(type) + ")";
            case 7 -> "Math." + dice.word("min max") + "(" + of(type) + ", " + of(type) + ")";
            case 8, 9 -> type.isFloating() ? floatingCall(type) : integerCall(type);
            case 10, 11 -> "(" + of(type) + " " + dice.word("<< >> >>>") + " " + of(LONG) + ")";
            default -> "(" + of(type) + " " + dice.word("& | ^") + " " + of(type) + ")";
        };
    }

    private String divisor(Primitive type) {
        if (type.isFloating()) {
            return "(" + type + ") " + of(type);
        }
        if (scope.mayFault && dice.oneIn(3)) {
            return of(type);
        }
        return switch (dice.below(4)) {
            case 0 -> dice.word("(-1) 2 3 (-8) 255 Integer.MIN_VALUE");
            case 1 -> slots(slot -> slot.name().equals("divisor")).isEmpty() ? "in.count()" : "divisor";
            default -> "(" + of(type) + " | 1)";
        };
    }

    private String integerCall(Primitive type) {
        return switch (dice.below(7)) {
            case 0 -> "Math.abs(" + of(type) + ")";
            case 1 ->
                dice.word("Math.floorDiv Math.floorMod IntMath.roundDiv") + "(" + of(type) + ", " + divisor(type) + ")";
            case 2 -> "Math.round(" + of(type == INT ? FLOAT : DOUBLE) + ")";
            case 3 ->
                "Integer." + dice.word("bitCount numberOfLeadingZeros numberOfTrailingZeros") + "(" + of(INT) + ")";
            case 4 ->
                type == INT
                        ? "in." + dice.word("min() max() count() minDx() median() percentile(30)")
                        : "in." + dice.word("sum() sumOfSquares()");
            case 5 -> "in.at(" + within(-1, 3) + ", " + within(-1, 3) + ")";
            default -> "in.at(" + dice.word("-1 0 1") + ", " + dice.word("-1 0 1") + ")";
        };
    }

    /** Leaves out what is not bit-exact: {@code Math}'s transcendental functions, and the sign of a NaN. */
    private String floatingCall(Primitive type) {
        return switch (dice.below(7)) {
            case 0 -> "Math." + dice.word("abs signum") + "(" + of(type) + ")";
            case 1 -> "Math.fma(" + of(type) + ", " + of(type) + ", " + of(type) + ")";
            case 2 -> "Math.copySign(" + of(type) + ", -(float) " + of(INT) + ")";
            case 3 ->
                dice.oneIn(4) ? "in.variance()" : "FloatMath." + dice.word("exp log sin cos") + "(" + of(FLOAT) + ")";
            case 4 -> "FloatMath." + dice.word("pow atan2") + "(" + of(FLOAT) + ", " + of(FLOAT) + ")";
            default ->
                "((" + dice.pick(type.narrower()) + ") Math."
                        + dice.word("floor ceil rint sqrt sqrt toRadians toDegrees") + "(" + of(type) + "))";
        };
    }
}
