package filtersmith.processor.fuzz;

import static filtersmith.processor.fuzz.Primitive.INT;

import filtersmith.Border;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import filtersmith.processor.fuzz.Scope.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A well-typed filter class that follows from a seed. Its result is a hash of all that it computes. Row n of the image
 * returns the hash after step n, so the first pixel that differs points at the statement to blame.
 */
record RandomKernel(int seed, String source, PixelType type, Layout layout, List<Scene> scenes) {
    static final int STEPS = 4;

    /** What follows may be a file of its own. */
    static final String NEXT_FILE = "// The library\n";

    static final String BITS = """
            static long bits(boolean v) { return v ? 3 : 4; }
            static long bits(byte v) { return v + 1000; }
            static long bits(short v) { return v + 2000; }
            static long bits(char v) { return v + 3000; }
            static long bits(int v) { return v; }
            static long bits(long v) { return v + 5000; }
            static long bits(float v) { return Float.floatToIntBits(v) + 6000; }
            static long bits(double v) { return Double.doubleToLongBits(v); }
            """;

    private static final String COLOUR = """
            record Colour(int red, short green, float blue) {
              static Colour of(int hash) { return new Colour(hash++, (short) hash, hash >> 9); }
            }
            """;

    /** Makes a kernel for a small 16s image of one channel. */
    RandomKernel(int seed, String source) {
        this(
                seed,
                source,
                PixelType.S16,
                Layout.C1,
                List.of(new Scene(61, STEPS + 3, Scene.Placement.WHOLE, Border.MIRROR)));
    }

    static RandomKernel of(int seed) {
        return new RandomKernel(seed, new Writer(new Dice(seed), false).filter("Random" + seed));
    }

    /** Returns a kernel with accumulators, from each of the generators in turn. */
    static RandomKernel measuring(int seed) {
        return switch (Math.floorMod(seed, 4)) {
            case 0 -> RandomRowKernels.measuring(seed);
            case 1 -> RandomImageKernels.measuring(seed);
            default -> new RandomKernel(seed, new Writer(new Dice(seed), true).filter("Random" + seed));
        };
    }

    String className() {
        return "fuzzed.Random" + seed;
    }

    private static final class Writer {
        private final Dice dice;
        private final Scope shared;
        private final boolean isWhole;
        private final StringBuilder members = new StringBuilder();

        Writer(Dice dice, boolean measures) {
            this.dice = dice;
            this.isWhole = !measures && dice.oneIn(5);
            this.shared = new Scope(
                    dice.oneIn(12),
                    measures ? RandomAccumulators.HASHES + ".add" : isWhole ? "return Colour.of" : "return",
                    INT,
                    List.of(dice.pick(Primitive.ALL), dice.pick(Primitive.NUMBERS)));
            shared.accumulators = new RandomAccumulators(dice, measures ? 3 : 0);
        }

        String filter(String name) {
            table(dice.pick(Primitive.ALL));
            members.append(RandomRecords.declaration(dice, shared.pair));
            members.append(RandomEnums.DECLARATION)
                    .append(isWhole ? COLOUR : "")
                    .append(BITS);
            for (int i = dice.below(3); i > 0; i--) {
                if (dice.oneIn(3)) {
                    pairHelper();
                } else {
                    helper();
                }
            }
            String library = "";
            if (dice.oneIn(3)) {
                library = NEXT_FILE + "@KernelLibrary class " + name + "Library {\n"
                        + members.toString().replace("private ", "").indent(2) + "}\n";
                members.setLength(0);
            }
            Slot value = new Slot(dice.name("value"), dice.pick(Primitive.ALL), false, true);
            Slot array = new Slot(dice.name("array"), dice.pick(Primitive.ALL), true, false);
            kernel(value, array);
            members.append("@Factory static " + name + "Filter of() { return " + name + "Filter.create("
                    + dice.word("1 -1 2 3 -7 64 1000 Integer.MAX_VALUE Integer.MIN_VALUE") + ", "
                    + dice.pick(value.type().constants()) + ", new " + array.type() + "[] " + constants(array.type())
                    + ", Side." + dice.word("LEFT MIDDLE RIGHT") + ", Pair.FIXED" + shared.accumulators.ofFactory()
                    + "); }\n");
            String output =
                    shared.accumulators.exist() ? "" : " @Output(type = F64" + (isWhole ? ", layout = C3)" : ")");
            return "\n@Filter(types = S16, layouts = C1)" + output + "\nfinal class " + name
                    + (library.isEmpty() ? "" : " extends " + name + "Library") + " {\n"
                    + members.toString().indent(2) + "}\n" + library;
        }

        private void table(Primitive type) {
            String name = dice.name("TABLE");
            members.append("private static final " + type + "[] " + name + " = " + constants(type) + ";\n");
            shared.slots.add(new Slot(name, type, true, false));
        }

        private String constants(Primitive type) {
            return Stream.generate(() -> dice.pick(type.constants()))
                    .limit(Scope.ARRAY_LENGTH)
                    .collect(Collectors.joining(", ", "{", "}"));
        }

        private void helper() {
            Primitive result = dice.pick(Primitive.ALL);
            List<Slot> parameters = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                boolean isArray = dice.oneIn(4);
                parameters.add(new Slot(dice.name("p"), isArray ? INT : dice.pick(Primitive.ALL), isArray, true));
            }
            Scope scope = shared.leftBy("return", result);
            scope.slots.addAll(parameters);
            String name = dice.name("helper");
            String body = "long hash = in.at(0, 0)" + (dice.oneIn(4) ? " + in.white()" : "") + ";\n"
                    + new RandomStatements(dice, scope, 1).statement() + "\nreturn "
                    + new RandomExpressions(dice, scope, 2).of(result) + ";";
            members.append("private static " + result + " " + name + "(IntWindow in" + shared.accumulators.ofHelper()
                    + ", " + declared(parameters) + ") {\n" + body.indent(2) + "}\n");
            shared.helpers.add(new Scope.Helper(name, result, parameters));
        }

        private void pairHelper() {
            Slot number = new Slot(dice.name("p"), INT, false, dice.oneIn(2));
            Scope scope = shared.leftBy("return Pair.of", shared.pair.get(0));
            scope.slots.add(number);
            scope.pairs.add("pair");
            String name = dice.name("pairHelper");
            String body = "long hash = pair.hashed(in.at(0, 0));\n" + new RandomStatements(dice, scope, 1).statement()
                    + "\nreturn " + new RandomRecords(dice, scope, 2).pair() + ";";
            members.append("private static Pair " + name + "(IntWindow in" + shared.accumulators.ofHelper() + ", int "
                    + number.name() + ", Pair pair) {\n" + body.indent(2) + "}\n");
            shared.pairHelpers.add(name);
        }

        private void kernel(Slot value, Slot array) {
            Scope scope = shared.inner();
            List<Slot> parameters = List.of(new Slot("divisor", INT, false, false), value, array);
            scope.slots.addAll(parameters);
            scope.pairs.add("given");
            Slot told = new Slot(dice.name("told"), INT, false, true);
            scope.slots.add(told);
            // A computed offset rules out the tile schedule, whose many copies of the body take long to compile.
            StringBuilder body = new StringBuilder("long hash = " + (dice.oneIn(5) ? "0" : "in.at(x & 1, 0)") + ";\n");
            for (Primitive type : Primitive.ALL) {
                body.append(seeded(type, scope)).append('\n');
            }
            Primitive elements = dice.oneIn(2) ? INT : dice.pick(Primitive.ALL);
            RandomStatements statements = new RandomStatements(dice, scope, 2);
            body.append(statements.declaration(elements, true)).append('\n');
            body.append(dice.word("Pair var") + " pair = " + new RandomRecords(dice, scope, 1).pair() + ";\n");
            scope.pairs.add("pair");
            String exit = scope.leaving("(int) (hash ^ hash >> 32)");
            for (int step = 0; step < STEPS; step++) {
                body.append(statements.statement()).append('\n');
                body.append("if (y == " + step + ") " + exit + "\n");
            }
            for (Slot slot : scope.slots) {
                if (slot.isWritable()) {
                    body.append("hash = hash * 31 + bits(" + slot.name() + (slot.isArray() ? "[x & 3]" : "") + ");\n");
                }
            }
            members.append("@Kernel static " + (shared.accumulators.exist() ? "void" : isWhole ? "Colour" : "int")
                    + " apply(@Radius(1) IntWindow in, @X int x, @Y int y, " + declared(parameters)
                    + ", Side side, Pair given, "
                    + dice.word("@White @Width @Height") + " int " + told.name() + shared.accumulators.ofKernel()
                    + ") {\n"
                    + (body + "hash = given.hashed(pair.hashed(hash)) + side.ordinal();\n" + exit).indent(2) + "}\n");
        }

        /** Declares a variable that the compilers cannot know: an awkward constant or an ordinary value, by pixel. */
        private String seeded(Primitive type, Scope scope) {
            String name = dice.name(type.toString().substring(0, 1));
            String sample = "in.at(" + dice.word("-1 0 1") + ", " + dice.word("-1 0 1") + ")";
            scope.slots.add(new Slot(name, type, false, true));
            if (type == Primitive.BOOLEAN) {
                return "boolean " + name + " = " + sample + " > 0;";
            }
            String ordinary = "(" + type + ") (" + sample + (type.isFloating() ? " * 0.37f)" : " * 0x10000a001L + x)");
            if (type.isNarrow()) {
                return type + " " + name + " = " + ordinary + ";";
            }
            String table = type.name() + "S";
            members.append("private static final " + type + "[] " + table + " = {" + String.join(", ", type.constants())
                    + "};\n");
            return type + " " + name + " = x < 16 ? " + ordinary + " : " + table + "[(" + sample + " + x) & 15];";
        }

        private static String declared(List<Slot> parameters) {
            return parameters.stream()
                    .map(each -> each.type() + (each.isArray() ? "[] " : " ") + each.name())
                    .collect(Collectors.joining(", "));
        }
    }
}
