package filtersmith.processor.internal.model;

import filtersmith.PixelType;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** One {@code @Kernel} method, and the pixel types that take it. */
public record KernelModel(List<PixelType> types, List<Parameter> parameters, KernelProgram program) {
    public String methodName() {
        return program.main().signature().name();
    }

    /** Returns a word that tells this kernel from the class's others: Ints, Floats or Doubles. */
    public String label() {
        return switch (images().stream()
                .filter(image -> image.pin().type() == null)
                .map(image -> image.input().sample())
                .sorted()
                .findFirst()
                .orElse(program.inputs().get(0).sample())) {
            case FLOAT -> "Floats";
            case DOUBLE -> "Doubles";
            default -> "Ints";
        };
    }

    /** Returns the inputs that have this pixel type in every variant that takes this kernel. */
    public Set<KernelInput> inputsAlways(PixelType type) {
        return images().stream()
                .filter(image -> image.pin().type() == null
                        ? types.equals(List.of(type))
                        : image.pin().type() == type)
                .map(Parameter.Image::input)
                .collect(Collectors.toSet());
    }

    public List<Parameter.Image> images() {
        return parameters.stream()
                .filter(Parameter.Image.class::isInstance)
                .map(Parameter.Image.class::cast)
                .toList();
    }
}
