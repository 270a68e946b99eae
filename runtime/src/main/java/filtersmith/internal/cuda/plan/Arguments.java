package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lays out what every schedule passes to its kernel, and names each part in C++, where the whole is {@code a}. */
final class Arguments {
    private static final int TARGET_BYTES = 2 * Pictures.BYTES + Long.BYTES;
    private static final int MASK_BYTES = 80;
    private static final int INPUT_BYTES = Pictures.BYTES + MASK_BYTES;
    private static final int POSITION_BYTES = 2 * Integer.BYTES;
    private static final int MOST_INLINE_BYTES = 2048;

    /** Each switch that is compiled in doubles the kernels that a filter may need. */
    private static final int MOST_COMPILED_SWITCHES = 4;

    private final boolean knownSizes;
    private final Struct struct = new Struct();
    private final Map<Weights, String> arrays = new HashMap<>();
    private final List<List<String>> values = new ArrayList<>();
    private final List<List<String>> divisors = new ArrayList<>();
    private int switches;

    /** With {@code knownSizes}, the sizes of small masks and arrays are compiled in, and loops over them unrolled. */
    Arguments(Task task, boolean knownSizes) {
        this.knownSizes = knownSizes;
        struct.add("fs::Target", "to", TARGET_BYTES);
        for (Stage stage : task.all()) {
            for (Task.Input input : stage.inputs()) {
                int picture = struct.add("fs::Picture", "in" + input.index(), Pictures.BYTES);
                Pictures.putBorder(struct.bytes(), picture, stage.binding().border(), input.format());
                putMask(struct.add("fs::MaskData", "mask" + input.index(), MASK_BYTES), input);
            }
        }
        task.all().forEach(stage -> struct.add("fs::Position", "position" + stage.number(), POSITION_BYTES));
        for (Stage stage : task.all()) {
            List<Object> given = stage.binding().values();
            List<String> names = new ArrayList<>();
            for (int i = 0; i < given.size(); i++) {
                names.add(given.get(i).getClass().isArray() ? arrayValue(stage, i) : scalar(given.get(i)));
            }
            values.add(names);
            divisors.add(stage.kernel().traits().divisors().stream()
                    .map(index -> divisor(intOf(given.get(index))))
                    .toList());
        }
    }

    Struct struct() {
        return struct;
    }

    boolean knownSizes() {
        return knownSizes;
    }

    boolean isFixed(Task.Input input) {
        return input.declared() || (knownSizes && input.small());
    }

    List<String> values(Stage stage) {
        return values.get(stage.number());
    }

    List<String> divisors(Stage stage) {
        return divisors.get(stage.number());
    }

    private void putMask(int at, Task.Input input) {
        Mask mask = input.mask();
        ByteBuffer to = struct.bytes();
        to.putInt(at + 8, -mask.anchorX()).putInt(at + 12, -mask.anchorY());
        to.putInt(at + 16, mask.width()).putInt(at + 20, mask.height()).putInt(at + 24, mask.count());
        new Reciprocal(mask.count()).put(to, at + 32);
        if (!input.full()) {
            byte[] cells = new byte[input.cells()];
            for (int cell = 0; cell < cells.length; cell++) {
                boolean on = mask.isOn(cell % mask.width() - mask.anchorX(), cell / mask.width() - mask.anchorY());
                cells[cell] = (byte) (on ? 1 : 0);
            }
            if (isFixed(input)) {
                for (int cell = 0; cell < cells.length; cell++) {
                    int place = at + 48 + cell / 8;
                    to.put(place, (byte) (to.get(place) | (cells[cell] << (cell % 8))));
                }
            } else {
                struct.pointTo(at, cells);
            }
        }
    }

    private String divisor(int value) {
        Reciprocal reciprocal = new Reciprocal(value);
        String name = "by" + struct.size();
        reciprocal.put(struct.bytes(), struct.add("fs::Reciprocal", name, Reciprocal.BYTES));
        return "fs::Divisor<" + reciprocal.kind() + ">{faults, a." + name + "}";
    }

    private String scalar(Object value) {
        String name = "value" + struct.size();
        ByteBuffer to = struct.bytes();
        if (value instanceof Boolean flag) {
            if (switches++ < MOST_COMPILED_SWITCHES) {
                return flag.toString();
            }
            to.put(struct.add("bool", name, 1), (byte) (flag ? 1 : 0));
        } else if (value instanceof Float number) {
            to.putFloat(struct.add("float", name, Float.BYTES), number);
        } else if (value instanceof Double number) {
            to.putDouble(struct.add("double", name, Double.BYTES), number);
        } else if (value instanceof Long number) {
            to.putLong(struct.add("jlong", name, Long.BYTES), number);
        } else {
            to.putInt(struct.add("jint", name, Integer.BYTES), intOf(value));
        }
        return "a." + name;
    }

    private static int intOf(Object value) {
        return value instanceof Character character ? character : ((Number) value).intValue();
    }

    private String arrayValue(Stage stage, int index) {
        // Parameters serve one address at a time, so threads that index differently would queue.
        boolean mayInline = !stage.kernel().traits().computedArrays().contains(index);
        String array = array(Weights.ofValue(stage.binding(), index), mayInline);
        return "fs::Array<decltype(" + array + ")>{faults, " + array + "}";
    }

    String weights(Weights weights) {
        return array(weights, true);
    }

    private String array(Weights array, boolean mayInline) {
        String known = arrays.get(array);
        if (known != null) {
            return known;
        }
        String name = "array" + arrays.size();
        String element = Primitives.elementType(array.array());
        int length = Array.getLength(array.array());
        byte[] content = Primitives.bytes(array.array());
        if (mayInline
                && knownSizes
                && length <= Task.MOST_KNOWN_CELLS
                && struct.size() + content.length <= MOST_INLINE_BYTES) {
            String type = "fs::InlineArray<" + element + ", " + length + ">";
            struct.bytes().put(struct.add(type, name, content.length), content);
        } else {
            // Tables of these lengths hold any 8-bit or 16-bit pixel as an index.
            int atLeast = mayInline ? 0 : length >= 65_536 ? 65_536 : length >= 256 ? 256 : 0;
            int at = struct.add("fs::MemoryArray<" + element + ", " + atLeast + ">", name, 16);
            struct.bytes().putInt(at + 8, length);
            struct.pointTo(at, content);
        }
        arrays.put(array, "a." + name);
        return "a." + name;
    }

    /** Fills a launcher's buffer with a template and the call's images. */
    static ByteBuffer put(Struct.Template template, Call call, Launcher launcher) {
        ByteBuffer to = template.copyTo(launcher);
        Pictures.putPlace(to, 0, call.output(), launcher);
        Pictures.putPlace(to, Pictures.BYTES, call.alphaSource(), launcher);
        to.putLong(2 * Pictures.BYTES, launcher.faultRecord());
        int stored = call.inputs().size();
        for (int i = 0; i < stored; i++) {
            Pictures.putPlace(to, pictureAt(i), call.inputs().get(i), launcher);
        }
        List<Pass.Step> steps = call.pass().steps();
        int positions = pictureAt(stored + steps.size() - 1);
        for (int i = 0; i < steps.size(); i++) {
            Pass.Step step = steps.get(i);
            if (step.picture() != null) {
                Pictures.putBounds(to, pictureAt(stored + i - 1), step.picture());
            }
            int position = positions + i * POSITION_BYTES;
            to.putInt(position, step.x()).putInt(position + 4, step.y());
        }
        return to;
    }

    /** Returns the offset of an input's {@code fs::Picture}. */
    static int pictureAt(int input) {
        return TARGET_BYTES + input * INPUT_BYTES;
    }
}
