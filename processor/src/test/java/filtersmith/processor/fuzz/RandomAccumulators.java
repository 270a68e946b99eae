package filtersmith.processor.fuzz;

import static filtersmith.processor.fuzz.Primitive.FLOAT;
import static filtersmith.processor.fuzz.Primitive.INT;
import static filtersmith.processor.fuzz.Primitive.LONG;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The accumulators of a random measuring kernel, and calls of their {@code add}. Floating sums get only small multiples
 * of a quarter, so that their order cannot matter and all results must agree exactly.
 */
final class RandomAccumulators {
    /** Those of a kernel that returns its result. */
    static final RandomAccumulators NONE = new RandomAccumulators(new Dice(0), 0);

    /** Gets one hash from each sample, where the kernel would return it. */
    static final String HASHES = "hashes";

    private static final int GIVEN_BINS = 37;

    private enum Addend {
        CONSTANT,
        BOUNDED,
        INT,
        LONG,
        FLOAT,
        MIXED
    }

    /** Has no bins if it has 0. */
    private record Declared(String type, String name, int bins, Addend addend) {}

    private final Dice dice;
    private final List<Declared> all = new ArrayList<>();

    RandomAccumulators(Dice dice, int count) {
        this.dice = dice;
        for (int i = 0; i < count; i++) {
            boolean isBinned = dice.oneIn(2);
            all.add(new Declared(
                    dice.word(isBinned ? "Sums Counts Minima Maxima" : "Sum Count Min Max"),
                    dice.name("measured"),
                    isBinned ? dice.pick(List.of(1, 4, GIVEN_BINS, GIVEN_BINS, 256, 20_000)) : 0,
                    dice.pick(List.of(Addend.values()))));
        }
    }

    boolean exist() {
        return !all.isEmpty();
    }

    /** Returns what follows the kernel's other parameters. */
    String ofKernel() {
        return exist() ? ", Sum " + HASHES + each(own -> bins(own) + own.type + " " + own.name) + ", int slots" : "";
    }

    /** Returns what follows the other arguments of {@code create}. */
    String ofFactory() {
        return exist() ? ", " + GIVEN_BINS : "";
    }

    String ofHelper() {
        return exist() ? each(own -> own.type + " " + own.name) + ", int slots" : "";
    }

    String ofCall() {
        return exist() ? each(Declared::name) + ", slots" : "";
    }

    /** Returns a call without its semicolon, given ways to write an int, a long and a float. */
    String add(Function<Primitive, String> numbers, boolean mayFault) {
        Declared own = dice.pick(all);
        List<String> arguments = new ArrayList<>();
        if (own.bins > 0) {
            arguments.add(bin(own.bins, numbers, mayFault));
        }
        if (!own.type.startsWith("Count")) {
            arguments.add(value(own, numbers));
        }
        return own.name + ".add(" + String.join(", ", arguments) + ")";
    }

    private String bin(int bins, Function<Primitive, String> numbers, boolean mayFault) {
        String end = bins == GIVEN_BINS && dice.oneIn(2) ? "slots" : Integer.toString(bins);
        return switch (dice.below(4)) {
            case 0 -> Integer.toString(dice.below(bins));
            case 1 -> "(" + numbers.apply(INT) + ") & " + (Integer.highestOneBit(bins) - 1);
            case 2 -> "Math.max(0, Math.min(" + numbers.apply(INT) + ", " + end + " - 1))";
            default -> "Math.floorMod(" + numbers.apply(INT) + ", " + end + (mayFault ? " + 1)" : ")");
        };
    }

    private String value(Declared own, Function<Primitive, String> numbers) {
        return switch (own.addend) {
            case CONSTANT -> dice.word("1 1 -3 70000 5L");
            case BOUNDED -> bounded(numbers) + " " + dice.word("+ - * * /") + " " + dice.word("3 65536 1000000007L");
            case INT -> numbers.apply(INT);
            case LONG -> numbers.apply(LONG);
            case FLOAT, MIXED ->
                own.addend == Addend.MIXED && dice.oneIn(2)
                        ? bounded(numbers) + " * " + dice.word("257 257L 0.25")
                        : own.type.startsWith("Sum") ? bounded(numbers) + " * 0.25f" : numbers.apply(FLOAT);
        };
    }

    private String bounded(Function<Primitive, String> numbers) {
        String number = "(" + numbers.apply(INT) + ")";
        return dice.oneIn(2)
                ? "(" + number + " " + dice.word("&255 %1000 >>16") + ")"
                : dice.word("(byte) (short) (char)") + " " + number;
    }

    private static String bins(Declared own) {
        return own.bins == 0 ? "" : own.bins == GIVEN_BINS ? "@Bins(from = \"slots\") " : "@Bins(" + own.bins + ") ";
    }

    private String each(Function<Declared, String> text) {
        return all.stream().map(own -> ", " + text.apply(own)).collect(Collectors.joining());
    }
}
