package filtersmith.processor.fuzz;

import static filtersmith.processor.fuzz.Primitive.BOOLEAN;
import static filtersmith.processor.fuzz.Primitive.INT;

import filtersmith.processor.fuzz.Scope.Slot;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes statements that end, and that javac finds to complete normally, so that any may follow any other. */
record RandomStatements(Dice dice, Scope scope, int depth) {
    String statement() {
        return switch (dice.below(depth <= 0 ? 6 : 14)) {
            case 0, 1, 2 -> observation();
            case 3, 4 -> write();
            case 5 -> jump();
            case 6, 7 -> "if (" + value(BOOLEAN) + ") " + block() + otherwise();
            case 8, 9, 10 -> loop();
            case 11, 12 -> choice();
            default -> labeled();
        };
    }

    /** Declares a variable or an array, and adds it to the scope. */
    String declaration(Primitive type, boolean isArray) {
        String name = dice.name(type.toString().substring(0, 1));
        boolean isFinal = !isArray && dice.oneIn(5);
        String text;
        if (isArray) {
            text = type + "[] " + name + " = "
                    + (dice.oneIn(3)
                            ? "new " + type + "[" + Scope.ARRAY_LENGTH + "]"
                            : Stream.generate(() -> new RandomExpressions(dice, scope, 1).of(type))
                                    .limit(Scope.ARRAY_LENGTH)
                                    .collect(Collectors.joining(", ", "{", "}")));
        } else if (dice.oneIn(4)) {
            text = "var " + name + " = (" + type + ") " + value(type);
        } else {
            text = type + " " + name + (dice.oneIn(5) ? "; " + name : "") + " = " + value(type);
        }
        scope.slots.add(new Slot(name, type, isArray, !isFinal));
        return (isFinal ? "final " : "") + text + ";";
    }

    /** Folds a value, and through overloading its type, into the result. */
    private String observation() {
        if (scope.accumulators.exist() && dice.oneIn(2)) {
            return add() + ";";
        }
        if (dice.oneIn(6)) {
            return "hash = " + records().pair() + ".hashed(hash);";
        }
        return "hash = hash * 31 + bits(" + expressions(3).of(dice.pick(Primitive.ALL)) + ");";
    }

    private String add() {
        return scope.accumulators.add(this::value, scope.mayFault);
    }

    private String write() {
        if (!scope.pairs.isEmpty() && dice.oneIn(6)) {
            return dice.pick(scope.pairs) + " = " + records().pair() + ";";
        }
        List<Slot> targets = expressions(0).slots(Slot::isWritable);
        return targets.isEmpty() ? observation() : expressions(2).write(dice.pick(targets)) + ";";
    }

    private String jump() {
        if (!scope.jumps.isEmpty()) {
            return "if (" + value(BOOLEAN) + ") " + dice.pick(scope.jumps) + ";";
        }
        String result = scope.result == BOOLEAN ? "hash % 3 == 0" : "(" + scope.result + ") (hash % 1000003)";
        return "if ((hash & 7) == 5) " + scope.leaving(result);
    }

    private String otherwise() {
        return switch (dice.below(4)) {
            case 0 -> " else " + block();
            case 1 -> " else if (" + value(BOOLEAN) + ") " + block();
            default -> "";
        };
    }

    private String loop() {
        String label = dice.name("loop");
        String counter = dice.name("n");
        Scope body = scope.inner();
        body.jumps.addAll(List.of("break", "continue", "break " + label, "continue " + label));
        List<Slot> arrays = expressions(0).slots(Slot::isArray);
        int form = dice.pick(arrays.isEmpty() ? List.of(0, 1, 2, 2, 2, 3) : List.of(0, 1, 2, 2, 2, 3, 4));
        if (form == 4) {
            Slot array = dice.pick(arrays);
            body.slots.add(new Slot(counter, array.type(), false, true));
            return label + ": for (var " + counter + " : " + array.name() + ") " + block(body);
        }
        body.slots.add(new Slot(counter, INT, false, false));
        body.counters.add(counter);
        String bound = dice.oneIn(3) ? "(" + value(INT) + " & 3)" : dice.word("2 3 in.maxDx()");
        String start = "int " + counter + " = 0; ";
        return switch (form) {
            case 0 -> "{ " + start + label + ": while (" + counter + "++ < " + bound + ") " + block(body) + " }";
            case 1 -> "{ " + start + label + ": do " + block(body) + " while (++" + counter + " < " + bound + "); }";
            case 2 -> label + ": for (" + start + counter + " < " + bound + "; " + counter + "++) " + block(body);
            default ->
                label + ": for (" + start + "; " + (scope.accumulators.exist() ? add() : "hash++") + ", " + counter
                        + " += 2) { if (" + counter + " > " + bound + ") break; " + block(body) + " }";
        };
    }

    private String choice() {
        Scope cases = scope.inner();
        cases.jumps.add("break");
        boolean hasArrows = dice.oneIn(2);
        StringBuilder text = new StringBuilder("switch (" + value(INT) + " % 3) {\n");
        List<String> labels = List.of("case 0", "case -1, 2", "default", "case '\\1'");
        int first = dice.below(labels.size());
        for (int i = 0, count = 1 + dice.below(3); i < count; i++) {
            text.append("  ").append(labels.get((first + i) % labels.size()));
            if (hasArrows) {
                text.append(" -> ").append(dice.oneIn(2) ? write() : block(cases));
            } else {
                text.append(": ").append(new RandomStatements(dice, cases, depth - 1).statement());
                text.append(dice.oneIn(2) ? " break;" : "");
            }
            text.append('\n');
        }
        return text + "}";
    }

    private String labeled() {
        String label = dice.name("block");
        Scope body = scope.inner();
        body.jumps.add("break " + label);
        return label + ": " + block(body);
    }

    private String block() {
        return block(scope);
    }

    private String block(Scope outer) {
        RandomStatements inner = new RandomStatements(dice, outer.inner(), depth - 1);
        StringBuilder text = new StringBuilder();
        if (dice.oneIn(3)) {
            text.append(inner.declaration(dice.pick(Primitive.ALL), dice.oneIn(5)))
                    .append('\n');
        }
        if (!outer.counters.isEmpty() && !dice.oneIn(3)) {
            text.append("hash = hash * 31 + in.at(" + dice.pick(outer.counters) + " % 3 - 1, 1 - "
                    + dice.pick(outer.counters) + " % 3);\n");
        }
        text.append(inner.statement()).append('\n');
        if (dice.oneIn(2)) {
            text.append(inner.jump()).append('\n').append(inner.observation());
        }
        return "{\n" + text.toString().indent(2) + "}";
    }

    private RandomRecords records() {
        return new RandomRecords(dice, scope, expressions(2).depth());
    }

    private String value(Primitive type) {
        return expressions(2).of(type);
    }

    /** Statements in a switch expression stay shallow, or the two would nest without end. */
    private RandomExpressions expressions(int wanted) {
        return new RandomExpressions(dice, scope, scope.exit.equals("yield") ? 0 : wanted);
    }
}
