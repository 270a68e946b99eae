package filtersmith.processor.internal.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * What a row loop fetches once, ahead of its pixels. The loop sees locals, which the JIT compiler knows to be
 * invariant; what helpers need is copied to fields of the same names.
 */
final class RowSetup {
    private record Fetch(TypeName type, CodeBlock value) {}

    final Names names;
    final String row;
    final String pixel;

    private final Map<String, Fetch> fetches = new LinkedHashMap<>();
    private final Set<String> shared = new LinkedHashSet<>();
    private final Map<String, FieldSpec> scratch = new LinkedHashMap<>();

    RowSetup(Names names) {
        this.names = names;
        this.row = names.fresh("row");
        this.pixel = names.fresh("i");
    }

    /** Declares a variable, if this is its first use, and returns its name. */
    String fetch(String name, TypeName type, CodeBlock value) {
        fetches.putIfAbsent(name, new Fetch(type, value));
        return name;
    }

    /** Fetches what a method of the row returns as an Object. */
    String fetchObject(String name, TypeName type, String call) {
        return fetch(name, type, CodeBlock.of("($T) $L.$L", type, row, call));
    }

    void shareWithHelpers(String name) {
        shared.add(name);
    }

    /** Returns the field that backs a local array. No declaration is live twice, since kernels do not recurse. */
    String scratch(Array.Local array) {
        String name = names.of(array, array.name() + "Scratch");
        scratch.put(
                name,
                FieldSpec.builder(ArrayTypeName.of(Api.typeOf(array.type())), name, Modifier.PRIVATE, Modifier.FINAL)
                        .initializer("new $T[$L]", Api.typeOf(array.type()), array.length())
                        .build());
        return name;
    }

    /** Returns a field to assign an unused result to, for expressions that Java does not allow as statements. */
    String sink(Type type) {
        String name = names.of(type, "unused" + Names.capitalized(type.toString()));
        scratch.put(
                name,
                FieldSpec.builder(Api.typeOf(type), name, Modifier.PRIVATE).build());
        return name;
    }

    List<FieldSpec> fields() {
        List<FieldSpec> fields = new ArrayList<>(scratch.values());
        fetches.forEach((name, fetch) -> {
            if (shared.contains(name)) {
                fields.add(
                        FieldSpec.builder(fetch.type(), name, Modifier.PRIVATE).build());
            }
        });
        return fields;
    }

    CodeBlock statements() {
        CodeBlock.Builder code = CodeBlock.builder();
        fetches.forEach((name, fetch) -> code.addStatement("$T $L = $L", fetch.type(), name, fetch.value()));
        shared.forEach(name -> code.addStatement("this.$1L = $1L", name));
        return code.build();
    }
}
