package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.spi.Pin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the typed {@code apply} methods, which exist only for the declared variants. */
final class ApplyWriter {
    private final FilterModel filter;
    private final List<String> inputNames;
    private final String destination;

    ApplyWriter(FilterModel filter, Names names) {
        this.filter = filter;
        this.inputNames = filter.images().stream()
                .map(image -> names.fresh(image.input().name()))
                .toList();
        this.destination = names.fresh("destination");
    }

    List<MethodSpec> methods() {
        Map<List<String>, Set<String>> outputsByInputs = new LinkedHashMap<>();
        for (PixelType type : filter.types()) {
            for (Layout layout : filter.layouts()) {
                List<String> inputs = filter.images().stream()
                        .map(image -> imageClass(image.pin(), type, layout))
                        .toList();
                outputsByInputs
                        .computeIfAbsent(inputs, unused -> new LinkedHashSet<>())
                        .add(imageClass(filter.output(), type, layout));
            }
        }
        List<MethodSpec> methods = new ArrayList<>();
        outputsByInputs.forEach((inputs, outputs) -> {
            for (String output : outputs) {
                // Where the inputs leave the output's class open, only a destination can tell it.
                if (outputs.size() == 1) {
                    methods.add(allocating(inputs, Api.publicClass(output)));
                }
                methods.add(intoDestination(inputs, Api.publicClass(output)));
            }
        });
        return methods;
    }

    private static String imageClass(Pin pin, PixelType type, Layout layout) {
        return "Image" + pin.typeIn(type).label() + pin.layoutIn(layout);
    }

    private MethodSpec allocating(List<String> inputs, ClassName output) {
        return start("Filters into a new image on the same device.", inputs, output)
                .addJavadoc("@return the result, which the caller closes\n")
                .addStatement("return ($T) run($T.of($L))", output, List.class, String.join(", ", inputNames))
                .build();
    }

    private MethodSpec intoDestination(List<String> inputs, ClassName output) {
        return start("Filters into an existing image.", inputs, output)
                .addParameter(output, destination)
                .addJavadoc("@param $L the image to write\n@return the destination\n", destination)
                .addStatement("run($T.of($L), $L)", List.class, String.join(", ", inputNames), destination)
                .addStatement("return $L", destination)
                .build();
    }

    private MethodSpec.Builder start(String summary, List<String> inputs, ClassName output) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("apply")
                .addJavadoc("$L\n\n", summary)
                .addModifiers(Modifier.PUBLIC)
                .returns(output);
        for (int i = 0; i < inputs.size(); i++) {
            method.addParameter(Api.publicClass(inputs.get(i)), inputNames.get(i))
                    .addJavadoc("@param $L an image to read\n", inputNames.get(i));
        }
        return method;
    }
}
