package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.Border;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.cuda.schedule.InputKind;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.cuda.schedule.StageKind;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.ValueKind;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Binding;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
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
    static final CStruct MEMORY_ARRAY = new CStruct("fs::MemoryBytes");

    static final int ELEMENTS = MEMORY_ARRAY.field("elements", 8);
    static final int COUNT = MEMORY_ARRAY.field("count", 4);
    private static final int MEMORY_ARRAY_BYTES = MEMORY_ARRAY.align(Long.BYTES);

    private static final int MOST_INLINE_BYTES = 2048;
    private static final int FEW_INLINE_BYTES = 128;
    /** Each switch that is compiled in doubles the kernels that a filter may need. */
    private static final int MOST_COMPILED_SWITCHES = 4;

    final boolean knownSizes;
    final ArgumentLayout layout = new ArgumentLayout();
    /** By input: the offset of its {@code fs::Picture}. */
    final List<Integer> picturesAt = new ArrayList<>();
    // By stage, in C++.
    final List<List<String>> values = new ArrayList<>();
    final List<List<String>> divisors = new ArrayList<>();

    private final Task task;
    private final int[] targetsAt;
    private final int[] positionsAt;
    /** By input, up to the last one that is stored: its index among a call's images, or -1 if it is only computed. */
    private final int[] storedAs;

    private final List<SamplerField> periods = new ArrayList<>();
    private final List<SamplerField> fences = new ArrayList<>();
    private int arrays;
    private int switches;

    private record SamplerField(int input, int at, Border.Mode mode) {}

    /** With {@code knownSizes}, the sizes of small masks and arrays are compiled in, and loops over them unrolled. */
    KernelArguments(Task task, boolean knownSizes) {
        this.task = task;
        this.knownSizes = knownSizes;
        targetsAt = new int[task.outputs().size()];
        Arrays.setAll(targetsAt, output -> layout.add(TARGET, targetName(output)));
        int stages = task.stages().size();
        for (int stage = 0; stage < stages; stage++) {
            for (int i = 0; i < task.stages().get(stage).inputs().size(); i++) {
                addInput(stage, i);
            }
        }
        positionsAt = new int[stages];
        Arrays.setAll(positionsAt, stage -> layout.add(POSITION, "position" + stage));
        IntStream.range(0, stages).forEach(this::addValues);
        int addressed = task.inputCount();
        while (addressed > 0 && !task.sourceOf(addressed - 1).stored()) {
            addressed--;
        }
        storedAs = new int[addressed];
        Arrays.setAll(
                storedAs,
                input -> task.sourceOf(input).stored() ? task.sourceOf(input).number() : -1);
        for (int input = 0; input < task.inputCount(); input++) {
            InputKind kind = task.input(input);
            if (kind.samplerBorder() != null) {
                periods.add(new SamplerField(
                        input, layout.add(PeriodFields.TYPE, "periods" + input), kind.samplerBorder()));
                if (kind.fenced()) {
                    fences.add(new SamplerField(
                            input, layout.add(FenceFields.TYPE, "fence" + input), kind.samplerBorder()));
                }
            }
        }
    }

    static String targetName(int output) {
        return output == 0 ? "to" : "to" + output;
    }

    /** Returns how many inputs there are up to the last one that is stored. */
    int addressedInputs() {
        return storedAs.length;
    }

    /** Returns the address of an input's first pixel, or 0 if it is only computed. */
    long addressOf(Call call, int input, Launcher launcher) {
        return storedAs[input] < 0 ? 0 : launcher.address(call.inputs().get(storedAs[input]));
    }

    private void addInput(int stage, int index) {
        InputKind input = task.stages().get(stage).inputs().get(index);
        boolean fixed = isFixed(stage, input);
        int number = picturesAt.size();
        picturesAt.add(layout.size());
        layout.bind(stage, PictureFields.TYPE, "in" + number, to -> PictureFields.putBorder(to, input.format()));
        layout.bind(stage, MaskFields.TYPE, "mask" + number, to -> MaskFields.put(to, index, fixed));
    }

    private void addValues(int stage) {
        StageKind kind = task.stages().get(stage);
        switches = 0;
        List<String> own = new ArrayList<>();
        for (ValueKind value : kind.values()) {
            int index = own.size();
            own.add(value(stage, value, binding -> binding.values().get(index)));
        }
        List<String> dividing = new ArrayList<>();
        for (int index : kind.traits().divisors()) {
            String by = layout.bind(stage, Reciprocal.TYPE, "by" + layout.size(), to -> {
                new Reciprocal(ValueKind.intOf(to.binding().values().get(index))).put(to.field(), 0);
            });
            dividing.add(template("Divisor", kind.divisors().get(dividing.size())) + "{faults, " + by + "}");
        }
        values.add(own);
        divisors.add(dividing);
    }

    /** Adds a value, and returns it in C++. */
    String value(int stage, ValueKind kind, Function<Binding, Object> value) {
        if (kind instanceof ValueKind.Elements elements) {
            return array(stage, elements, value);
        } else if (kind instanceof ValueKind.Unread) {
            return "nullptr";
        } else if (kind instanceof ValueKind.Switch flag && switches++ < MOST_COMPILED_SWITCHES) {
            return String.valueOf(flag.on());
        } else if (kind instanceof ValueKind.Choice choice && switches++ < MOST_COMPILED_SWITCHES) {
            return CTypes.javaName(Scalar.INT) + "(" + choice.value() + ")";
        }
        Scalar type = kind instanceof ValueKind.Single single
                ? single.type()
                : kind instanceof ValueKind.Choice ? Scalar.INT : Scalar.BOOLEAN;
        return layout.bind(stage, CTypes.javaName(type), "value" + layout.size(), type.bytes(), to -> {
            Object given = value.apply(to.binding());
            switch (type) {
                case BOOLEAN -> to.field().put((byte) ((Boolean) given ? 1 : 0));
                case FLOAT -> to.field().putFloat((Float) given);
                case DOUBLE -> to.field().putDouble((Double) given);
                case LONG -> to.field().putLong((Long) given);
                default -> to.field().putInt(ValueKind.intOf(given));
            }
        });
    }

    private String array(int stage, ValueKind.Elements kind, Function<Binding, Object> array) {
        String name = "array" + arrays++;
        int length = kind.inlineLength();
        int bytes = kind.type().bytes();
        // Filters are joined only if their argument fits, which must not be at the cost of a few weights.
        boolean fits = layout.size() + length * bytes <= MOST_INLINE_BYTES
                || (task.stages().size() > 1 && length * bytes <= FEW_INLINE_BYTES);
        if (knownSizes && task.stages().get(stage).masksAreKnown() && length >= 0 && fits) {
            return layout.bind(
                    stage,
                    template("InlineArray", kind.type(), length),
                    name,
                    Math.max(1, length) * bytes,
                    to -> to.field().put(CTypes.bytesOf(array.apply(to.binding()))));
        }
        String type = template("MemoryArray", kind.type(), kind.leastLength());
        return layout.bind(stage, type, name, MEMORY_ARRAY_BYTES, to -> {
            Object elements = array.apply(to.binding());
            to.point(ELEMENTS, CTypes.bytesOf(elements));
            to.field().putInt(COUNT, Array.getLength(elements));
        });
    }

    /** Returns whether a mask's size is compiled in. Only the scheduled stage may leave a small one to the launch. */
    boolean isFixed(int stage, InputKind input) {
        return input.declared() || (input.reach().isSmall() && (knownSizes || stage != task.scheduled()));
    }

    /** Writes a call's images and positions. */
    void putImages(ByteBuffer to, Call call, Launcher launcher) {
        for (int output = 0; output < targetsAt.length; output++) {
            putTarget(to, call, output, launcher);
        }
        for (int i = 0; i < picturesAt.size(); i++) {
            Task.Source source = task.sourceOf(i);
            if (source.stored()) {
                PictureFields.put(to, picturesAt.get(i), call.inputs().get(source.number()), launcher);
            } else {
                PictureFields.putBounds(to, picturesAt.get(i), Task.inputOf(call, i));
            }
        }
        for (int i = 0; i < periods.size(); i++) {
            SamplerField sampler = periods.get(i);
            PeriodFields.put(to, sampler.at, Task.inputOf(call, sampler.input), sampler.mode);
        }
        for (int i = 0; i < fences.size(); i++) {
            SamplerField sampler = fences.get(i);
            FenceFields.put(to, sampler.at, Task.inputOf(call, sampler.input).readable(sampler.mode));
        }
        for (int stage = 0; stage < positionsAt.length; stage++) {
            Pass.Step step = call.pass().steps().get(stage);
            to.putInt(positionsAt[stage] + X, step.x()).putInt(positionsAt[stage] + Y, step.y());
        }
    }

    /** An output's coordinates count from the frame's corner, and its edges are those of what may be written. */
    private void putTarget(ByteBuffer to, Call call, int output, Launcher launcher) {
        int at = targetsAt[output];
        int left = 0;
        int top = 0;
        // A lone output is the frame, and so a launch makes no areas for the collector.
        if (call.outputs().size() == 1) {
            PictureFields.putBounds(
                    to, at + IMAGE, call.output().width(), call.output().height());
        } else {
            Area area = Task.areaOf(call, output);
            PictureFields.putBounds(to, at + IMAGE, area, Task.frameOf(call));
            left = area.x();
            top = area.y();
        }
        if (!task.stages().get(task.outputs().get(output)).measures()) {
            PictureFields.putRows(to, at + IMAGE, call.outputs().get(output), left, top, launcher);
            PictureFields.putRows(to, at + ALPHA, call.alphaSource(output), left, top, launcher);
        }
        to.putLong(at + FAULTS, launcher.faultRecord());
    }
}
