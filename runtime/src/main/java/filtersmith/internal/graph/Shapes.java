package filtersmith.internal.graph;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.spi.Fact;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.InputDefinition.Kind;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.Reduction;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The forward pass: checks a filter's inputs, and works out the variant, size and domain of its result. */
public final class Shapes {
    private Shapes() {}

    public static void checkInputCount(FilterDefinition definition, int count) {
        if (count != definition.inputs().size()) {
            String names =
                    definition.inputs().stream().map(InputDefinition::name).collect(Collectors.joining(", "));
            throw new IllegalArgumentException(definition.name() + " takes one image for each of its inputs (" + names
                    + "), but was given " + count + ".");
        }
    }

    /** Refuses filters in a row through which no image could pass. A null stands for a step that may do anything. */
    public static void checkLine(List<@Nullable FilterDefinition> steps) {
        for (FilterDefinition step : steps.subList(1, steps.size())) {
            if (step != null && step.inputs().size() != 1) {
                throw new IllegalArgumentException(step.name() + " takes "
                        + step.inputs().size()
                        + " images, but a step gets only the result of the one before. Start a chain with it.");
            }
        }
        VariantPart.TYPE.checkLine(steps, List.of(PixelType.values()));
        VariantPart.LAYOUT.checkLine(steps, List.of(Layout.values()));
    }

    static KernelNode resolve(int id, Binding binding, List<Node> inputs, @Nullable InputNode destination) {
        FilterDefinition definition = binding.definition();
        Shape given = destination == null ? null : destination.shape();
        PixelType type = VariantPart.TYPE.resolve(definition, inputs, given);
        Layout layout = VariantPart.LAYOUT.resolve(definition, inputs, given);
        boolean statesSize = definition.sizing() != null;
        Shape shape = statesSize
                ? stated(Stated.of(binding, inputs), type, layout, given)
                : given != null ? given : shapeOf(definition, inputs, type, layout);
        for (int i = 0; i < inputs.size(); i++) {
            checkSize(definition, definition.inputs().get(i), inputs.get(i).shape(), shape);
            checkConstants(
                    binding, definition.inputs().get(i), inputs.get(i).shape().layout());
        }
        int window = first(definition, Kind.WINDOW);
        Node placed = window >= 0 ? inputs.get(window) : destination;
        boolean isOwnPicture = statesSize || definition.measures();
        Domain place = placed == null || isOwnPicture ? Domain.whole(shape) : placed.domain();
        Domain domain = isOwnPicture || window < 0 || first(definition, Kind.SAMPLER) >= 0
                ? Domain.whole(shape)
                : shared(definition, inputs, place);
        KernelDefinition kernel = definition.kernelFor(type, layout).orElseThrow();
        for (Reduction reduction : kernel.reductions()) {
            if (reduction.resamples()) {
                checkFill(
                        binding,
                        reduction,
                        inputs.get(reduction.input()).shape().layout());
                if (!statesSize) {
                    checkResampledSize(binding, reduction, inputs, place);
                }
            }
        }
        Alpha alpha = definition.computedChannels(kernel, layout) == 4
                ? Alpha.NONE
                : alphaOf(definition, inputs.get(0).shape(), shape);
        if (definition.measures()) {
            // Too many bins are refused before any step runs.
            TallyLayout.of(binding, kernel, shape.layout());
        }
        Binding informed = binding.knowing(fact -> answer(fact, inputs, shape, place));
        return new KernelNode(
                id, informed, kernel, inputs, shape, domain, place.x(), place.y(), destination != null, alpha, false);
    }

    private static int answer(Fact fact, List<Node> inputs, Shape result, Domain place) {
        Shape image =
                fact.image() == Fact.OUTPUT ? result : inputs.get(fact.image()).shape();
        return switch (fact.kind()) {
            case WHITE -> image.type().opaque();
            case WIDTH -> (int) (place.x() + place.extent().right());
            case HEIGHT -> (int) (place.y() + place.extent().bottom());
        };
    }

    private static Shape stated(Stated stated, PixelType type, Layout layout, @Nullable Shape given) {
        FilterDefinition definition = stated.binding().definition();
        Shape shape = stated.shape(
                definition.output().typeIn(type), definition.output().layoutIn(layout));
        if (given != null && !given.equals(shape)) {
            throw new IllegalArgumentException(definition.name() + " gives a " + shape.size() + " image"
                    + stated.given() + ", but the destination is " + given.size()
                    + ". Pass one of that size, or let the filter allocate it.");
        }
        return shape;
    }

    private static Shape shapeOf(FilterDefinition definition, List<Node> inputs, PixelType type, Layout layout) {
        int window = first(definition, Kind.WINDOW);
        int halfSize = window < 0 ? first(definition, Kind.HALF_SIZE_WINDOW) : -1;
        Shape model = inputs.get(window >= 0 ? window : Math.max(halfSize, 0)).shape();
        int scale = halfSize < 0 ? 1 : 2;
        return Shape.checked(
                VariantPart.TYPE.ofOutput(definition, type),
                VariantPart.LAYOUT.ofOutput(definition, layout),
                Math.multiplyExact(scale, model.width()),
                Math.multiplyExact(scale, model.height()));
    }

    /** A result exists wherever all its inputs do. Over a half-size input, it starts on a whole pixel of that. */
    private static Domain shared(FilterDefinition definition, List<Node> inputs, Domain place) {
        Area extent = place.extent();
        boolean halves = false;
        for (int i = 0; i < inputs.size(); i++) {
            Area own = inputs.get(i).domain().extent();
            if (definition.inputs().get(i).kind() == Kind.HALF_SIZE_WINDOW) {
                own = new Area(2 * own.left(), 2 * own.top(), 2 * own.right(), 2 * own.bottom());
                halves = true;
            }
            extent = extent.within(own);
        }
        if (halves) {
            extent = new Area(extent.left() / 2 * 2, extent.top() / 2 * 2, extent.right(), extent.bottom());
        }
        return extent.equals(place.extent()) ? place : new Domain(extent, place.x(), place.y());
    }

    private static Alpha alphaOf(FilterDefinition definition, Shape first, Shape result) {
        if (result.layout() != Layout.AC4) {
            return Alpha.NONE;
        } else if (definition.measures()) {
            return Alpha.KEPT;
        }
        boolean sameSize = first.width() == result.width() && first.height() == result.height();
        return sameSize && first.layout().channels() == 4 ? Alpha.CARRIED : Alpha.OPAQUE;
    }

    private static int first(FilterDefinition definition, Kind kind) {
        for (int i = 0; i < definition.inputs().size(); i++) {
            if (definition.inputs().get(i).kind() == kind) {
                return i;
            }
        }
        return -1;
    }

    private static void checkSize(FilterDefinition definition, InputDefinition input, Shape given, Shape result) {
        boolean half = input.kind() == Kind.HALF_SIZE_WINDOW;
        int width = half ? result.width() - result.width() / 2 : result.width();
        int height = half ? result.height() - result.height() / 2 : result.height();
        if (input.kind() != Kind.SAMPLER && (given.width() != width || given.height() != height)) {
            throw new IllegalArgumentException(definition.name() + "'s input '" + input.name() + "' is "
                    + given.width() + "x" + given.height() + ", but its output is " + result.width() + "x"
                    + result.height() + ". "
                    + (half
                            ? "Give it half that size, rounded up: " + width + "x" + height + "."
                            : "Give them one size; roi(x, y, width, height) selects a part of the larger."
                                    + " A filter that changes the size states it with @OutputSize."));
        }
    }

    private static void checkConstants(Binding binding, InputDefinition input, Layout layout) {
        int count = binding.border().constants().size();
        boolean fits = count <= 1
                || count == layout.channels()
                || (layout == Layout.AC4 && count == 3)
                || (layout == Layout.C1 && binding.definition().inputs().size() > 1);
        if (!fits) {
            throw new IllegalArgumentException("The constant border has " + count + " values, but "
                    + binding.definition().name() + "'s input '" + input.name() + "' is " + layout
                    + ". Give one value for all channels, or one for each.");
        }
    }

    private static void checkFill(Binding binding, Reduction reduction, Layout layout) {
        int count = binding.resampling(reduction).fill().size();
        if (count != 1 && count != layout.channels() && count != layout.filteredChannels()) {
            throw new IllegalArgumentException("The fill has " + count + " values, but "
                    + binding.definition().name() + " resamples a " + layout
                    + " image. Give one value for all channels, or one for each.");
        }
    }

    /** A kernel that forgot its size would show a corner of the resampled picture, or the fill around it. */
    private static void checkResampledSize(Binding binding, Reduction reduction, List<Node> inputs, Domain place) {
        Size resampled = binding.resampling(reduction)
                .sizeFor(inputs.get(reduction.input()).shape().size());
        Size picture = new Size((int) (place.x() + place.extent().right()), (int)
                (place.y() + place.extent().bottom()));
        if (!resampled.equals(picture)) {
            throw new IllegalArgumentException(binding.definition().name() + " resamples to " + resampled
                    + ", but its picture is " + picture
                    + ". Give it an @OutputSize method that returns Resampling.sizeFor, or images of that size.");
        }
    }
}
