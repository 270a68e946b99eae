package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.processor.internal.model.FilterModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the typed {@code apply} methods, which exist only for the declared variants. */
final class ApplyWriter {
    private final List<FilterModel> outputs;
    private final FilterModel filter;
    private final @Nullable ClassName holder;
    private final List<String> inputNames;
    private final List<String> destinations;
    private final String results;

    /** Takes a model for each output, and the generic class that holds them if they are several. */
    ApplyWriter(List<FilterModel> outputs, @Nullable ClassName holder, Names names) {
        this.outputs = outputs;
        this.filter = outputs.get(0);
        this.holder = holder;
        this.inputNames = filter.images().stream()
                .map(image -> names.fresh(image.input().name()))
                .toList();
        this.destinations = outputs.stream()
                .map(output -> names.fresh(
                        holder == null ? "destination" : output.component().orElseThrow()))
                .toList();
        this.results = names.fresh("results");
    }

    List<MethodSpec> methods() {
        Map<List<ClassName>, Set<List<ClassName>>> outputsByInputs = new LinkedHashMap<>();
        for (PixelType type : filter.types()) {
            for (Layout layout : filter.layouts()) {
                List<ClassName> inputs = Api.inputClasses(filter, type, layout);
                outputsByInputs
                        .computeIfAbsent(inputs, unused -> new LinkedHashSet<>())
                        .add(outputs.stream()
                                .map(output -> Api.imageClass(output.output(), type, layout))
                                .toList());
            }
        }
        List<MethodSpec> methods = new ArrayList<>();
        outputsByInputs.forEach((inputs, choices) -> {
            for (List<ClassName> classes : choices) {
                // Where the inputs leave the output's class open, only a destination can tell it.
                if (choices.size() == 1) {
                    methods.add(allocating(inputs, classes));
                }
                methods.add(intoDestination(inputs, classes));
            }
        });
        return methods;
    }

    private MethodSpec allocating(List<ClassName> inputs, List<ClassName> classes) {
        String summary = holder == null ? "a new image" : "new images";
        MethodSpec.Builder method = start("Filters into " + summary + " on the same device.", inputs, classes)
                .addJavadoc("@return the result, which the caller closes\n");
        if (holder == null) {
            return method.addStatement("return ($T) run($L)", classes.get(0), listOf(inputNames))
                    .build();
        }
        CodeBlock images = IntStream.range(0, classes.size())
                .mapToObj(i -> CodeBlock.of("($T) $L.get($L)", classes.get(i), results, i))
                .collect(CodeBlock.joining(", "));
        return method.addStatement("var $L = run($L)", results, listOf(inputNames))
                .addStatement("return new $T<>($T.of($L))", holder, List.class, images)
                .build();
    }

    private MethodSpec intoDestination(List<ClassName> inputs, List<ClassName> classes) {
        String summary = holder == null ? "an existing image" : "existing images";
        MethodSpec.Builder method = start("Filters into " + summary + ".", inputs, classes);
        for (int i = 0; i < classes.size(); i++) {
            method.addParameter(classes.get(i), destinations.get(i))
                    .addJavadoc("@param $L the image to write\n", destinations.get(i));
        }
        if (holder == null) {
            return method.addJavadoc("@return the destination\n")
                    .addStatement("run($L, $L)", listOf(inputNames), destinations.get(0))
                    .addStatement("return $L", destinations.get(0))
                    .build();
        }
        return method.addJavadoc("@return the destinations\n")
                .addStatement("run($L, $L)", listOf(inputNames), listOf(destinations))
                .addStatement("return new $T<>($T.of($L))", holder, List.class, String.join(", ", destinations))
                .build();
    }

    private static CodeBlock listOf(List<String> images) {
        return CodeBlock.of("$T.of($L)", List.class, String.join(", ", images));
    }

    private MethodSpec.Builder start(String summary, List<ClassName> inputs, List<ClassName> classes) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("apply")
                .addJavadoc("$L\n\n", summary)
                .addModifiers(Modifier.PUBLIC)
                .returns(
                        holder == null
                                ? classes.get(0)
                                : ParameterizedTypeName.get(holder, classes.toArray(TypeName[]::new)));
        for (int i = 0; i < inputs.size(); i++) {
            method.addParameter(inputs.get(i), inputNames.get(i))
                    .addJavadoc("@param $L an image to read\n", inputNames.get(i));
        }
        return method;
    }
}
