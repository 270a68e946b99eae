package filtersmith.processor.internal.write;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeSpec;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** The generated class's own copies of the author's tables, which are private to the author's class. */
final class JavaTables {
    private final String className;
    private final Names names = Names.forJava(List.of("java"));
    private final Set<Array.Table> used = new LinkedHashSet<>();

    JavaTables(String className) {
        this.className = className;
    }

    String className() {
        return className;
    }

    String reference(Array.Table table) {
        used.add(table);
        return className + "." + names.of(table);
    }

    /** Returns the class that holds every table referred to so far. */
    Optional<TypeSpec> holder() {
        TypeSpec.Builder holder =
                TypeSpec.classBuilder(className).addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
        for (Array.Table table : used) {
            holder.addField(FieldSpec.builder(Api.typeOf(table), names.of(table), Modifier.STATIC, Modifier.FINAL)
                    .initializer("$L", initializer(table))
                    .build());
        }
        return used.isEmpty() ? Optional.empty() : Optional.of(holder.build());
    }

    private static String initializer(Array.Table table) {
        boolean narrowsByItself = table.type().promoted() == Type.INT;
        List<String> items = table.elements().stream()
                .map(each -> narrowsByItself
                        ? each.value().toString()
                        : JavaExpressions.literal(each).text())
                .toList();
        if (table.dimensions() == 1) {
            return Text.list(items);
        }
        int width = table.lengths().get(1);
        return Text.braced(IntStream.range(0, table.lengths().get(0))
                .mapToObj(row -> Text.list(items.subList(row * width, (row + 1) * width)))
                .collect(Collectors.joining(",\n")));
    }
}
