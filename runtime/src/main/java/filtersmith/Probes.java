package filtersmith;

import filtersmith.internal.backend.View;
import filtersmith.internal.check.Scene;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition.Kind;
import filtersmith.spi.Pin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds out what a filter takes and gives, where it is an {@link ImageFilter} or a {@link MeasuringFilter}. */
final class Probes {
    private Probes() {}

    /**
     * Returns the shapes of a filter's inputs, and of the images that it gives.
     *
     * @throws IllegalArgumentException if it has no such variant, or refuses the size
     */
    static List<Shape> shapesOf(Object filter, PixelType type, Layout layout, Scene scene) {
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

    static List<Shape> inputsOf(Object filter, Shape variant) {
        if (filter instanceof Chain chain) {
            return inputsOf(chain.steps().get(0), variant);
        }
        if (filter instanceof CompositeFilter composite) {
            return inputsOf(composite.graph(), variant);
        }
        if (filter instanceof Graph<?, ?> graph && graph.inputType() != List.class) {
            return Bundles.imageTypes(graph, graph.inputType()).stream()
                    .map(declared -> ofClass(declared, variant))
                    .toList();
        }
        if (!(filter instanceof KernelFilter generated)) {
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

    private static List<Shape> resultShapes(Object filter, List<Shape> given) {
        if (filter instanceof ImageFilter own && !Recording.knows(own)) {
            try (Device device = Device.reference()) {
                return List.of(own.run(given.stream()
                                .map(shape -> Image.allocate(
                                        shape.type(), shape.layout(), shape.width(), shape.height(), device))
                                .toList())
                        .shape());
            }
        }
        return resultNodes(filter, given).stream()
                .filter(result -> !result.measures())
                .map(Node::shape)
                .toList();
    }

    static List<Node> resultNodes(Object filter, List<Shape> given) {
        return flowOf(filter, given).results();
    }

    static Dataflow flowOf(Object filter, List<Shape> given) {
        List<View> outlines = given.stream().map(View::outline).toList();
        try (Device device = Device.reference();
                Recording recording = Recording.ofBundle(filter, images -> results(filter, images), device, outlines)) {
            return recording.flow();
        }
    }

    /** Calls any kind of filter. */
    static Object results(Object filter, List<Image> images) {
        if (filter instanceof MeasuringFilter<?> measuring) {
            return measuring.run(images);
        }
        return filter instanceof Graph<?, ?> graph ? graph.applyTo(images) : ((ImageFilter) filter).run(images);
    }
}
