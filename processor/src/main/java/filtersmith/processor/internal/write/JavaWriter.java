package filtersmith.processor.internal.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import filtersmith.Border;
import filtersmith.GeneratedFilter;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.KernelModel;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.processor.internal.passes.Lowered;
import filtersmith.spi.Contract;
import filtersmith.spi.FilterDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Assembles the generated class. */
final class JavaWriter {
    /** The classes and packages that generated expressions start with, and the methods that a row loop inherits. */
    private static final List<String> RESERVED = List.of(
            "java",
            "filtersmith",
            "List",
            "Fact",
            "run",
            "wait",
            "notify",
            "notifyAll",
            "equals",
            "hashCode",
            "toString");

    /** The author's own method already gets any of these that it deserves. Tools other than javac obey "all". */
    private static final List<String> SILENCED_WARNINGS = List.of(
            "all",
            "auxiliaryclass",
            "cast",
            "deprecation",
            "divzero",
            "exports",
            "fallthrough",
            "lossy-conversions",
            "rawtypes",
            "removal",
            "serial",
            "unchecked");

    private final FilterModel filter;
    private final ClassName generated;
    private final Names names;

    JavaWriter(FilterModel filter, ClassName generated) {
        this.filter = filter;
        this.generated = generated;
        this.names = namesFor(filter);
    }

    /** Returns the top-level class that is generated. */
    static ClassName classOf(FilterModel filter) {
        return ClassName.get(filter.packageName(), FilterModel.generatedName(filter.origin()));
    }

    static Names namesFor(FilterModel filter) {
        List<String> reserved = new ArrayList<>(RESERVED);
        reserved.add(classOf(filter).simpleName());
        reserved.add(ClassName.get(filter.origin()).topLevelClassName().simpleName());
        return Names.forJava(reserved);
    }

    static TypeSpec.Builder startClass(FilterModel filter, ClassName generated) {
        boolean isNested = generated.enclosingClassName() != null;
        return TypeSpec.classBuilder(generated)
                .addJavadoc(
                        "$L\n",
                        isNested
                                ? "The filter that gives {@code "
                                        + filter.component().orElseThrow() + "} alone."
                                : filter.javadoc().isEmpty()
                                        ? "The filter that {@code " + filter.name() + "} defines."
                                        : filter.javadoc())
                .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                        .addMember(
                                "value",
                                SILENCED_WARNINGS.stream()
                                        .map(each -> CodeBlock.of("$S", each))
                                        .collect(CodeBlock.joining(", ", "{", "}")))
                        .build())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL);
    }

    /** Takes the lowered kernels in the filter's order. */
    TypeSpec.Builder write(List<Lowered> lowered, CudaWriter cuda) {
        String definitionField = names.fresh("DEFINITION");
        String checkedField = names.fresh("isChecked");
        JavaTables tables = new JavaTables(names.fresh("Tables"));
        DefinitionWriter definitions = new DefinitionWriter(filter, generated, names);
        TypeSpec.Builder type = startClass(filter, generated)
                .addField(
                        ClassName.get(FilterDefinition.class),
                        definitionField,
                        Modifier.PRIVATE,
                        Modifier.STATIC,
                        Modifier.FINAL)
                .addField(TypeName.BOOLEAN, checkedField, Modifier.PRIVATE, Modifier.STATIC, Modifier.VOLATILE)
                .addMethods(constructors(definitionField, checkedField, tables))
                .addMethods(new FactoryWriter(filter, generated, names).methods(tables))
                .addMethod(withBorder(generated)
                        .addStatement("return new $T(this, border)", generated)
                        .build())
                .addMethod(recreate());
        if (filter.measures()) {
            new ResultWriter(filter, generated, names).addTo(type);
        } else {
            type.superclass(ClassName.get(GeneratedFilter.class))
                    .addMethods(new ApplyWriter(List.of(filter), null, names.inner()).methods());
        }
        filter.mean().map(this::isMean).ifPresent(type::addMethod);
        List<CodeBlock> kernels = new ArrayList<>();
        for (int i = 0; i < lowered.size(); i++) {
            KernelModel kernel = filter.kernels().get(i);
            String rowLoop = names.fresh("RowLoopOf" + kernel.label());
            type.addType(new RowLoopWriter(filter, kernel, tables).write(rowLoop));
            kernels.add(definitions.kernel(kernel, lowered.get(i), cuda.entryName(kernel), rowLoop));
        }
        tables.holder().ifPresent(type::addType);
        return type.addStaticBlock(CodeBlock.builder()
                .addStatement("$T.require($L, $S)", ClassName.get(Contract.class), Contract.VERSION, filter.name())
                .add(libraryChecks())
                .add(ValueCode.enumChecks(filter))
                .add("$L = $L;\n", definitionField, definitions.filter(kernels))
                .build());
    }

    private List<MethodSpec> constructors(String definitionField, String checkedField, JavaTables tables) {
        return Stream.of(
                        MethodSpec.constructorBuilder()
                                .addParameter(ArrayTypeName.of(Api.MASK), "masks")
                                .addParameter(ArrayTypeName.of(ClassName.OBJECT), "values")
                                .addStatement("super($L, masks, values)", definitionField)
                                .addCode(tableChecks(tables))
                                .beginControlFlow("if (!$L && checkUpToDate())", checkedField)
                                .addStatement("$L = true", checkedField)
                                .endControlFlow(),
                        MethodSpec.constructorBuilder()
                                .addParameter(generated, "original")
                                .addParameter(ClassName.get(Border.class), "border")
                                .addStatement("super(original, border)"))
                .map(constructor -> constructor.addModifiers(Modifier.PRIVATE).build())
                .toList();
    }

    private CodeBlock libraryChecks() {
        CodeBlock.Builder checks = CodeBlock.builder();
        filter.libraries().fingerprints().forEach((holder, members) -> {
            checks.add("$T.requireLibrary($T.class, $S", Contract.class, generated, holder);
            members.forEach(member -> checks.add(",$W$S", member));
            checks.add(");\n");
        });
        return checks.build();
    }

    private CodeBlock tableChecks(JavaTables tables) {
        CodeBlock.Builder checks = CodeBlock.builder();
        filter.libraries().openTables().forEach((field, table) -> {
            ClassName owner = ClassName.get((TypeElement) Objects.requireNonNull(field.getEnclosingElement()));
            checks.addStatement(
                    "$T.requireTable($S, $T.$L, $L)",
                    Contract.class,
                    owner.simpleName() + "." + table.name(),
                    owner,
                    table.name(),
                    tables.reference(table));
        });
        return checks.build();
    }

    /** Returns the method without its body. */
    static MethodSpec.Builder withBorder(ClassName generated) {
        return MethodSpec.methodBuilder("withBorder")
                .addJavadoc("Returns this filter with another rule for the pixels beyond an image's edge.\n")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(generated)
                .addParameter(ClassName.get(Border.class), "border");
    }

    private MethodSpec recreate() {
        return MethodSpec.methodBuilder("recreate")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .returns(generated)
                .addParameter(ArrayTypeName.of(Api.MASK), "masks")
                .addParameter(ArrayTypeName.of(ClassName.OBJECT), "values")
                .addStatement("return new $T(masks, values)", generated)
                .build();
    }

    private MethodSpec isMean(Element mean) {
        CodeBlock answer = CodeBlock.of("true");
        if (mean instanceof ExecutableElement method) {
            List<CodeBlock> arguments = new ArrayList<>();
            for (Parameter parameter : filter.kernels().get(0).parameters()) {
                if (parameter instanceof Parameter.Image image && image.takesMask()) {
                    arguments.add(CodeBlock.of("masks[0]"));
                } else if (parameter instanceof Parameter.Value value) {
                    arguments.add(ValueCode.restored(value, filter.kernels().get(0), "values"));
                }
            }
            answer = CodeBlock.of(
                    "$T.$L($L)",
                    ClassName.get(filter.origin()),
                    method.getSimpleName(),
                    CodeBlock.join(arguments, ", "));
        }
        return MethodSpec.methodBuilder("isMean")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .returns(TypeName.BOOLEAN)
                .addParameter(ArrayTypeName.of(Api.MASK), "masks")
                .addParameter(ArrayTypeName.of(ClassName.OBJECT), "values")
                .addStatement("return $L", answer)
                .build();
    }
}
