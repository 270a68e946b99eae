package filtersmith.processor.internal.parse;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.model.KernelModel;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.processor.internal.parse.KernelParser.Parsed;
import filtersmith.spi.Pin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** Checks that a class's kernels are overloads of one another, and gives each variant its kernel. */
final class KernelOverloads {
    /** The numbers that a kernel may return, by preference. AC4 keeps its alpha if any kernel allows that. */
    private static final List<Integer> RESULTS = List.of(3, 4, 1);

    /** Where pixels move, alpha must move with them. */
    private static final List<Integer> SIZED_RESULTS = List.of(4, 3, 1);

    private final Source source;

    /** A variant takes the first that suits it. */
    private final List<Parsed> kernels;

    KernelOverloads(Source source, List<Parsed> kernels, boolean statesSize) {
        List<Integer> results = statesSize ? SIZED_RESULTS : RESULTS;
        this.source = source;
        this.kernels = kernels.stream()
                .sorted(Comparator.comparing((Parsed kernel) ->
                                results.indexOf(kernel.program().channels()))
                        .thenComparing(KernelOverloads::sampleOf))
                .toList();
        Set<List<Object>> kinds = new HashSet<>();
        for (Parsed kernel : kernels) {
            if (!shapeOf(kernel).equals(shapeOf(kernels.get(0)))) {
                source.problems()
                        .add(
                                Tag.OVERLOAD,
                                source.place(kernel.method()),
                                "A class's kernels share one factory, so they may differ only in their windows' number"
                                        + " type and their result. Give this one the first kernel's parameters,"
                                        + " annotations and names of accumulators, or move it to a @Filter class of its own.");
            }
            if (!kinds.add(List.of(sampleOf(kernel), kernel.program().channels()))) {
                source.problems()
                        .add(
                                Tag.OVERLOAD,
                                source.place(kernel.method()),
                                "An earlier kernel takes the same pixel types, so this one would never run. Keep one"
                                        + " kernel for each of int, float and double windows that are not pinned, and"
                                        + " for each result of one, three or four numbers.");
            }
        }
    }

    /** Returns the kernel for a pixel type and the output's layout. */
    Optional<Parsed> kernelFor(PixelType type, Layout output) {
        return kernels.stream()
                .filter(kernel -> holds(kernel, type))
                .filter(kernel -> switch (kernel.program().channels()) {
                    case 3 -> output.filteredChannels() == 3;
                    case 4 -> output.channels() == 4;
                    default -> true;
                })
                .findFirst();
    }

    boolean holds(PixelType type) {
        return kernels.stream().anyMatch(kernel -> holds(kernel, type));
    }

    private static boolean holds(Parsed kernel, PixelType type) {
        return Type.holding(type).widensTo(sampleOf(kernel));
    }

    /** Returns the kernels that these variants take, in the order of preference. */
    List<KernelModel> assign(List<PixelType> types, List<Layout> layouts, Pin output) {
        List<KernelModel> models = new ArrayList<>();
        for (Parsed kernel : kernels) {
            BiPredicate<PixelType, Layout> takes =
                    (type, layout) -> kernelFor(type, output.layoutIn(layout)).equals(Optional.of(kernel));
            KernelModel model = new KernelModel(
                    types.stream()
                            .filter(type -> layouts.stream().anyMatch(layout -> takes.test(type, layout)))
                            .toList(),
                    layouts.stream()
                            .filter(layout -> types.stream().anyMatch(type -> takes.test(type, layout)))
                            .toList(),
                    kernel.parameters(),
                    kernel.components(),
                    kernel.program());
            if (!model.types().isEmpty()) {
                checkChannels(kernel, model);
                models.add(model);
            }
        }
        return models;
    }

    private void checkChannels(Parsed kernel, KernelModel model) {
        kernel.currentChannelReads().forEach(read -> {
            KernelInput input = read.getValue();
            Pin pin = model.images().get(input.index()).pin();
            if (kernel.program().channels() > 1
                    && model.layouts().stream().anyMatch(layout -> pin.layoutIn(layout) != Layout.C1)) {
                source.problems()
                        .add(
                                Tag.CHANNEL,
                                read.getKey(),
                                "A kernel that returns a whole pixel has no current channel, and " + input.name()
                                        + " may have several. Name one, as in " + input.name()
                                        + ".at(0, 0, channel), with a loop in place of a reduction; or pin "
                                        + input.name() + " with @Input(layout = C1).");
            }
        });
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
                shape.add(value.typeName());
            }
        }
        // Their names are those of the results. Each kernel may have its own number of bins.
        kernel.program().accumulators().forEach(each -> shape.add(List.of(each.className(), each.name())));
        return shape;
    }
}
