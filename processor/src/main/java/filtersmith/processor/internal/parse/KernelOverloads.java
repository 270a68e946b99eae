package filtersmith.processor.internal.parse;

import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.model.KernelModel;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.processor.internal.parse.KernelParser.Parsed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks that a class's kernels are overloads of one another, and gives each pixel type its kernel. */
final class KernelOverloads {
    private final Map<Type, Parsed> bySample = new EnumMap<>(Type.class);

    KernelOverloads(Source source, List<Parsed> kernels) {
        for (Parsed kernel : kernels) {
            if (!shapeOf(kernel).equals(shapeOf(kernels.get(0)))) {
                source.problems()
                        .add(
                                Tag.OVERLOAD,
                                source.place(kernel.method()),
                                "A class's kernels share one factory, so they may differ only in their windows' number"
                                        + " type and their result. Give this one the first kernel's parameters and"
                                        + " annotations, or move it to a @Filter class of its own.");
            }
            if (bySample.putIfAbsent(sampleOf(kernel), kernel) != null) {
                source.problems()
                        .add(
                                Tag.OVERLOAD,
                                source.place(kernel.method()),
                                "An earlier kernel takes the same pixel types, so this one would never run. Keep one"
                                        + " kernel for each of int, float and double windows that are not pinned.");
            }
        }
    }

    /** Returns the pixel types that some kernel holds. */
    List<PixelType> held() {
        return Arrays.stream(PixelType.values())
                .filter(type -> kernelFor(type).isPresent())
                .toList();
    }

    /** Returns the kernels that these types take. */
    List<KernelModel> assign(List<PixelType> types) {
        List<KernelModel> models = new ArrayList<>();
        bySample.forEach((sample, kernel) -> {
            List<PixelType> own = types.stream()
                    .filter(type -> kernelFor(type).equals(Optional.of(sample)))
                    .toList();
            if (!own.isEmpty()) {
                models.add(new KernelModel(own, kernel.parameters(), kernel.program()));
            }
        });
        return models;
    }

    private Optional<Type> kernelFor(PixelType type) {
        return bySample.keySet().stream().filter(Type.holding(type)::widensTo).findFirst();
    }

    /** Returns the narrowest sample type among the inputs that follow the variant. With none, any variant will do. */
    private static Type sampleOf(Parsed kernel) {
        return kernel.parameters().stream()
                .filter(Parameter.Image.class::isInstance)
                .map(Parameter.Image.class::cast)
                .filter(image -> image.pin().type() == null)
                .map(image -> image.input().sample())
                .sorted()
                .findFirst()
                .orElse(Type.DOUBLE);
    }

    /** Returns all that overloads must have in common. */
    private static List<Object> shapeOf(Parsed kernel) {
        List<Object> shape = new ArrayList<>();
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Image image) {
                KernelInput input = image.input();
                shape.add(Arrays.asList(input.isSampler(), input.radius(), image.pin(), image.isHalfSize()));
            } else if (parameter instanceof Parameter.Value value) {
                shape.add(List.of(value.storage().type(), value.storage() instanceof Array));
            }
        }
        return shape;
    }
}
