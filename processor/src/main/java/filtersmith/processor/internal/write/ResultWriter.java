package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes what sets a measuring filter's class apart: the record of its results, and the methods that return that. */
final class ResultWriter {
    private static final ClassName IMAGE = Api.publicClass("Image");

    private final FilterModel filter;
    private final List<Accumulator> accumulators;
    private final ClassName record;
    private final Names names;

    ResultWriter(FilterModel filter, ClassName generated, Names names) {
        this.filter = filter;
        this.accumulators = filter.kernels().get(0).program().accumulators();
        this.record = generated.nestedClass(names.fresh("Result"));
        this.names = names;
    }

    void addTo(TypeSpec.Builder type) {
        type.superclass(ParameterizedTypeName.get(Api.publicClass("MeasuringFilter"), resultOf(IMAGE)))
                .addMethod(assembly())
                .addType(record());
        Map<List<ClassName>, Layout> grids = new LinkedHashMap<>();
        for (PixelType variant : filter.types()) {
            for (Layout layout : filter.layouts()) {
                grids.put(Api.inputClasses(filter, variant, layout), filter.output().layoutIn(layout));
            }
        }
        grids.forEach((inputs, grid) -> type.addMethod(apply(inputs, Api.imageClass(PixelType.F64, grid))));
    }

    private TypeName resultOf(TypeName image) {
        return ParameterizedTypeName.get(record, image);
    }

    private static TypeName partOf(Accumulator accumulator, TypeName image) {
        String single =
                switch (accumulator.kind()) {
                    case SUM, COUNT -> "Total";
                    case MIN, MAX -> "Extreme";
                };
        return ParameterizedTypeName.get(Api.publicClass(single + (accumulator.isBinned() ? "s" : "")), image);
    }

    private TypeSpec record() {
        TypeVariableName image = TypeVariableName.get(names.inner().fresh("I"), IMAGE);
        TypeSpec.Builder type = TypeSpec.recordBuilder(record)
                .addJavadoc("What the filter measured. It stays on the device until a number is read.\n\n")
                .addJavadoc("@param <$L> the class of the images that show the results\n", image.name())
                .addModifiers(Modifier.PUBLIC)
                .addTypeVariable(image)
                .addSuperinterface(AutoCloseable.class);
        MethodSpec.Builder components = MethodSpec.constructorBuilder();
        for (Accumulator accumulator : accumulators) {
            components.addParameter(partOf(accumulator, image), accumulator.name());
            type.addJavadoc("@param $L $L\n", accumulator.name(), filter.description(accumulator.name()));
        }
        return type.recordConstructor(components.build())
                .addMethod(MethodSpec.methodBuilder("close")
                        .addJavadoc("Frees the device's memory, which all the results share.\n")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PUBLIC)
                        .addStatement("$L.close()", accumulators.get(0).name())
                        .build())
                .build();
    }

    private MethodSpec assembly() {
        String parts = names.inner().fresh("parts");
        TypeName part = ParameterizedTypeName.get(Api.publicClass("Measured"), IMAGE);
        return MethodSpec.methodBuilder("result")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .returns(resultOf(IMAGE))
                .addParameter(ParameterizedTypeName.get(ClassName.get(List.class), part), parts)
                .addStatement(
                        "return new $T<>($L)",
                        record,
                        accumulators.stream()
                                .map(each -> CodeBlock.of("($T) $L.get($L)", partOf(each, IMAGE), parts, each.index()))
                                .collect(CodeBlock.joining(",$W")))
                .build();
    }

    private MethodSpec apply(List<ClassName> inputs, ClassName image) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("apply")
                .addJavadoc("Measures, on the device that holds the image.\n\n")
                .addModifiers(Modifier.PUBLIC)
                .returns(resultOf(image));
        Names scope = names.inner();
        List<String> arguments = new ArrayList<>();
        for (Parameter.Image input : filter.images()) {
            String name = scope.fresh(input.input().name());
            arguments.add(name);
            method.addParameter(inputs.get(input.input().index()), name).addJavadoc("@param $L an image to read\n", name);
        }
        return method.addJavadoc("@return a result for each accumulator\n")
                .addStatement(
                        "return ($T) ($T) run($T.of($L))",
                        resultOf(image),
                        resultOf(WildcardTypeName.subtypeOf(Object.class)),
                        List.class,
                        String.join(", ", arguments))
                .build();
    }
}
