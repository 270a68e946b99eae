package filtersmith.processor.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a kernel around weighted sums of a window, which general random kernels hardly ever hold. */
final class RandomSums {
    private final Dice dice;
    private final int radiusX;
    private final int radiusY;
    private final List<String> variables = new ArrayList<>();
    private final StringBuilder members = new StringBuilder();
    private int names;

    private RandomSums(int seed) {
        dice = new Dice(seed);
        radiusY = dice.below(3);
        radiusX = radiusY == 0 ? 4 + dice.below(2) : 1 + dice.below(2);
    }

    static RandomKernel of(int seed) {
        return new RandomKernel(seed, new RandomSums(seed).source("Random" + seed));
    }

    private String source(String className) {
        StringBuilder body = new StringBuilder();
        for (int i = dice.below(3); i >= 0; i--) {
            String variable = "sum" + names++;
            body.append(dice.word("int int int int long long short") + " " + variable + " = 7;\n");
            variables.add(variable);
            body.append(dice.oneIn(3) ? change() : "").append(accumulation(variable));
            body.append(dice.oneIn(2) ? change() : "");
        }
        return "@Filter(types = S16, layouts = C1) @Output(type = F64) class " + className + " {\n"
                + "@Kernel static long apply(@Radius(x = " + radiusX + ", y = " + radiusY
                + ") IntWindow in, @X int x) {\n" + body + "return " + String.join(dice.word("^ + -"), variables)
                + ";\n}\n" + members + "}\n";
    }

    private String accumulation(String variable) {
        int width = 2 * radiusX + 1;
        List<Integer> weights = weights(width, 2 * radiusY + 1);
        String name = "weights" + names++;
        String list = weights.stream().map(String::valueOf).collect(Collectors.joining(", ", "{", "};\n"));
        String tap = "in.at(i % " + width + " - " + radiusX + ", i / " + width + " - " + radiusY + ")";
        String add = variable + dice.word("+= += -=");
        String spelt = IntStream.range(0, weights.size())
                .mapToObj(
                        i -> weights.get(i) + " * in.at(" + (i % width - radiusX) + ", " + (i / width - radiusY) + ")")
                .collect(Collectors.joining(" + "));
        return switch (dice.below(5)) {
            case 0 -> add + spelt + ";\n";
            case 1 -> {
                members.append("static int " + name + "(IntWindow in, int bias) { return bias + " + spelt + "; }\n");
                yield add + name + "(in, " + dice.word("x 3 in.at(0,0) x*x") + ");\n";
            }
            case 2 ->
                "int[] " + name + " = " + list + "{ int i = 0; do { " + add + name + "[i] * " + tap
                        + "; } while (++i < " + name + ".length); }\n";
            default -> {
                members.append("private static final int[] " + name + " = " + list);
                String extra = dice.pick(
                        List.of("", "", "if (i == 3) continue;", "if (i > 11) break;", "if (i == x) continue;"));
                yield "for (int i = 0; i < " + name + ".length; i++) { " + extra + add
                        + dice.pick(List.of("", "(long) ")) + name + "[i] * " + tap + "; }\n";
            }
        };
    }

    private List<Integer> weights(int width, int height) {
        int scale = dice.pick(List.of(1, 1, 1, -1, 6, 40_000, 1 << 28));
        int spread = dice.pick(List.of(1, 4, 200));
        int[] row = IntStream.range(0, width).map(i -> 1 + dice.below(spread)).toArray();
        int[] column =
                IntStream.range(0, height).map(i -> 1 + dice.below(spread)).toArray();
        boolean isSeparable = dice.oneIn(2);
        int bump = dice.oneIn(3) ? dice.below(50) : 0;
        List<Integer> weights = IntStream.range(0, width * height)
                .map(i -> isSeparable ? row[i % width] * column[i / width] : dice.below(2 * spread + 1) - spread)
                .map(weight -> weight * scale)
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        weights.set(weights.size() / 2, weights.get(weights.size() / 2) - bump);
        return weights;
    }

    private String change() {
        return dice.pick(List.of(
                                "A <<= 35;",
                                "A *= -3;",
                                "A /= 5;",
                                "A += x;",
                                "A -= B;",
                                "A += Integer.MAX_VALUE;",
                                "A += (int) B;",
                                "A ^= B++ + B;",
                                "if (A < 0) A = 1;",
                                "if (x % 2 == 0) { A += B; } else { B--; }",
                                "if (x % 5 == 0) return B;",
                                "for (int j = 0; j < x % 3; j++) { long copy = A; A += copy + B; }",
                                "switch (x % 3) { case 0: A++; case 1: A += B; break; default: }"))
                        .replaceAll("\\bA\\b", dice.pick(variables))
                        .replaceAll("\\bB\\b", dice.pick(variables))
                + "\n";
    }
}
