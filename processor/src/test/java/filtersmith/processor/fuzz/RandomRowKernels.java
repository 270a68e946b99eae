package filtersmith.processor.fuzz;

import filtersmith.Border;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Kernels in which what all pixels share is mixed with what they do not, as the back ends must tell apart. None
 * faults, though many would if they ran a branch that is not taken.
 */
final class RandomRowKernels {
    private static final String INTS = "a b c";
    private static final String FLOATS = "f g h";

    private final Dice dice;
    private final RandomAccumulators accumulators;

    /** Expressions from -2 to 2 that all pixels share. */
    private final List<String> offsets = new ArrayList<>(List.of("0", "1", "-2", "shift", "(step % 3)"));

    private int loops;

    private RandomRowKernels(int seed, boolean measures) {
        this.dice = new Dice(seed);
        this.accumulators = new RandomAccumulators(dice, measures ? 3 : 0);
    }

    static RandomKernel of(int seed) {
        return of(seed, false);
    }

    static RandomKernel measuring(int seed) {
        return of(seed, true);
    }

    private static RandomKernel of(int seed, boolean measures) {
        RandomRowKernels writer = new RandomRowKernels(seed, measures);
        PixelType type = writer.dice.pick(List.of(PixelType.U8, PixelType.U16, PixelType.S16));
        Layout layout = writer.dice.pick(List.of(Layout.values()));
        Border border = writer.dice.pick(Scene.BORDERS);
        String source = """
                @Filter(types = %2$s, layouts = %3$s) %5$s
                final class %1$s {
                    @Kernel static %6$s apply(@Radius(2) IntWindow in, FloatSampler any, @X int x, @Y int y,
                            @Channel int channel, int shift, float[] gains%7$s) {
                        int a = in.at(0, 0), b = in.at(1, 0, 1) + x, c = y, step = 0;
                        float f = in.at(0, 1), g = in.at(-1, 0, 2) * 0.1f, h = 0;
                        long wide = 1;
                        byte narrow = 0;
                        boolean flag = b > 99;
                        int[] list = new int[5];
                %4$s
                        double result = (a ^ 3 * b ^ 5 * c ^ 7 * list[1] ^ narrow ^ wide) + (flag ? 0.5 : 0) + bits(f) + 3.0 * bits(g)
                                + 7.0 * bits(h);
                        %8$s
                    }
                    static int bits(float v) { return Float.floatToIntBits(v); }
                    static int limit(int v, int most) { if (v < 0) return 0; if (v > most) return most; return v; }
                    @Factory static %1$sFilter of() { return %1$sFilter.create(-1, new float[] {1.5f, -0f, 3, -7, 1e30f}%9$s); }
                }
                """.formatted(
                        "Random" + seed,
                        type.name(),
                        layout,
                        writer.statements(6, 2).indent(8),
                        measures ? "" : "@Output(type = F64)",
                        measures ? "void" : "double",
                        writer.accumulators.ofKernel(),
                        measures ? RandomAccumulators.HASHES + ".add((long) (result * 2));" : "return result;",
                        writer.accumulators.ofFactory());
        return new RandomKernel(seed, source, type, layout, List.of(new Scene(37, 6, Scene.Placement.REGIONS, border)));
    }

    private String statements(int most, int depth) {
        return Stream.generate(() -> depth > 0 && dice.oneIn(2) ? compound(depth - 1) : simple())
                .limit(1 + dice.below(most))
                .collect(Collectors.joining("\n"));
    }

    private String block(int depth) {
        return " {\n" + statements(3, depth).indent(4) + "}";
    }

    private String simple() {
        if (accumulators.exist() && dice.oneIn(2)) {
            return accumulators.add(type -> type.isFloating() ? floating(dice.below(2)) : addend(), false) + ";";
        }
        return switch (dice.below(12)) {
            case 0, 1, 2 -> dice.word(INTS) + dice.word("= += ^=") + integer(3) + ";";
            case 3, 4, 5 -> dice.word(FLOATS) + dice.word("= += +=") + floating(3) + ";";
            case 6 -> dice.oneIn(2) ? "{ int t = a; a = b; b = t; }" : "{ float t = f; f = g; g = h; h = t; }";
            case 7 -> "list[" + offset() + " + 2] " + dice.word("= +=") + integer(2) + ";";
            case 8 -> "flag " + dice.word("= ^=") + condition(1) + ";";
            case 9 -> dice.word("narrow wide") + dice.word("+= <<= *=") + integer(1) + ";";
            case 10 -> "step++;";
            default -> "{ float w = " + floating(2) + "; f += w * in.at(" + offset() + ", 0); h += w; }";
        };
    }

    private String compound(int depth) {
        String value = dice.word(INTS);
        return switch (dice.below(12)) {
            case 0, 1, 2, 3 -> loop(depth);
            case 4, 5 -> "if (" + condition(2) + ")" + block(depth);
            case 6, 7 -> "if (" + condition(1) + ")" + block(depth) + " else" + block(depth);
            case 8 ->
                "if ((%1$s & 7) < 5) {\nh += gains[%1$s & 7] + in.at((%1$s & 7) - 2, 0) + 99 / ((%1$s & 7) - 6);\n%2$s\n}"
                        .formatted(value, loop(0));
            case 9 ->
                "if (" + condition(0) + " && y == " + dice.below(6) + ") return"
                        + (accumulators.exist() ? "" : " " + floating(1)) + ";";
            case 10 -> "if (" + value + " * 0 == 1) {\nh += gains[shift];\n" + loop(0) + "\n}";
            default -> dice.oneIn(2) ? "while ((" + value + " & 3) != 0) " + value + "++;" : "list[a & 3]++;";
        };
    }

    private String loop(int depth) {
        String counter = "k" + loops++;
        offsets.add(counter);
        String exit = dice.oneIn(3)
                ? "if (" + (dice.oneIn(2) ? condition(0) : counter + " == shift + 2") + ") "
                        + dice.word("break; continue;")
                : "";
        String text = "for (int %1$s = %2$s; %1$s <= 2; %1$s++) {\n%3$s%4$s}"
                .formatted(
                        counter,
                        dice.word("-2 0 shift in.minDx()"),
                        exit.indent(4),
                        statements(3, depth).indent(4));
        offsets.remove(counter);
        return text;
    }

    /** Returns an int that often is the same for all samples, each of which must still add it. */
    private String addend() {
        return dice.oneIn(3) ? offset() : integer(dice.below(2));
    }

    private String offset() {
        return dice.pick(offsets);
    }

    private String tap() {
        return "in.at(" + offset() + ", " + offset() + (dice.oneIn(3) ? ", " + dice.below(3) : "") + ")";
    }

    private String integer(int depth) {
        if (depth == 0) {
            return dice.oneIn(3) ? tap() : dice.word("a b c a b c x y channel narrow 77 Integer.MIN_VALUE");
        }
        String left = integer(depth - 1);
        return switch (dice.below(10)) {
            case 0 -> "Math." + dice.word("min max") + "(" + left + ", " + integer(depth - 1) + ")";
            case 1 -> "(" + condition(depth - 1) + " ? " + left + " : " + integer(0) + ")";
            case 2 -> "(" + left + " " + dice.word("/8 /7 %5 >>3 >>>shift <<a") + ")";
            case 3 -> dice.word("Math.abs (short) (char) ~") + "(" + left + ")";
            case 4 -> "(int) " + dice.word("Math.floor Math.rint +") + "(" + floating(depth - 1) + ")";
            case 5 -> dice.oneIn(2) ? "list[" + offset() + " + 2]" : "in.at(limit(" + left + ", 2), " + offset() + ")";
            default -> "(" + left + " " + dice.word("+ - * & |") + " " + integer(depth - 1) + ")";
        };
    }

    private String floating(int depth) {
        if (depth == 0) {
            return dice.oneIn(4) ? "(float) " + integer(0) : dice.word("f g h f g h 0.25f -0f gains[channel]");
        }
        String left = floating(depth - 1);
        return switch (dice.below(10)) {
            case 0 -> "Math." + dice.word("min max") + "(" + left + ", " + floating(depth - 1) + ")";
            case 1 -> "(" + condition(depth - 1) + " ? " + left + " : " + floating(0) + ")";
            case 2 -> "(float) " + dice.word("Math.sqrt Math.abs FloatMath.sin -") + "(" + left + ")";
            case 3 -> "any.at(x + " + offset() + ", " + integer(depth - 1) + (dice.oneIn(3) ? ", x % 3)" : ")");
            case 4 -> "gains[" + (dice.oneIn(2) ? offset() + " + 2" : integer(depth - 1) + " & 3") + "]";
            default -> "(" + left + " " + dice.word("+ - * /") + " " + floating(depth - 1) + ")";
        };
    }

    private String condition(int depth) {
        String comparison = " " + dice.word("< <= > >= == !=") + " ";
        return switch (dice.below(depth == 0 ? 6 : 8)) {
            case 0 -> dice.word("flag !flag (x&7)!=0 (a&15)==0");
            case 1 -> dice.word("channel y step") + comparison + offset();
            case 2, 3 -> integer(depth) + comparison + integer(0);
            case 4, 5 -> floating(depth) + comparison + floating(0);
            default -> "(" + condition(depth - 1) + " " + dice.word("&& ||") + " " + condition(depth - 1) + ")";
        };
    }
}
