package filtersmith.processor.internal.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.spi.Named;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** Writes the static methods that create a filter. */
record FactoryWriter(FilterModel filter, ClassName generated, Names names) {
    /** A parameter of the plain factory, under its name there. */
    private record Argument(Parameter parameter, String name) {}

    /** Returns those of a class with one output. If that is one of several, only the class around it creates it. */
    List<MethodSpec> methods(JavaTables tables) {
        Function<List<Argument>, CodeBlock> creation = arguments -> creation(arguments, tables);
        return filter.component().isPresent()
                ? List.of(plain(MethodSpec.methodBuilder("create").addModifiers(Modifier.PRIVATE), creation))
                : offered(creation);
    }

    /** Returns those of a class with several outputs, given how it is made from the plain factory's arguments. */
    List<MethodSpec> methods(UnaryOperator<CodeBlock> creation) {
        return offered(arguments -> creation.apply(arguments.stream()
                .map(argument -> CodeBlock.of("$L", argument.name))
                .collect(CodeBlock.joining(", "))));
    }

    private List<MethodSpec> offered(Function<List<Argument>, CodeBlock> creation) {
        List<MethodSpec> methods = new ArrayList<>();
        filter.factories().forEach(factory -> methods.add(forwarder(factory)));
        methods.add(plain(
                methods.isEmpty()
                        ? MethodSpec.methodBuilder("of").addModifiers(Modifier.PUBLIC)
                        : MethodSpec.methodBuilder("create"),
                creation));
        return methods;
    }

    private MethodSpec plain(MethodSpec.Builder method, Function<List<Argument>, CodeBlock> creation) {
        method.addModifiers(Modifier.STATIC)
                .returns(generated)
                .addJavadoc("Creates the filter, with the replicating border. Arrays are copied.\n\n");
        Names scope = names.inner();
        Names labels = Names.forJava(filter.kernels().get(0).values().stream()
                .map(Parameter.Value::name)
                .toList());
        boolean hasOneMask =
                filter.images().stream().filter(Parameter.Image::takesMask).count() == 1;
        List<Argument> arguments = new ArrayList<>();
        for (Parameter parameter : filter.kernels().get(0).parameters()) {
            if (parameter instanceof Parameter.Image image && image.takesMask()) {
                String window = image.input().name();
                String label = labels.fresh(hasOneMask ? "mask" : window + "Mask");
                String name = addParameter(method, scope, Api.MASK, label);
                method.addJavadoc("@param $L the shape of the window {@code $L}\n", name, window);
                arguments.add(new Argument(parameter, name));
            } else if (parameter instanceof Parameter.Value value) {
                String label = value.name();
                String name = addParameter(method, scope, ValueCode.typeOf(value), label);
                method.addJavadoc("@param $L $L\n", name, filter.description(label));
                if (value.isRecord()) {
                    String missing = filter.name() + "'s argument '" + label + "' is null.";
                    method.addStatement("java.util.Objects.requireNonNull($L, $S)", name, missing);
                }
                arguments.add(new Argument(parameter, name));
            }
        }
        return method.addJavadoc("@return an immutable filter\n")
                .addStatement("return $L", creation.apply(arguments))
                .build();
    }

    private CodeBlock creation(List<Argument> arguments, JavaTables tables) {
        List<String> masks = new ArrayList<>();
        List<CodeBlock> values = new ArrayList<>();
        for (Argument argument : arguments) {
            if (argument.parameter instanceof Parameter.Value value) {
                values.addAll(ValueCode.stored(value, argument.name));
            } else {
                masks.add(argument.name);
            }
        }
        filter.facts().forEach(fact -> values.add(ValueCode.of(fact)));
        filter.weightTables().forEach(table -> values.add(CodeBlock.of("$L", tables.reference(table))));
        return CodeBlock.of(
                "new $T(new $T[] {$L}, new $T[] {$L})",
                generated,
                Api.MASK,
                String.join(", ", masks),
                ClassName.OBJECT,
                CodeBlock.join(values, ", "));
    }

    private MethodSpec forwarder(FilterModel.Factory factory) {
        ExecutableElement original = factory.method();
        MethodSpec.Builder method = MethodSpec.methodBuilder(
                        original.getSimpleName().toString())
                .addJavadoc("$L\n", factory.javadoc().isEmpty() ? "Creates the filter." : factory.javadoc())
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(generated)
                .varargs(original.isVarArgs());
        original.getTypeParameters().forEach(each -> method.addTypeVariable(TypeVariableName.get(each)));
        original.getThrownTypes().forEach(each -> method.addException(TypeName.get(each)));
        if (original.getAnnotation(Deprecated.class) != null) {
            method.addAnnotation(Deprecated.class);
        }
        Names scope = names.inner();
        CodeBlock arguments = original.getParameters().stream()
                .map(each -> addParameter(
                        method,
                        scope,
                        TypeName.get(each.asType()),
                        each.getSimpleName().toString()))
                .map(name -> CodeBlock.of("$L", name))
                .collect(CodeBlock.joining(", "));
        return method.addStatement(
                        "return $T.$L($L)", ClassName.get(filter.origin()), original.getSimpleName(), arguments)
                .build();
    }

    private static String addParameter(MethodSpec.Builder method, Names scope, TypeName type, String label) {
        String name = scope.fresh(label);
        method.addParameter(ParameterSpec.builder(type, name)
                .addAnnotation(AnnotationSpec.builder(ClassName.get(Named.class))
                        .addMember("value", "$S", label)
                        .build())
                .build());
        return name;
    }
}
