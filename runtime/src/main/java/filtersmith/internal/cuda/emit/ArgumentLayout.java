package filtersmith.internal.cuda.emit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A kernel's one argument, built up field by field. In C++ it is {@code a}. */
final class ArgumentLayout {
    private final CStruct whole = new CStruct("Arguments");
    private final StringBuilder fields = new StringBuilder();
    private final Map<String, CStruct> structs = new LinkedHashMap<>();
    private final List<Bound> bound = new ArrayList<>();

    /** A field that holds numbers of one stage's filter. */
    record Bound(int stage, int at, int bytes, StageBytes.Filler filler) {}

    /** Adds a field that each launch writes, and returns its offset. */
    int add(CStruct type, String name) {
        check(type);
        return add(type.name(), name, type.bytes());
    }

    private int add(String type, String name, int bytes) {
        int at = whole.field(name, bytes);
        whole.align(Long.BYTES);
        if (size() > Launcher.MOST_ARGUMENT_BYTES) {
            throw new IllegalArgumentException(
                    "The filter's inputs and values exceed the " + Launcher.MOST_ARGUMENT_BYTES
                            + " bytes that a CUDA kernel can take. Gather values into an array, or use fewer inputs.");
        }
        fields.append("  alignas(8) " + type + " " + name + ";\n");
        return at;
    }

    /** Adds a field that a stage's numbers fill, and returns it in C++. */
    String bind(int stage, CStruct type, String name, StageBytes.Filler filler) {
        check(type);
        return bind(stage, type.name(), name, type.bytes(), filler);
    }

    String bind(int stage, String type, String name, int bytes, StageBytes.Filler filler) {
        bound.add(new Bound(stage, add(type, name, bytes), bytes, filler));
        return "a." + name;
    }

    /** Has the compiler confirm a struct's offsets. */
    void check(CStruct type) {
        structs.put(type.name(), type);
    }

    int size() {
        return whole.bytes();
    }

    List<Bound> fieldsOf(int stage) {
        return bound.stream().filter(field -> field.stage == stage).toList();
    }

    String declaration() {
        return "struct Arguments {\n" + fields + "};\n";
    }

    String checks() {
        return structs.values().stream().map(CStruct::checks).collect(Collectors.joining()) + whole.checks();
    }
}
