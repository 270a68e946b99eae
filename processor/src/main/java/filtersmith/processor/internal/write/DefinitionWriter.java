package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.KernelModel;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.processor.internal.model.SizingModel;
import filtersmith.processor.internal.passes.Additions;
import filtersmith.processor.internal.passes.Lowered;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.LockstepTraits;
import filtersmith.spi.LockstepTraits.Amount;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Pin;
import filtersmith.spi.Reduction;
import filtersmith.spi.Sizing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the expression that describes a filter to the runtime. */
record DefinitionWriter(FilterModel filter, ClassName generated, Names names) {
    private static final ClassName PIXEL_TYPE = ClassName.get(PixelType.class);
    private static final ClassName LAYOUT = ClassName.get(Layout.class);
    private static final ClassName NUMBER_KIND = ClassName.get(NumberKind.class);

    CodeBlock filter(List<CodeBlock> kernels) {
        return create(
                FilterDefinition.class,
                CodeBlock.of("$S", filter.definedName()),
                CodeBlock.of("() -> $T.class.getResourceAsStream($S)", generated, filter.resourceName()),
                list(filter.types().stream().map(type -> constant(PIXEL_TYPE, type))),
                list(filter.layouts().stream().map(layout -> constant(LAYOUT, layout))),
                lines(filter.images().stream().map(DefinitionWriter::input)),
                pin(filter.output()),
                list(filter.labels().stream().map(label -> CodeBlock.of("$S", label))),
                lines(kernels.stream()),
                filter.sizing().map(this::sizing).orElse(CodeBlock.of("null")));
    }

    private CodeBlock sizing(SizingModel sizing) {
        return create(
                Sizing.class,
                hostCall(sizing.size()),
                sizing.toInput().map(this::hostCall).orElse(CodeBlock.of("null")),
                CodeBlock.of(
                        "$T.ofEntries($L)",
                        Map.class,
                        sizing.reads().entrySet().stream()
                                .map(read -> CodeBlock.of(
                                        "$T.entry($L, $L)", Map.class, read.getKey(), hostCall(read.getValue())))
                                .collect(CodeBlock.joining(",$W"))));
    }

    private CodeBlock hostCall(SizingModel.HostMethod method) {
        Names scope = names.inner();
        String sizes = scope.fresh("sizes");
        String values = scope.fresh("values");
        String part = scope.fresh("part");
        List<Parameter> offered = filter.kernels().get(0).parameters().stream()
                .filter(parameter -> parameter instanceof Parameter.Image || parameter instanceof Parameter.Value)
                .toList();
        CodeBlock arguments = method.arguments().stream()
                .map(argument -> argument.map(offered::get)
                        .map(parameter -> parameter instanceof Parameter.Image image
                                ? CodeBlock.of(
                                        "$L.get($L)", sizes, image.input().index())
                                : hostValue(parameter, values))
                        .orElse(CodeBlock.of("$L", part)))
                .collect(CodeBlock.joining(", "));
        return CodeBlock.of(
                "($L, $L$L) -> $T.$L($L)",
                sizes,
                values,
                method.arguments().contains(Optional.empty()) ? ", " + part : "",
                ClassName.get(filter.origin()),
                method.name(),
                arguments);
    }

    /** Host Java could write to an array, so it gets a copy. */
    private CodeBlock hostValue(Parameter parameter, String values) {
        Parameter.Value value = (Parameter.Value) parameter;
        return CodeBlock.of(
                value.typeName().endsWith("[]") ? "($L).clone()" : "$L",
                ValueCode.restored(value, filter.kernels().get(0), values));
    }

    CodeBlock kernel(KernelModel kernel, Lowered lowered, String entry, String rowLoop) {
        KernelProgram program = kernel.program();
        List<Storage> values = filter.values(kernel);
        List<CodeBlock> parts = new ArrayList<>(List.of(
                list(kernel.types().stream().map(type -> constant(PIXEL_TYPE, type))),
                list(kernel.layouts().stream().map(layout -> constant(LAYOUT, layout))),
                list(program.inputs().stream().map(input -> kind(input.sample()))),
                kind(
                        program.measures()
                                ? Type.INT
                                : program.main().signature().result().promoted()),
                CodeBlock.of("$L", program.channels()),
                lines(program.reductions().stream().map(reduction -> reduction(reduction, values))),
                traits(lowered.traits()),
                CodeBlock.of("$S", entry),
                CodeBlock.of("$L::new", rowLoop),
                method(kernel)));
        if (program.measures()) {
            parts.add(lines(program.accumulators().stream()
                    .map(each -> accumulator(Additions.describe(program, each, kernel.inputTypes())))));
        }
        return create(KernelDefinition.class, parts.toArray(CodeBlock[]::new));
    }

    private static CodeBlock accumulator(AccumulatorDefinition accumulator) {
        return CodeBlock.of(
                "new $T($S, $L, $L, $L, $L, $L,$W$L)",
                AccumulatorDefinition.class,
                accumulator.name(),
                constant(ClassName.get(AccumulatorDefinition.Operation.class), accumulator.operation()),
                constant(NUMBER_KIND, accumulator.kind()),
                accumulator.bins(),
                accumulator.binsValue(),
                accumulator.mostAdds(),
                ranges(accumulator.ranges()));
    }

    private static CodeBlock ranges(Map<PixelType, AccumulatorDefinition.Range> ranges) {
        return CodeBlock.of(
                "$T.of($L)",
                Map.class,
                new TreeMap<>(ranges)
                        .entrySet().stream()
                                .map(range -> CodeBlock.of(
                                        "$L, new $T($LL, $LL)",
                                        constant(PIXEL_TYPE, range.getKey()),
                                        AccumulatorDefinition.Range.class,
                                        range.getValue().least(),
                                        range.getValue().greatest()))
                                .collect(CodeBlock.joining(",$W")));
    }

    private static CodeBlock input(Parameter.Image image) {
        KernelInput input = image.input();
        KernelInput.Radius radius = input.radius();
        String kind = input.isSampler() ? "SAMPLER" : image.isHalfSize() ? "HALF_SIZE_WINDOW" : "WINDOW";
        ClassName definition = ClassName.get(InputDefinition.class);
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
                "new $T($L, $L)",
                ClassName.get(Pin.class),
                constant(PIXEL_TYPE, pin.type()),
                constant(LAYOUT, pin.layout()));
    }

    private CodeBlock reduction(Expr.Reduce reduction, List<Storage> values) {
        ClassName type = ClassName.get(Reduction.class);
        Expr percent = reduction.percent();
        return CodeBlock.of(
                "new $T($L, $L, $L, $L, $L)",
                type,
                constant(type.nestedClass("Operation"), reduction.operation()),
                reduction.input().index(),
                kind(reduction.type()),
                numbers(reduction.weights().stream().map(values::indexOf)),
                percent == null
                        ? "null"
                        : new PercentWriter(values, names.inner().fresh("values")).write(percent));
    }

    private static CodeBlock traits(KernelTraits traits) {
        return CodeBlock.of(
                "new $T($L, $L, $L, $L, $L, $L, $L, $L, $L, $L, $L, $L, $L,$W$T.of($L),$Wnew $T($L,$W$L,$W$L, $L))",
                KernelTraits.class,
                numbers(traits.computedInputs().stream()),
                numbers(traits.computedArrays().stream()),
                numbers(traits.divisors().stream()),
                traits.wholePixels(),
                traits.namesChannels(),
                traits.positional(),
                traits.cost(),
                traits.costPerCell(),
                traits.work(),
                traits.reads(),
                traits.hasOpenLoop(),
                traits.seesNanSigns(),
                numbers(traits.neededLengths().stream()),
                List.class,
                traits.choices().stream().map(DefinitionWriter::choice).collect(CodeBlock.joining(",$W")),
                LockstepTraits.class,
                amount(traits.lockstep().unrolled()),
                amount(traits.lockstep().rolled()),
                amount(traits.lockstep().scratchBytes()),
                traits.lockstep().sharesLoops());
    }

    private static CodeBlock choice(KernelTraits.Choice choice) {
        return CodeBlock.of(
                "new $T($L, $L, $L, $L)",
                KernelTraits.Choice.class,
                choice.value(),
                choice.ordinal(),
                choice.cost(),
                choice.work());
    }

    private static CodeBlock amount(Amount size) {
        return CodeBlock.of("new $T($L, $L)", Amount.class, size.shared(), size.perChannel());
    }

    private CodeBlock method(KernelModel kernel) {
        Names scope = names.inner();
        String inputs = scope.fresh("inputs");
        String values = scope.fresh("values");
        List<String> place = Stream.of("x", "y", "channel").map(scope::fresh).toList();
        CodeBlock arguments = kernel.parameters().stream()
                .map(parameter -> {
                    if (parameter instanceof Parameter.Image image) {
                        KernelInput input = image.input();
                        return CodeBlock.of("($T) $L[$L]", Api.typeOf(input), inputs, input.index());
                    } else if (parameter instanceof Parameter.Value value) {
                        return ValueCode.restored(value, kernel, values);
                    } else if (parameter instanceof Parameter.Accumulating own) {
                        Accumulator accumulator = own.accumulator();
                        int index = kernel.images().size() + accumulator.index();
                        return CodeBlock.of("($T) $L[$L]", Api.publicClass(accumulator.className()), inputs, index);
                    } else if (parameter instanceof Parameter.Told told) {
                        return CodeBlock.of("(int) $L[$L]", values, filter.indexOf(told.fact()));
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
        CodeBlock call = CodeBlock.of("$T.$L($L)", ClassName.get(filter.origin()), kernel.methodName(), arguments);
        return CodeBlock.of(
                "($L, $L, $L) -> $L",
                inputs,
                values,
                String.join(", ", place),
                kernel.program().measures()
                        ? CodeBlock.of("{\n$>$L;\nreturn 0;\n$<}", call)
                        : kernel.components().isEmpty() ? call : component(kernel.components(), call, place.get(2)));
    }

    private static CodeBlock component(List<String> accessors, CodeBlock call, String channel) {
        CodeBlock.Builder choice = CodeBlock.builder().add("switch ($L) {\n$>", channel);
        for (int i = 0; i < accessors.size(); i++) {
            choice.add("$L -> $L.$L();\n", i < accessors.size() - 1 ? "case " + i : "default", call, accessors.get(i));
        }
        return choice.add("$<}").build();
    }

    private static CodeBlock kind(Type type) {
        return constant(NUMBER_KIND, type.name());
    }

    private static CodeBlock constant(ClassName type, @Nullable Object name) {
        return name == null ? CodeBlock.of("null") : CodeBlock.of("$T.$L", type, name);
    }

    private static CodeBlock create(Class<?> type, CodeBlock... arguments) {
        return CodeBlock.of("new $T(\n$>$L$<)", type, CodeBlock.join(List.of(arguments), ",\n"));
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
