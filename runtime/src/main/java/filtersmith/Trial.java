package filtersmith;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Specimen;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition.Kind;
import filtersmith.spi.Pin;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One variant of a filter with the seeded images of one scene, ready to run on any device. */
final class Trial {
    private static final int TILES_ALONG = 16;

    private final ImageFilter filter;
    private final int inputs;
    private final List<Shape> shapes;
    /** The inputs, then a destination for each result. */
    private final List<Specimen> specimens = new ArrayList<>();

    /**
     * With {@code tame}, floating inputs leave a sum's rounding error in proportion to its result.
     *
     * @throws IllegalArgumentException if the filter has no such variant
     */
    Trial(ImageFilter filter, PixelType type, Layout layout, Scene scene, boolean tame) {
        this.filter = filter.withBorder(scene.border());
        shapes = shapesOf(filter, type, layout, scene);
        inputs = inputsOf(filter, new Shape(type, layout, scene.width(), scene.height()))
                .size();
        SplittableRandom random = new SplittableRandom(31L * scene.width() + scene.height());
        for (Shape shape : shapes) {
            specimens.add(new Specimen(shape, scene.placement(), specimens.size()).fill(random, tame));
        }
    }

    /**
     * Returns the shapes of a filter's inputs and results.
     *
     * @throws IllegalArgumentException if it has no such variant, or refuses the size
     */
    static List<Shape> shapesOf(ImageFilter filter, PixelType type, Layout layout, Scene scene) {
        Shape variant = new Shape(type, layout, scene.width(), scene.height());
        List<Shape> shapes = new ArrayList<>(inputsOf(filter, variant));
        if (!(filter instanceof GeneratedFilter generated)) {
            shapes.addAll(resultShapes(filter, shapes));
        } else if (generated.statesSize()) {
            shapes.addAll(resultShapes(generated.only(type).only(layout), shapes));
        } else {
            shapes.add(pinned(generated.definition().output(), variant, 1));
        }
        return shapes;
    }

    private static List<Shape> inputsOf(ImageFilter filter, Shape variant) {
        if (filter instanceof Chain chain) {
            return inputsOf(chain.steps().get(0), variant);
        }
        if (filter instanceof CompositeFilter composite) {
            return inputsOf(composite.graph(), variant);
        }
        if (filter instanceof Graph<?, ?> graph) {
            return Bundles.imageTypes(graph, graph.inputType()).stream()
                    .map(declared -> ofClass(declared, variant))
                    .toList();
        }
        if (!(filter instanceof GeneratedFilter generated)) {
            return List.of(variant);
        }
        FilterDefinition definition = generated.definition();
        if (!definition.types().contains(variant.type())
                || !definition.layouts().contains(variant.layout())) {
            throw new IllegalArgumentException(definition.name() + " has no variant for " + variant.variant() + ".");
        }
        return definition.inputs().stream()
                .map(input -> pinned(input.pin(), variant, input.kind() == Kind.HALF_SIZE_WINDOW ? 2 : 1))
                .toList();
    }

    private static Shape pinned(Pin pin, Shape variant, int scale) {
        return new Shape(
                pin.typeIn(variant.type()),
                pin.layoutIn(variant.layout()),
                (variant.width() + scale - 1) / scale,
                (variant.height() + scale - 1) / scale);
    }

    private static Shape ofClass(Class<?> declared, Shape variant) {
        return Arrays.stream(PixelType.values())
                .flatMap(type ->
                        Arrays.stream(Layout.values()).map(layout -> pinned(new Pin(type, layout), variant, 1)))
                .filter(shape -> declared.getSimpleName().equals("Image" + shape.variant()))
                .findAny()
                .orElse(variant);
    }

    private static List<Shape> resultShapes(ImageFilter filter, List<Shape> given) {
        try (Device device = Device.reference()) {
            if (!Recording.knows(filter)) {
                return List.of(filter.run(given.stream()
                                .map(shape -> Image.allocate(
                                        shape.type(), shape.layout(), shape.width(), shape.height(), device))
                                .toList())
                        .shape());
            }
            try (Recording recording = Recording.ofBundle(filter, images -> results(filter, images),
                    device,
                    given.stream().map(View::outline).toList())) {
                return recording.flow().results().stream().map(Node::shape).toList();
            }
        }
    }

    private static List<Image> results(ImageFilter filter, List<Image> images) {
        return filter instanceof Graph<?, ?> graph ? Bundles.imagesOf(graph, "returns", graph.applyTo(images)) : List.of(filter.run(images));
    }

    /** Returns the bytes of the destinations, or null if a kernel faults. */
    @Nullable
    List<ByteBuffer> run(Device device) {
        Backend backend = device.backend();
        List<Image> images = copiesOn(device);
        try {
            if (hasOneResult()) {
                filter.run(images.subList(0, inputs), images.get(inputs));
            } else {
                int next = inputs;
                for (Image result : results(filter, images.subList(0, inputs))) {
                    result.copyTo(images.get(next++));
                    result.close();
                }
            }
            return IntStream.range(inputs, images.size())
                    .mapToObj(i ->
                            specimens.get(i).download(backend, images.get(i).openView()))
                    .toList();
        } catch (KernelFaultException fault) {
            return null;
        } finally {
            images.forEach(Image::close);
        }
    }

    /** Returns the fault of a run in small tiles, if some step declares a footprint. */
    Optional<KernelFaultException> faultInTiles(Device device) {
        List<View> outlines = shapes.stream().map(View::outline).toList();
        if (!hasOneResult() || !Recording.knows(filter)) {
            return Optional.empty();
        }
        try (Recording recording = Recording.of(filter, device, outlines.subList(0, inputs), outlines.get(inputs))) {
            if (recording.flow().kernels().stream().noneMatch(KernelNode::declaresAnyReads)) {
                return Optional.empty();
            }
        }
        Shape result = shapes.get(inputs);
        int side = 2 + Math.max(result.width(), result.height()) / TILES_ALONG / 2 * 2;
        List<Image> images = copiesOn(device);
        try {
            TiledFilter.of(filter, List.of(device))
                    .withLongestSide(side)
                    .run(images.subList(0, inputs), images.get(inputs));
            return Optional.empty();
        } catch (KernelFaultException fault) {
            return Optional.of(fault);
        } finally {
            images.forEach(Image::close);
        }
    }

    private List<Image> copiesOn(Device device) {
        return specimens.stream()
                .map(specimen -> Image.owning(device, specimen.copyTo(device.backend())))
                .toList();
    }

    private boolean hasOneResult() {
        return shapes.size() == inputs + 1;
    }

    /** Returns the first difference between two runs in words, or an empty string. */
    String difference(List<ByteBuffer> expected, List<ByteBuffer> actual, double tolerance) {
        for (int i = 0; i < expected.size(); i++) {
            String difference = specimens.get(inputs + i).difference(expected.get(i), actual.get(i), tolerance);
            if (!difference.isEmpty()) {
                return hasOneResult() ? difference : "in result " + i + ", " + difference;
            }
        }
        return "";
    }
}
