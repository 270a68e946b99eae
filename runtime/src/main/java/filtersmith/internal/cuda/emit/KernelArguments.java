package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.cuda.schedule.DivisorKind;
import filtersmith.internal.cuda.schedule.InputKind;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.cuda.schedule.StageKind;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.ValueKind;
import filtersmith.internal.graph.Binding;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Lays out what every schedule passes to its kernel: the images, and each stage's masks and values. */
final class KernelArguments {
    private static final CStruct TARGET = new CStruct("fs::Target");
    private static final int IMAGE = TARGET.field("image", PictureFields.TYPE.bytes());
    private static final int ALPHA = TARGET.field("alpha", PictureFields.TYPE.bytes());
    private static final int FAULTS = TARGET.field("faults", 8);

    private static final CStruct POSITION = new CStruct("fs::Position");
    private static final int X = POSITION.field("x", 4);
    private static final int Y = POSITION.field("y", 4);

    /** Every {@code fs::MemoryArray} lies like this one. */
    private static final CStruct MEMORY_ARRAY = new CStruct("fs::MemoryBytes");

    private static final int ELEMENTS = MEMORY_ARRAY.field("elements", 8);
    private static final int COUNT = MEMORY_ARRAY.field("count", 4);

    static {
        MEMORY_ARRAY.align(Long.BYTES);
    }

    private static final int MOST_INLINE_BYTES = 2048;
    /** Each switch that is compiled in doubles the kernels that a filter may need. */
    private static final int MOST_COMPILED_SWITCHES = 4;

    private final Task task;
    private final boolean knownSizes;
    private final ArgumentLayout layout = new ArgumentLayout();
    private final int targetAt = layout.add(TARGET, "to");
    private final List<Integer> picturesAt = new ArrayList<>();
    private final int[] positionsAt;
    private final List<List<String>> values = new ArrayList<>();
    private final List<List<String>> divisors = new ArrayList<>();
    private int arrays;
    private int switches;

    /** With {@code knownSizes}, the sizes of small masks and arrays are compiled in, and loops over them unrolled. */
    KernelArguments(Task task, boolean knownSizes) {
        this.task = task;
        this.knownSizes = knownSizes;
        layout.check(Reciprocal.TYPE);
        int stages = task.stages().size();
        for (int stage = 0; stage < stages; stage++) {
            for (int i = 0; i < task.stages().get(stage).inputs().size(); i++) {
                addInput(stage, i);
            }
        }
        positionsAt = IntStream.range(0, stages)
                .map(stage -> layout.add(POSITION, "position" + stage))
                .toArray();
        IntStream.range(0, stages).forEach(this::addValues);
    }

    private void addInput(int stage, int index) {
        InputKind input = task.stages().get(stage).inputs().get(index);
        boolean fixed = isFixed(stage, input);
        int number = picturesAt.size();
        picturesAt.add(layout.size());
        layout.bind(
                stage,
                PictureFields.TYPE,
                "in" + number,
                (binding, to, at) -> PictureFields.putBorder(to.bytes(), at, binding.border(), input.format()));
        layout.bind(
                stage,
                MaskFields.TYPE,
                "mask" + number,
                (binding, to, at) -> MaskFields.put(to, at, binding.masks().get(index), fixed));
    }

    private void addValues(int stage) {
        StageKind kind = task.stages().get(stage);
        values.add(IntStream.range(0, kind.values().size())
                .mapToObj(i -> value(
                        stage, kind.values().get(i), binding -> binding.values().get(i)))
                .toList());
        divisors.add(IntStream.range(0, kind.divisors().size())
                .mapToObj(i -> divisor(
                        stage, kind.divisors().get(i), kind.traits().divisors().get(i)))
                .toList());
    }

    private String divisor(int stage, DivisorKind kind, int value) {
        String by = layout.bind(
                stage,
                Reciprocal.TYPE,
                "by" + layout.size(),
                (binding, to, at) ->
                        new Reciprocal(ValueKind.intOf(binding.values().get(value))).put(to.bytes(), at));
        return template("Divisor", kind) + "{faults, " + by + "}";
    }

    /** Adds a value, and returns it in C++. */
    String value(int stage, ValueKind kind, Function<Binding, Object> value) {
        if (kind instanceof ValueKind.Elements elements) {
            return array(stage, elements, value);
        } else if (kind instanceof ValueKind.Switch flag && switches++ < MOST_COMPILED_SWITCHES) {
            return String.valueOf(flag.on());
        }
        Scalar type = kind instanceof ValueKind.Single single ? single.type() : Scalar.BOOLEAN;
        return layout.bind(stage, CTypes.javaName(type), "value" + layout.size(), type.bytes(), (binding, to, at) -> {
            Object given = value.apply(binding);
            switch (type) {
                case BOOLEAN -> to.bytes().put(at, (byte) ((Boolean) given ? 1 : 0));
                case FLOAT -> to.bytes().putFloat(at, (Float) given);
                case DOUBLE -> to.bytes().putDouble(at, (Double) given);
                case LONG -> to.bytes().putLong(at, (Long) given);
                default -> to.bytes().putInt(at, ValueKind.intOf(given));
            }
        });
    }

    private String array(int stage, ValueKind.Elements kind, Function<Binding, Object> array) {
        String name = "array" + arrays++;
        int length = kind.inlineLength();
        if (knownSizes && length >= 0 && layout.size() + length * kind.type().bytes() <= MOST_INLINE_BYTES) {
            return layout.bind(
                    stage,
                    template("InlineArray", kind.type(), length),
                    name,
                    Math.max(1, length) * kind.type().bytes(),
                    (binding, to, at) -> to.bytes().put(at, CTypes.bytesOf(array.apply(binding))));
        }
        layout.check(MEMORY_ARRAY);
        return layout.bind(
                stage,
                template("MemoryArray", kind.type(), kind.leastLength()),
                name,
                MEMORY_ARRAY.bytes(),
                (binding, to, at) -> {
                    Object elements = array.apply(binding);
                    to.point(at + ELEMENTS, CTypes.bytesOf(elements));
                    to.bytes().putInt(at + COUNT, Array.getLength(elements));
                });
    }

    ArgumentLayout layout() {
        return layout;
    }

    boolean knownSizes() {
        return knownSizes;
    }

    /** Returns whether a mask's size is compiled in. Only the scheduled stage may leave it to the launch. */
    boolean isFixed(int stage, InputKind input) {
        return input.declared()
                || stage != task.scheduled()
                || (knownSizes && input.reach().isSmall());
    }

    List<String> values(int stage) {
        return values.get(stage);
    }

    List<String> divisors(int stage) {
        return divisors.get(stage);
    }

    /** Returns the offset of an input's {@code fs::Picture}. */
    int pictureAt(int input) {
        return picturesAt.get(input);
    }

    /** Writes a call's images and positions. */
    void putImages(ByteBuffer to, Call call, Launcher launcher) {
        PictureFields.put(to, targetAt + IMAGE, call.output(), launcher);
        PictureFields.put(to, targetAt + ALPHA, call.alphaSource(), launcher);
        to.putLong(targetAt + FAULTS, launcher.faultRecord());
        for (int i = 0; i < picturesAt.size(); i++) {
            if (i < call.inputs().size()) {
                PictureFields.put(to, pictureAt(i), call.inputs().get(i), launcher);
            } else {
                PictureFields.putBounds(to, pictureAt(i), Task.inputOf(call, i));
            }
        }
        for (int stage = 0; stage < positionsAt.length; stage++) {
            Pass.Step step = call.pass().steps().get(stage);
            to.putInt(positionsAt[stage] + X, step.x()).putInt(positionsAt[stage] + Y, step.y());
        }
    }
}
