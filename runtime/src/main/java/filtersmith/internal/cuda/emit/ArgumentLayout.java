package filtersmith.internal.cuda.emit;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A kernel's one argument, built up field by field. In C++ it is {@code a}. */
final class ArgumentLayout {
    private final CStruct whole = new CStruct("Arguments");
    private final StringBuilder fields = new StringBuilder();
    private final Set<CStruct> structs =
            new LinkedHashSet<>(List.of(Reciprocal.TYPE, PeriodFields.PERIOD, KernelArguments.MEMORY_ARRAY));
    private final List<StageBytes.Field> bound = new ArrayList<>();

    /** Adds a field that each launch writes, and returns its offset. */
    int add(CStruct type, String name) {
        structs.add(type);
        return add(type.name(), name, type.bytes());
    }

    int add(String type, String name, int bytes) {
        int at = whole.field(name, bytes);
        whole.align(Long.BYTES);
        fields.append("  alignas(8) " + type + " " + name + ";\n");
        return at;
    }

    /** Adds a field that a stage's numbers fill, and returns it in C++. */
    String bind(int stage, CStruct type, String name, Consumer<StageBytes.Draft> filler) {
        structs.add(type);
        return bind(stage, type.name(), name, type.bytes(), filler);
    }

    String bind(int stage, String type, String name, int bytes, Consumer<StageBytes.Draft> filler) {
        bound.add(new StageBytes.Field(stage, add(type, name, bytes), bytes, filler));
        return "a." + name;
    }

    /** Has the compiler check a struct that lies within a field. */
    void check(CStruct type) {
        structs.add(type);
    }

    int size() {
        return whole.bytes();
    }

    List<StageBytes.Field> fieldsOf(int stage) {
        return bound.stream().filter(field -> field.stage() == stage).toList();
    }

    String declaration() {
        if (size() > Launcher.MOST_ARGUMENT_BYTES) {
            throw new IllegalArgumentException(
                    "The filter's inputs and values exceed the " + Launcher.MOST_ARGUMENT_BYTES
                            + " bytes that a CUDA kernel can take. Gather values into an array, or use fewer inputs.");
        }
        return "struct Arguments {\n" + fields + "};\n";
    }

    String checks() {
        return structs.stream().map(CStruct::checks).collect(Collectors.joining()) + whole.checks();
    }
}
