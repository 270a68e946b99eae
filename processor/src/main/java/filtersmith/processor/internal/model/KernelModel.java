package filtersmith.processor.internal.model;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Storage;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One {@code @Kernel} method, and the types and layouts of the variants that take it.
 *
 * @param components the accessors of the record that it returns, if any
 */
public record KernelModel(
        List<PixelType> types,
        List<Layout> layouts,
        List<Parameter> parameters,
        List<String> components,
        KernelProgram program) {
    public String methodName() {
        return program.main().signature().name();
    }

    /** Returns a word that tells this kernel from the class's others: Ints, Floats, Doubles, or one such as Floats3. */
    public String label() {
        String samples = switch (images().stream()
                .filter(image -> image.pin().type() == null)
                .map(image -> image.input().sample())
                .sorted()
                .findFirst()
                .orElse(program.inputs().get(0).sample())) {
            case FLOAT -> "Floats";
            case DOUBLE -> "Doubles";
            default -> "Ints";
        };
        return components.isEmpty() ? samples : samples + components.size();
    }

    public KernelModel with(KernelProgram rewritten) {
        return new KernelModel(types, layouts, parameters, components, rewritten);
    }

    /** Returns one kernel for the integer types and one for the floating types, as far as this has any. */
    public List<KernelModel> splitAtFloats() {
        return Stream.of(true, false)
                .map(integers -> types.stream()
                        .filter(type -> type.isInteger() == integers)
                        .toList())
                .filter(own -> !own.isEmpty())
                .map(own -> new KernelModel(own, layouts, parameters, components, program))
                .toList();
    }

    /** Returns the inputs whose pixel type passes a test in every variant that takes this kernel. */
    public Set<KernelInput> inputsAlways(Predicate<PixelType> test) {
        return images().stream()
                .filter(image -> types.stream().map(image.pin()::typeIn).allMatch(test))
                .map(Parameter.Image::input)
                .collect(Collectors.toSet());
    }

    /** Returns the pixel types of the inputs that have the same in every variant that takes this kernel. */
    public Map<KernelInput, PixelType> fixedTypes() {
        return images().stream()
                .filter(image -> types.size() == 1 || image.pin().type() != null)
                .collect(Collectors.toMap(
                        Parameter.Image::input, image -> image.pin().typeIn(types.get(0))));
    }

    /** Returns the pixel types of the inputs, for that of each variant. */
    public Map<PixelType, Map<KernelInput, PixelType>> inputTypes() {
        return types.stream()
                .collect(Collectors.toMap(
                        type -> type,
                        type -> images().stream()
                                .collect(Collectors.toMap(
                                        Parameter.Image::input,
                                        image -> image.pin().typeIn(type)))));
    }

    /** Returns the values that are enums, with the number of their constants. */
    public Map<Storage, Integer> enums() {
        return values().stream()
                .filter(value -> value.declared() != null
                        && !value.isRecord()
                        && !value.members().isEmpty())
                .collect(Collectors.toMap(
                        value -> value.parts().get(0), value -> value.members().size()));
    }

    public List<Parameter.Image> images() {
        return parameters.stream()
                .filter(Parameter.Image.class::isInstance)
                .map(Parameter.Image.class::cast)
                .toList();
    }

    public List<Parameter.Value> values() {
        return parameters.stream()
                .filter(Parameter.Value.class::isInstance)
                .map(Parameter.Value.class::cast)
                .toList();
    }
}
