package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import filtersmith.MultiOutputFilter;
import filtersmith.processor.internal.model.FilterModel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** Assembles the generated class of a kernel with several outputs, around a nested filter class for each. */
final class MultiOutputWriter {
    private static final ClassName IMAGE = Api.publicClass("Image");

    private final List<FilterModel> outputs;
    private final FilterModel first;
    private final ClassName generated;
    private final ClassName holder;
    private final List<ClassName> nested = new ArrayList<>();
    private final Names names;

    MultiOutputWriter(List<FilterModel> outputs) {
        this.outputs = outputs;
        first = outputs.get(0);
        generated = JavaWriter.classOf(first);
        names = JavaWriter.namesFor(first);
        holder = generated.nestedClass(names.fresh("Outputs"));
        outputs.forEach(output -> nested.add(generated.nestedClass(names.fresh(stemOf(output) + "Output"))));
    }

    ClassName classOf(int output) {
        return nested.get(output);
    }

    /** Takes the outputs' own classes. */
    TypeSpec.Builder write(List<TypeSpec> classes) {
        TypeSpec.Builder type = JavaWriter.startClass(first, generated)
                .superclass(MultiOutputFilter.class)
                .addMethod(constructor())
                .addMethods(new FactoryWriter(first, generated, names).methods(this::creation))
                .addMethod(JavaWriter.withBorder(generated)
                        .addStatement(
                                "return new $T($L)",
                                generated,
                                each(output -> CodeBlock.of("this.$L().withBorder(border)", nameOf(output))))
                        .build());
        for (int i = 0; i < outputs.size(); i++) {
            String name = nameOf(outputs.get(i));
            type.addMethod(MethodSpec.methodBuilder(name)
                    .addJavadoc("Returns the filter that gives {@code $L} alone.\n", name)
                    .addModifiers(Modifier.PUBLIC)
                    .returns(nested.get(i))
                    .addStatement("return ($T) outputs().get($L)", nested.get(i), i)
                    .build());
        }
        return type.addMethods(new ApplyWriter(outputs, holder, names.inner()).methods())
                .addType(holder())
                .addTypes(classes);
    }

    private MethodSpec constructor() {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE);
        for (int i = 0; i < outputs.size(); i++) {
            constructor.addParameter(nested.get(i), nameOf(outputs.get(i)));
        }
        return constructor
                .addStatement("super($L)", each(output -> CodeBlock.of("$L", nameOf(output))))
                .build();
    }

    private CodeBlock creation(CodeBlock arguments) {
        return CodeBlock.of(
                "new $T($L)",
                generated,
                nested.stream()
                        .map(output -> CodeBlock.of("$T.create($L)", output, arguments))
                        .collect(CodeBlock.joining(",$W")));
    }

    private TypeSpec holder() {
        TypeName images = ParameterizedTypeName.get(ClassName.get(List.class), IMAGE);
        TypeSpec.Builder type = TypeSpec.classBuilder(holder)
                .addJavadoc("The images that the filter gives.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(Api.publicClass("OutputImages"))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .addParameter(images, "parts")
                        .addStatement("super(parts)")
                        .build());
        Names scope = names.inner();
        TypeName[] variables = new TypeName[outputs.size()];
        for (int i = 0; i < variables.length; i++) {
            TypeVariableName image = TypeVariableName.get(scope.fresh(stemOf(outputs.get(i)) + "Image"), IMAGE);
            variables[i] = image;
            type.addTypeVariable(image)
                    .addMethod(MethodSpec.methodBuilder(nameOf(outputs.get(i)))
                            .addJavadoc("Returns the image of {@code $L}.\n", nameOf(outputs.get(i)))
                            .addModifiers(Modifier.PUBLIC)
                            .returns(image)
                            .addStatement("return ($T) parts().get($L)", image, i)
                            .build());
        }
        return type.addMethod(MethodSpec.methodBuilder("with")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PROTECTED)
                        .returns(ParameterizedTypeName.get(holder, variables))
                        .addParameter(images, "parts")
                        .addStatement("return new $T<>(parts)", holder)
                        .build())
                .build();
    }

    private CodeBlock each(Function<FilterModel, CodeBlock> code) {
        return outputs.stream().map(code).collect(CodeBlock.joining(", "));
    }

    private static String nameOf(FilterModel output) {
        return output.component().orElseThrow();
    }

    private static String stemOf(FilterModel output) {
        return Names.capitalized(nameOf(output));
    }
}
