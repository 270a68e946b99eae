package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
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

/** Writes what sets a measuring filter's class apart: the class of its results, and the methods that return that. */
final class ResultWriter {
    private static final ClassName IMAGE = Api.publicClass("Image");

    private final FilterModel filter;
    private final List<Accumulator> accumulators;
    private final ClassName result;
    private final Names names;

    ResultWriter(FilterModel filter, ClassName generated, Names names) {
        this.filter = filter;
        this.accumulators = filter.kernels().get(0).program().accumulators();
        this.result = generated.nestedClass(names.fresh("Result"));
        this.names = names;
    }

    void addTo(TypeSpec.Builder type) {
        type.superclass(ParameterizedTypeName.get(Api.publicClass("MeasuringFilter"), resultOf(IMAGE)))
                .addMethod(assembly("result", IMAGE))
                .addType(resultClass());
        Map<List<ClassName>, Layout> grids = new LinkedHashMap<>();
        for (PixelType variant : filter.types()) {
            for (Layout layout : filter.layouts()) {
                grids.put(
                        Api.inputClasses(filter, variant, layout),
                        filter.output().layoutIn(layout));
            }
        }
        grids.forEach((inputs, grid) -> type.addMethod(apply(inputs, Api.imageClass(PixelType.F64, grid))));
    }

    private TypeName resultOf(TypeName image) {
        return ParameterizedTypeName.get(result, image);
    }

    private static TypeName partOf(Accumulator accumulator, TypeName image) {
        String single = switch (accumulator.kind()) {
            case SUM, COUNT -> "Total";
            case MIN, MAX -> "Extreme";
        };
        return ParameterizedTypeName.get(Api.publicClass(single + (accumulator.isBinned() ? "s" : "")), image);
    }

    private static TypeName partsOf(TypeName image) {
        return ParameterizedTypeName.get(
                ClassName.get(List.class), ParameterizedTypeName.get(Api.publicClass("Measured"), image));
    }

    private TypeSpec resultClass() {
        TypeVariableName image = TypeVariableName.get(names.inner().fresh("I"), IMAGE);
        TypeSpec.Builder type = TypeSpec.classBuilder(result)
                .addJavadoc("What the filter measured. It stays on the device until a number is read.\n\n")
                .addJavadoc("@param <$L> the class of the images that show the results\n", image.name())
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addTypeVariable(image)
                .superclass(ParameterizedTypeName.get(Api.publicClass("Measurement"), image))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .addParameter(partsOf(image), "parts")
                        .addStatement("super(parts)")
                        .build());
        for (Accumulator accumulator : accumulators) {
            type.addMethod(MethodSpec.methodBuilder(accumulator.name())
                    .addJavadoc("Returns what {@code $L} gathered.\n\n", accumulator.name())
                    .addJavadoc("@return $L\n", filter.description(accumulator.name()))
                    .addModifiers(Modifier.PUBLIC)
                    .returns(partOf(accumulator, image))
                    .addStatement("return ($T) parts().get($L)", partOf(accumulator, image), accumulator.index())
                    .build());
        }
        return type.addMethod(assembly("with", image)).build();
    }

    private MethodSpec assembly(String name, TypeName image) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .returns(resultOf(image))
                .addParameter(partsOf(image), "parts")
                .addStatement("return new $T<>(parts)", result)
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
            method.addParameter(inputs.get(input.input().index()), name)
                    .addJavadoc("@param $L an image to read\n", name);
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
