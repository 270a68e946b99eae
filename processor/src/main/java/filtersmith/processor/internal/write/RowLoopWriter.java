package filtersmith.processor.internal.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import filtersmith.Layout;
import filtersmith.processor.internal.cpu.Moves;
import filtersmith.processor.internal.cpu.RowCode;
import filtersmith.processor.internal.cpu.RowSlots;
import filtersmith.processor.internal.cpu.Snippets;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.KernelModel;
import filtersmith.spi.RowLoop;
import filtersmith.spi.SampledImage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;

/** Writes a kernel's CPU form, as a class with the methods of its {@link RowCode}. */
final class RowLoopWriter {
    /** The packages, fields and locals that the class names itself, and the words that Java keeps from variables. */
    private static final Pattern RESERVED = Pattern.compile(
            "java|filtersmith|yield|row|count|firstX|y|channel|i|n"
                    + "|(int|long|float|double)(s|Views|Columns)|(arg|val|mask|cells|lines|sampler|subtotal|stored|lane|spareLane)\\d+");

    private static final String EACH_PIXEL = "for (int i = 0, n = count; i < n; i++) ";

    private final FilterModel filter;
    private final List<Layout> layouts;
    private final KernelProgram program;
    private final JavaTables tables;
    private final Map<Object, String> names = new HashMap<>();
    private final Map<String, Integer> namesakes = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    RowLoopWriter(FilterModel filter, KernelModel kernel, JavaTables tables) {
        this(filter, kernel.layouts(), kernel.program(), tables);
    }

    private RowLoopWriter(FilterModel filter, List<Layout> layouts, KernelProgram program, JavaTables tables) {
        this.filter = filter;
        this.layouts = layouts;
        this.program = program;
        this.tables = tables;
        taken.add(tables.className());
    }

    TypeSpec write(String className) {
        TypeSpec.Builder type = TypeSpec.classBuilder(className)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(RowLoop.class);
        Optional<RowCode> code = RowCode.of(program, variants(), this::name);
        if (code.isEmpty()) {
            return type.addMethod(overriding("run", TypeName.VOID, "throw new java.lang.IllegalStateException();")
                            .addParameter(Api.ROW, "row")
                            .build())
                    .addMethod(channelsAtOnce("0"))
                    .build();
        }
        addEntry(type, code.get());
        addBodies(type, code.get());
        Moves.placesOf(program).ifPresent(places -> addPlaces(type, places, className + "Places"));
        return type.addMethods(SoleReduction.of(program)).build();
    }

    private void addPlaces(TypeSpec.Builder type, KernelProgram places, String className) {
        type.addType(new RowLoopWriter(filter, List.of(Layout.C1), places, tables).write(className));
        type.addMethod(overriding("placesOfMove", ClassName.get(RowLoop.class), "return new " + className + "();")
                .build());
    }

    private RowCode.Variants variants() {
        return new RowCode.Variants(
                layouts.stream().map(filter::filteredChannels).collect(Collectors.toSet()),
                program.inputs().stream()
                        .filter(input -> layouts.stream()
                                .map(filter.images().get(input.index()).pin()::layoutIn)
                                .allMatch(Layout.C1::equals))
                        .collect(Collectors.toSet()),
                program.channels() == 1 && program.inputs().stream().allMatch(filter::hasEveryChannel));
    }

    private void addEntry(TypeSpec.Builder type, RowCode code) {
        MethodSpec.Builder run = overriding("run", TypeName.VOID, "if (row != this.row) {\n    start(row);\n}")
                .addParameter(Api.ROW, "row");
        fetch(type, run, TypeName.INT, "y", CodeBlock.of("row.y()"));
        fetch(type, run, TypeName.INT, "channel", CodeBlock.of("row.channel()"));
        for (KernelInput input : code.linesRead()) {
            TypeName lines = ArrayTypeName.of(rows(input.sample()));
            fetch(type, run, lines, Snippets.lines(input), CodeBlock.of("($T) row.lines($L)", lines, input.index()));
        }
        SortedMap<Integer, String> entries = code.entries();
        entries.headMap(entries.lastKey())
                .forEach((channels, method) ->
                        run.addCode("if (row.channels() == $L) {\n    $L();\n    return;\n}\n", channels, method));
        type.addMethod(run.addStatement("$L()", entries.get(entries.lastKey())).build());
        if (entries.lastKey() > 1) {
            type.addMethod(channelsAtOnce("channels"));
        }
        if (!code.linesRead().isEmpty()) {
            type.addMethod(
                    overriding("readsLines", TypeName.BOOLEAN, "return true;").build());
        }
        if (code.loopsInPixels()) {
            type.addMethod(overriding("loopsInPixels", TypeName.BOOLEAN, "return true;")
                    .build());
        }
        type.addMethod(start(type, code));
    }

    private static MethodSpec channelsAtOnce(String answer) {
        return overriding("channelsAtOnce", TypeName.INT, "return " + answer + ";")
                .addParameter(TypeName.INT, "channels")
                .build();
    }

    /** Returns the method that fetches what holds for all rows of a strip. */
    private MethodSpec start(TypeSpec.Builder type, RowCode code) {
        MethodSpec.Builder start =
                MethodSpec.methodBuilder("start").addModifiers(Modifier.PRIVATE).addParameter(Api.ROW, "row");
        fetch(type, start, Api.ROW, "row", CodeBlock.of("row"));
        fetch(type, start, TypeName.INT, "count", CodeBlock.of("row.count()"));
        fetch(type, start, TypeName.INT, "firstX", CodeBlock.of("row.x()"));
        for (KernelInput input : program.inputs()) {
            if (input.isSampler()) {
                TypeName image = ClassName.get(SampledImage.class);
                fetch(type, start, image, Snippets.sampler(input), CodeBlock.of("row.sampler($L)", input.index()));
            } else {
                fetch(type, start, Api.MASK, Snippets.mask(input), CodeBlock.of("row.mask($L)", input.index()));
            }
        }
        for (int i = 0; i < program.values().size(); i++) {
            TypeName value = Api.typeOf(program.values().get(i));
            fetch(type, start, value, name(program.values().get(i)), CodeBlock.of("($T) row.value($L)", value, i));
        }
        for (KernelInput input : code.cellsRead()) {
            fetch(type, start, rows(Type.BOOLEAN), Snippets.cells(input), CodeBlock.of("row.cells($L)", input.index()));
        }
        for (Type element : code.columnTypes()) {
            String columns = code.columns(element);
            fetch(type, start, ArrayTypeName.of(Api.typeOf(element)), columns, CodeBlock.of("new $L[count]", element));
            start.addCode("$L$L\n", EACH_PIXEL, Text.braced(columns + "[i] = firstX + i;"));
        }
        int margin = code.slots().margin();
        code.slots().needed().forEach((element, slots) -> {
            fetch(
                    type,
                    start,
                    rows(element),
                    RowSlots.arrays(element),
                    CodeBlock.of("new $L[$L][count$L]", element, slots, margin == 0 ? "" : " + " + margin));
            fetch(type, start, rows(element), RowSlots.views(element), CodeBlock.of("new $L[$L][]", element, slots));
        });
        return start.build();
    }

    private static void fetch(
            TypeSpec.Builder type, MethodSpec.Builder method, TypeName kind, String field, CodeBlock value) {
        type.addField(kind, field, Modifier.PRIVATE);
        method.addStatement("this.$L = $L", field, value);
    }

    private void addBodies(TypeSpec.Builder type, RowCode code) {
        Set<Storage> fields = code.fields();
        program.values().forEach(fields::remove);
        for (Storage storage : fields) {
            FieldSpec.Builder field = FieldSpec.builder(Api.typeOf(storage), name(storage), Modifier.PRIVATE);
            if (storage instanceof Array.Local array) {
                field.addModifiers(Modifier.FINAL).initializer("new $L[$L]", array.type(), array.length());
            }
            type.addField(field.build());
        }
        code.lent().forEach((name, kind) -> type.addField(kind, name, Modifier.PRIVATE));
        JavaStatements printer =
                new JavaStatements(new JavaExpressions(this::name), fields, target -> name(target, target.name()));
        for (RowCode.Method method : code.methods()) {
            String body = printer.print(method.body());
            String whole = Stream.of(
                            printer.print(method.before()),
                            method.pixel() == RowCode.Pixel.LOOP ? EACH_PIXEL + Text.braced(body) : body,
                            printer.print(method.after()))
                    .filter(text -> !text.isEmpty())
                    .collect(Collectors.joining("\n"));
            MethodSpec.Builder written = method(method.name(), Api.typeOf(method.result()), whole);
            if (method.pixel() == RowCode.Pixel.PARAMETER) {
                written.addParameter(TypeName.INT, "i");
            }
            type.addMethod(written.addModifiers(Modifier.PRIVATE).build());
        }
        code.passes().forEach((pass, name) -> {
            MethodSpec.Builder written =
                    method(name, TypeName.VOID, EACH_PIXEL + Text.braced(String.join("\n", pass.lines())));
            for (RowCode.Parameter parameter : pass.parameters()) {
                TypeName element = Api.typeOf(parameter.type());
                written.addParameter(parameter.isRow() ? ArrayTypeName.of(element) : element, parameter.name());
            }
            type.addMethod(written.addModifiers(Modifier.PRIVATE).build());
        });
    }

    private static TypeName rows(Type element) {
        return ArrayTypeName.of(ArrayTypeName.of(Api.typeOf(element)));
    }

    private static MethodSpec.Builder method(String name, TypeName result, String body) {
        return MethodSpec.methodBuilder(name).returns(result).addCode("$L\n", body);
    }

    private static MethodSpec.Builder overriding(String name, TypeName result, String body) {
        return method(name, result, body).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }

    private String name(Storage storage) {
        return storage instanceof Array.Table table ? tables.reference(table) : name(storage, storage.name());
    }

    /** Inlined helpers and unrolled loops declare one name thousands of times, so the count is kept. */
    private String name(Object thing, String hint) {
        return names.computeIfAbsent(thing, unused -> {
            String name = hint;
            while (RESERVED.matcher(name).matches() || SourceVersion.isKeyword(name) || !taken.add(name)) {
                name = hint + "_" + (namesakes.merge(hint, 1, Integer::sum) + 1);
            }
            return name;
        });
    }
}
