package filtersmith.io.internal.filtering;

import static java.util.Objects.requireNonNull;

import filtersmith.Affine;
import filtersmith.Border;
import filtersmith.FrameSequence;
import filtersmith.GeneratedFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.MeasuringFilter;
import filtersmith.Size;
import filtersmith.StepReplacement;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.filters.PadFilter;
import filtersmith.io.Movement;
import filtersmith.spi.InputDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a filter would do to some images, learnt by recording it. Nothing runs. */
public final class Survey {
    /** A corner this near to the edge is on it. */
    private static final double ROUNDING = 1e-6;

    private final List<GeneratedFilter> steps = new ArrayList<>();

    /** The kernels, and between them the built-ins that are taken whole. */
    private final List<ImageFilter> sequence = new ArrayList<>();

    private boolean measures;
    private boolean looksBack;
    private final Map<Integer, InputDefinition> uses = new HashMap<>();

    private @Nullable Movement movement;
    private @Nullable IllegalArgumentException refusal;
    private boolean leavesGaps;

    @SuppressWarnings("serial") // the graph is only planned, and never leaves this constructor
    Survey(ImageFilter filter, List<Image> images) {
        if (filter instanceof OncePerPage) {
            return;
        }
        AtomicReference<Size> size = new AtomicReference<>();
        Graph<List<Image>, Image> listing = Graph.of((List<Image> given) -> {
            Image result = Graph.replacingSteps(filter, given, new Listener(given));
            size.set(result.size());
            return result;
        });
        try {
            // This records the listing, and plans nothing.
            looksBack = FrameSequence.isNeededBy(listing, images);
            Optional<Affine> toSource = steps.stream().anyMatch(GeneratedFilter::statesSize)
                    ? filter.toInput(images)
                    : Optional.of(Affine.IDENTITY)
                            .filter(unmoved -> images.get(0).size().equals(size.get()));
            movement = new Movement(images.get(0).size(), requireNonNull(size.get()), toSource);
        } catch (IllegalStateException readsPixels) {
            steps.clear();
            sequence.clear();
        } catch (IllegalArgumentException e) {
            refusal = e;
        }
    }

    /** Returns how a filter would move a picture of a size, for which one pixel stands, so that it takes no memory. */
    public static Movement movementOf(ImageFilter filter, Image pixel, Size size) {
        ImageFilter grow = growing(size);
        return new Survey(Graph.of((Image in) -> filter.run(grow.run(in))), List.of(pixel))
                .accepted()
                .movement()
                .map(known -> new Movement(size, known.to(), known.toSource()))
                .orElse(Movement.none(size));
    }

    /** Returns what makes a picture of one pixel, for a filter that is only recorded. */
    public static ImageFilter growing(Size size) {
        return PadFilter.of(0, 0, size.width() - 1, size.height() - 1);
    }

    private final class Listener implements StepReplacement {
        private final List<Image> given;

        Listener(List<Image> given) {
            this.given = given;
        }

        @Override
        public Image kernel(GeneratedFilter step, List<Image> inputs) {
            return follow(step, inputs, given);
        }

        @Override
        public Optional<Image> composite(ImageFilter step, List<Image> inputs) {
            if (!MissingPixelsFilter.measuresOrLabels(step)) {
                return Optional.empty();
            }
            sequence.add(step);
            return Optional.of(step.run(inputs));
        }

        @Override
        public List<Image> measured(MeasuringFilter<?> step, List<Image> inputs) {
            measures = true;
            return inputs;
        }
    }

    private Image follow(GeneratedFilter step, List<Image> inputs, List<Image> given) {
        steps.add(step);
        sequence.add(step);
        for (int i = 0; i < inputs.size(); i++) {
            uses.putIfAbsent(
                    given.indexOf(inputs.get(i)), step.definition().inputs().get(i));
        }
        Image result = step.run(inputs);
        leavesGaps |= step.statesSize()
                && step.resampling()
                        .map(how -> how.fill().stream().allMatch(value -> value == 0))
                        .orElse(step.border().equals(Border.EMPTY))
                && reachesOutside(new Movement(inputs.get(0).size(), result.size(), step.toInput(inputs)));
        return result;
    }

    private static boolean reachesOutside(Movement movement) {
        Size from = movement.from();
        return movement.toSource().isEmpty()
                || IntStream.range(0, 4).anyMatch(corner -> {
                    Affine map = movement.toSource().orElseThrow();
                    int x = corner % 2 * movement.to().width();
                    int y = corner / 2 * movement.to().height();
                    return Math.abs(2 * map.x(x, y) - from.width()) > from.width() + ROUNDING
                            || Math.abs(2 * map.y(x, y) - from.height()) > from.height() + ROUNDING;
                });
    }

    /** Throws if the filter has no variant for the images. */
    Survey accepted() {
        if (refusal != null) {
            throw refusal;
        }
        return this;
    }

    /** Returns the kernels, of which there are none if the filter reads pixels itself or is {@link OncePerPage}. */
    List<GeneratedFilter> steps() {
        return steps;
    }

    /** Returns the kernels and the built-ins that measure or label, in their order. */
    List<ImageFilter> sequence() {
        return sequence;
    }

    /** Returns whether a step goes by statistics or by objects. */
    boolean measuresOrLabels() {
        return measures || sequence.stream().anyMatch(MissingPixelsFilter::measuresOrLabels);
    }

    /** Returns whether it takes earlier frames, and so must take the same course on every page, whatever that holds. */
    boolean looksBack() {
        return looksBack;
    }

    /** Returns how the first input moves, or nothing if the kernels are unknown. */
    Optional<Movement> movement() {
        return Optional.ofNullable(movement);
    }

    /** Returns whether part of the result may lie where the input has nothing. */
    boolean leavesGaps() {
        return leavesGaps;
    }

    /** Returns the parameter that first takes an input, also if its kernel then refused it. */
    Optional<InputDefinition> useOf(int input) {
        return Optional.ofNullable(uses.get(input));
    }
}
