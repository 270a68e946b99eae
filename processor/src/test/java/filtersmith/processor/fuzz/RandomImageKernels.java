package filtersmith.processor.fuzz;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static java.util.stream.Collectors.joining;

import filtersmith.Border;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Kernels that read images as real ones do, and so reach every schedule. Each has one variant, one border and one
 * placement, since a GPU compiles for each of those. All their arithmetic is exact, so bits must agree.
 */
final class RandomImageKernels {
    private enum Kind {
        WINDOW_LOOP,
        COMPUTED_OFFSETS,
        SAMPLER_TAPS,
        POINT,
        REDUCTIONS,
        MASK_LOOP
    }

    private final Dice dice;
    private final Kind kind;
    private final PixelType type;
    private final Layout layout;

    /** How many numbers the kernel returns. */
    private final int channels;

    private final RandomAccumulators accumulators;
    private final String number;
    private final boolean hasGuide;
    private final boolean isGuideGray;
    private final int reachX;
    private final int reachY;

    private RandomImageKernels(int seed, boolean measures) {
        dice = new Dice(seed);
        accumulators = new RandomAccumulators(dice, measures ? 2 : 0);
        kind = Kind.values()[Math.floorMod(measures ? seed / 4 : seed, Kind.values().length)];
        type = dice.pick(kind == Kind.POINT ? List.of(U8, U8, U16, S16) : List.of(U8, U8, U16, S16, F32, F32, F64));
        layout = dice.pick(List.of(Layout.values()));
        boolean isWhole =
                !measures && layout != Layout.C1 && kind != Kind.REDUCTIONS && dice.oneIn(kind == Kind.POINT ? 5 : 2);
        channels = !isWhole ? 1 : layout == Layout.AC4 ? 3 + dice.below(2) : layout.channels();
        number = type == F64 ? "double" : type == F32 || dice.oneIn(2) ? "float" : "int";
        hasGuide = dice.oneIn(kind == Kind.POINT ? 6 : 3);
        isGuideGray = dice.oneIn(2);
        reachX = 3 + dice.below(6);
        reachY = dice.oneIn(4) ? dice.below(9) : reachX;
    }

    static RandomKernel of(int seed) {
        return of(seed, false);
    }

    /** Takes every fourth seed. */
    static RandomKernel measuring(int seed) {
        return of(seed, true);
    }

    private static RandomKernel of(int seed, boolean measures) {
        RandomImageKernels writer = new RandomImageKernels(seed, measures);
        Border border = Scene.BORDERS.get(Math.floorMod(seed, Scene.BORDERS.size()));
        Scene.Placement placement = writer.dice.pick(List.of(Scene.Placement.values()));
        // A window needs a block that lies wholly inside, and a table enough samples to pay for its launch.
        int side = measures || writer.kind != Kind.POINT ? 75 : writer.layout == Layout.C1 ? 903 : 521;
        return new RandomKernel(
                seed,
                writer.filter("Random" + seed),
                writer.type,
                writer.layout,
                List.of(new Scene(side + 2, side, placement, border), new Scene(5, 3, placement, border)));
    }

    private String filter(String name) {
        boolean takesMask = kind == Kind.MASK_LOOP || (kind == Kind.REDUCTIONS && dice.oneIn(2));
        String prefix = Character.toUpperCase(number.charAt(0)) + number.substring(1);
        String window = kind == Kind.POINT
                ? "@Radius(0) " + prefix + "Window"
                : "@Radius(x = " + reachX + ", y = " + reachY + ") " + prefix + "Window";
        String mask = takesMask ? mask() + ", " : "";
        String guide = (isGuideGray ? "@Input(layout = C1) " : "") + (takesMask ? prefix + "Window" : window);
        String body = switch (kind) {
            case WINDOW_LOOP, MASK_LOOP -> windowLoop();
            case COMPUTED_OFFSETS -> computedOffsets();
            case SAMPLER_TAPS -> samplerTaps();
            case POINT -> point();
            case REDUCTIONS -> reductions();
        };
        return """

                @Filter(types = %1$s, layouts = %2$s) %3$s
                final class %4$s {
                  record Three(%5$s a, %5$s b, %5$s c) {}
                  record Four(%5$s a, %5$s b, %5$s c, %5$s d) {}
                  @Kernel static %6$s apply(%7$s in, %8$s@X int x, @Y int y, %9$sint shift, float scale%16$s) {
                    %5$s total = 1;
                %10$s%11$s    %12$s
                  }
                  @Factory static %4$sFilter of() { return %4$sFilter.create(%13$s%14$d, %15$sf%17$s); }
                }
                """.formatted(
                type.name(),
                layout,
                accumulators.exist() || dice.oneIn(2) ? "" : "@Output(type = " + dice.word("U8 S16 F32 F64") + ")",
                name,
                number,
                accumulators.exist() ? "void" : channels == 1 ? number : channels == 3 ? "Three" : "Four",
                kind == Kind.SAMPLER_TAPS ? prefix + "Sampler" : takesMask ? prefix + "Window" : window,
                hasGuide ? guide + " guide, " : "",
                channels == 1 ? "@Channel int channel, " : "",
                each(c -> number + " sum" + c + " = 0;").indent(4),
                body.indent(4),
                accumulators.exist() ? measurement() : "return " + result() + ";",
                hasGuide ? mask + mask : mask,
                dice.below(7) - 3,
                dice.word("0.004 0.37 0.98 1.5"),
                accumulators.ofKernel(),
                accumulators.ofFactory());
    }

    private String mask() {
        int width = 2 * reachX + dice.below(2);
        int height = 2 * reachY + 1;
        return switch (dice.below(4)) {
            case 0 -> "Mask.disk(" + reachX + ")";
            case 1 -> "Mask.cross(" + (width | 1) + ", " + height + ")";
            case 2 -> "Mask.rectangle(" + width + ", " + height + ")";
            default ->
                "Mask.rectangle(" + width + ", " + height + ").withAnchor(" + dice.below(width) + ", "
                        + dice.below(height) + ")";
        };
    }

    private String result() {
        String values = IntStream.range(0, channels)
                .mapToObj(c -> "sum" + c + " / total")
                .collect(joining(", "));
        return channels == 1 ? values : "new " + (channels == 3 ? "Three(" : "Four(") + values + ")";
    }

    private String measurement() {
        return RandomAccumulators.HASHES + ".add(Double.doubleToLongBits(" + result() + ") % 1000000007);\n"
                + add(result());
    }

    private String add(String value) {
        return accumulators.add(type -> "(" + type + ") (" + value + ")", false) + ";\n";
    }

    private String windowLoop() {
        boolean overMask = kind == Kind.MASK_LOOP || dice.oneIn(3);
        boolean counts = dice.oneIn(5);
        String bounds = "for (int d%1$s = %2$s; d%1$s <= %3$s; d%1$s++)";
        String bin = "bins[(int) " + read("in", "dx, dy", 0) + " & 7]";
        return (counts ? "int[] bins = new int[8];\n" : "") + "search: "
                + (overMask
                        ? bounds.formatted("y", "in.minDy()", "in.maxDy()")
                        : bounds.formatted("y", -reachY, reachY))
                + " "
                + (overMask
                        ? bounds.formatted("x", "in.minDx()", "in.maxDx()")
                        : bounds.formatted("x", -reachX, reachX))
                + " {\n"
                + ((overMask ? "if (!in.isOn(dx, dy)) continue;\n" : "")
                                + (counts ? bin + "++;\n" : "")
                                + cell("dx, dy"))
                        .indent(2)
                + "}\n" + (counts ? "total += bins[x & 7];" : "");
    }

    private String computedOffsets() {
        String source = dice.oneIn(2) ? "shift" : "(int) " + read(guide(), "0, 0", 0);
        return "search: for (int n = 0; n < " + dice.word("2 9 shift+7") + "; n++) {\n"
                + ("int dx = Math.floorMod(" + source + " * n + shift, " + (2 * reachX + 1) + ") - " + reachX + ";\n"
                                + "int dy = Math.max(-" + reachY + ", Math.min(" + reachY + ", " + source + " - n));\n"
                                + cell("dx, dy"))
                        .indent(2)
                + "}";
    }

    private String samplerTaps() {
        int taps = 1 + dice.below(6);
        String bend = hasGuide ? " + ((int) " + read("guide", "0, 0", 0) + " & 7)" : "";
        return "int left = (int) Math.floor(x * scale - y * " + dice.word("0 0.17f -1.3f") + ")" + bend + ";\n"
                + "int top = (int) Math.floor(y * scale + x * " + dice.word("0 0.17f 0.9f") + ") + shift;\n"
                + "search: for (int dy = 0; dy < " + taps + "; dy++) for (int dx = -1; dx < " + taps + "; dx++) {\n"
                + cell("left + dx, top + dy").indent(2) + "}\n" + between();
    }

    private String between() {
        String read = "in." + dice.word("linear linear cubic") + "(x * scale - " + dice.word("0 0.17f*y 1e30f*(y&1)")
                + ", y * 0.25f + shift";
        return each(c -> "sum" + c + " += " + read + (channels == 1 ? "" : ", " + c) + ");");
    }

    /** Weighs one place, and adds it to the sums. */
    private String cell(String place) {
        String source = kind == Kind.SAMPLER_TAPS ? "in" : guide();
        String own = read(source, kind == Kind.SAMPLER_TAPS ? "left, top" : "0, 0", 0);
        String step = "Math.abs(" + read(source, place, 0) + " - " + own + ")";
        String weight = switch (dice.below(5)) {
            case 0 -> "1 + (dx * dx + dy & 3)";
            case 1 -> step + " < 90 ? 2 : 1";
            case 2 -> "(" + number + ") (8 * FloatMath.exp((float) -" + step + " * scale))";
            case 3 -> read(source, place, 0) + " > " + own + " ? 1 : 0";
            default -> "1 + (x + y + dx & 1)";
        };
        String guard =
                dice.oneIn(2) ? "" : "if (!(" + step + " < 200)) " + dice.word("continue continue break") + ";\n";
        return guard + (dice.oneIn(6) ? "if (total > 40) break search;\n" : "") + number + " weight = " + weight + ";\n"
                + (accumulators.exist() ? add(dice.oneIn(2) ? step : "dx") : "")
                + each(c -> "sum" + c + " += weight * " + read("in", place, c) + ";") + "\ntotal += weight;";
    }

    private String point() {
        String twist = dice.oneIn(5) ? " + " + dice.word(channels == 1 ? "x channel" : "x y") : "";
        return each(c -> {
            String sample =
                    "(" + read("in", "0, 0", c) + (hasGuide ? " - " + read("guide", "0, 0", c) : "") + twist + ")";
            String power = "FloatMath.pow(Math.abs(" + sample + " * 0.01f), scale)";
            return "sum" + c + " = (" + number + ") (100 * " + costly(costly(power)) + ");";
        });
    }

    private String costly(String operand) {
        return switch (dice.below(4)) {
            case 0 -> "FloatMath.pow(Math.abs(" + operand + "), scale)";
            case 1 -> "FloatMath.atan2(" + operand + ", scale)";
            case 2 -> "(float) Math.sqrt(FloatMath.exp(FloatMath.sin(" + operand + ")))";
            default -> "FloatMath." + dice.word("log sin cos") + "(" + operand + ")";
        };
    }

    private String reductions() {
        String exact = "variance() variance() percentile(10*shift+30) percentile(90) median() min() max()"
                + (number.equals("int") ? " sum()" : "");
        return "sum0 = (" + number + ") (in." + dice.word(exact) + " - " + guide() + "."
                + dice.word(dice.oneIn(2) ? exact : "at(0,0)") + " / 2);";
    }

    private String guide() {
        return hasGuide ? "guide" : "in";
    }

    /** Mostly reads the channel that is being computed. */
    private String read(String input, String place, int channel) {
        boolean crosses = dice.oneIn(kind == Kind.POINT ? 10 : 5);
        String named = crosses ? ", " + dice.below(layout == Layout.C3 ? 3 : 4) : channels == 1 ? "" : ", " + channel;
        return input + ".at(" + place + named + ")";
    }

    private String each(IntFunction<String> statement) {
        return IntStream.range(0, channels).mapToObj(statement).collect(joining("\n"));
    }
}
