package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import filtersmith.processor.internal.ir.Input;
import filtersmith.processor.internal.ir.Program;
import filtersmith.processor.internal.ir.Reduction;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.KernelModel;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.processor.internal.model.Pin;
import filtersmith.processor.internal.passes.Lowered;
import filtersmith.processor.internal.passes.Traits;
import filtersmith.processor.internal.passes.Unrolling;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the expression that describes a filter to the runtime. */
record DefinitionWriter(FilterModel filter, ClassName generated, Names names) {
    private static final ClassName PIXEL_TYPE = Api.publicClass("PixelType");
    private static final ClassName LAYOUT = Api.publicClass("Layout");
    private static final ClassName NUMBER_KIND = Api.spi("NumberKind");

    CodeBlock filter(List<CodeBlock> kernels) {
        return create(
                "FilterDefinition",
                CodeBlock.of("$S", filter.name()),
                CodeBlock.of("() -> $T.class.getResourceAsStream($S)", generated, filter.resourceName()),
                list(filter.types().stream().map(type -> constant(PIXEL_TYPE, type))),
                list(filter.layouts().stream().map(layout -> constant(LAYOUT, layout))),
                lines(filter.images().stream().map(DefinitionWriter::input)),
                pin(filter.output()),
                list(filter.values(filter.kernels().get(0)).stream().map(value -> CodeBlock.of("$S", value.name()))),
                lines(kernels.stream()));
    }

    CodeBlock kernel(KernelModel kernel, Lowered lowered, String entry, String rowLoop) {
        Program program = kernel.program();
        List<Storage> values = filter.values(kernel);
        return create(
                "KernelDefinition",
                list(kernel.types().stream().map(type -> constant(PIXEL_TYPE, type))),
                list(program.inputs().stream().map(input -> kind(input.sample()))),
                kind(program.main().signature().result().promoted()),
                lines(program.reductions().stream().map(reduction -> reduction(reduction, values))),
                traits(lowered, values),
                CodeBlock.of("$S", entry),
                CodeBlock.of("$L::new", rowLoop),
                method(kernel));
    }

    private static CodeBlock input(Parameter.Image image) {
        Input input = image.input();
        Input.Radius radius = input.radius();
        String kind = input.isSampler() ? "SAMPLER" : image.isHalfSize() ? "HALF_SIZE_WINDOW" : "WINDOW";
        ClassName definition = Api.spi("InputDefinition");
        return CodeBlock.of(
                "new $T($S, $L, $L, $L)",
                definition,
                input.name(),
                constant(definition.nestedClass("Kind"), kind),
                pin(image.pin()),
                radius == null
                        ? "null"
                        : CodeBlock.of("$T.rectangle($L, $L)", Api.MASK, radius.width(), radius.height()));
    }

    private static CodeBlock pin(Pin pin) {
        return CodeBlock.of(
                "new $T($L, $L)", Api.spi("Pin"), constant(PIXEL_TYPE, pin.type()), constant(LAYOUT, pin.layout()));
    }

    private static CodeBlock reduction(Reduction reduction, List<Storage> values) {
        ClassName type = Api.spi("Reduction");
        return CodeBlock.of(
                "new $T($L, $L, $L)",
                type,
                constant(type.nestedClass("Operation"), reduction.operation()),
                reduction.input().index(),
                numbers(reduction.weights().stream().map(values::indexOf)));
    }

    private static CodeBlock traits(Lowered lowered, List<Storage> values) {
        Traits traits = lowered.traits();
        return CodeBlock.of(
                "new $T($L, $L, $L, $L, $L, $L, $L, $L)",
                Api.spi("KernelTraits"),
                numbers(traits.computedInputs().stream().map(Input::index).sorted()),
                numbers(traits.computedArrays().stream().map(values::indexOf).sorted()),
                numbers(lowered.divisors().values().stream().map(values::indexOf)),
                traits.wholePixels(),
                traits.cost(),
                traits.costPerCell(),
                traits.reads(),
                traits.loops().containsValue(Unrolling.UNKNOWN_TRIP_COUNT));
    }

    private CodeBlock method(KernelModel kernel) {
        Names scope = names.inner();
        String inputs = scope.fresh("inputs");
        String values = scope.fresh("values");
        List<String> place = Stream.of("x", "y", "channel").map(scope::fresh).toList();
        CodeBlock arguments = kernel.parameters().stream()
                .map(parameter -> {
                    if (parameter instanceof Parameter.Image image) {
                        Input input = image.input();
                        return CodeBlock.of("($T) $L[$L]", Api.typeOf(input), inputs, input.index());
                    } else if (parameter instanceof Parameter.Value value) {
                        int index = kernel.program().values().indexOf(value.storage());
                        return CodeBlock.of("($T) $L[$L]", Api.typeOf(value.storage()), values, index);
                    }
                    return CodeBlock.of(
                            "$L",
                            switch (((Parameter.Place) parameter).position()) {
                                case X -> place.get(0);
                                case Y -> place.get(1);
                                case CHANNEL -> place.get(2);
                            });
                })
                .collect(CodeBlock.joining(", "));
        return CodeBlock.of(
                "($L, $L, $L) -> $T.$L($L)",
                inputs,
                values,
                String.join(", ", place),
                ClassName.get(filter.origin()),
                kernel.methodName(),
                arguments);
    }

    private static CodeBlock kind(Type type) {
        return constant(NUMBER_KIND, type.name());
    }

    private static CodeBlock constant(ClassName type, @Nullable Object name) {
        return name == null ? CodeBlock.of("null") : CodeBlock.of("$T.$L", type, name);
    }

    private static CodeBlock create(String type, CodeBlock... arguments) {
        return CodeBlock.of("new $T(\n$>$L$<)", Api.spi(type), CodeBlock.join(List.of(arguments), ",\n"));
    }

    private static CodeBlock numbers(Stream<Integer> numbers) {
        return list(numbers.map(number -> CodeBlock.of("$L", number)));
    }

    private static CodeBlock list(Stream<CodeBlock> items) {
        return CodeBlock.of("$T.of($L)", List.class, items.collect(CodeBlock.joining(", ")));
    }

    private static CodeBlock lines(Stream<CodeBlock> items) {
        CodeBlock joined = items.collect(CodeBlock.joining(",\n"));
        return CodeBlock.of(joined.isEmpty() ? "$T.of($L)" : "$T.of(\n$>$L$<)", List.class, joined);
    }
}
