package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.exec.PlanPicture;
import filtersmith.internal.exec.PlanText;
import filtersmith.internal.graph.Shapes;
import filtersmith.spi.FilterDefinition;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Filters in a row, made by {@link ImageFilter#then}. Like any filter, it is an immutable value that belongs to no
 * device. It is serializable if its steps are.
 *
 * <p>Its result is bit for bit that of the steps run one at a time, each into a new image. On a region, windows read
 * real neighbours through every step. Steps are fused where that is faster.
 */
public final class Chain implements ImageFilter, Serializable {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("serial") // serializable if the steps are
    private final List<ImageFilter> steps;

    /** The steps, joined where the library knows them. A user's own filter runs by itself. */
    private final transient List<ImageFilter> segments = new ArrayList<>();

    private final transient Runner runner;

    private Chain(List<ImageFilter> steps) {
        this.steps = steps;
        runner = new Runner(this, steps.stream().allMatch(GeneratedFilter.class::isInstance));
        for (int first = 0, end = 1; first < steps.size(); first = end++) {
            while (end < steps.size() && Recording.knows(steps.get(first)) && Recording.knows(steps.get(end))) {
                end++;
            }
            segments.add(
                    end - first == steps.size()
                            ? this
                            : end - first == 1 ? steps.get(first) : new Chain(steps.subList(first, end)));
        }
    }

    static Chain of(ImageFilter first, ImageFilter next) {
        List<ImageFilter> steps = new ArrayList<>(stepsOf(first));
        steps.addAll(stepsOf(requireNonNull(next, "next")));
        List<@Nullable FilterDefinition> definitions = new ArrayList<>();
        steps.forEach(step -> definitions.add(step instanceof GeneratedFilter known ? known.definition() : null));
        Shapes.checkLine(definitions);
        return new Chain(List.copyOf(steps));
    }

    static List<ImageFilter> stepsOf(ImageFilter filter) {
        return filter instanceof Chain chain ? chain.steps : List.of(filter);
    }

    /** Returns the filters in their order. None is a chain. */
    public List<ImageFilter> steps() {
        return steps;
    }

    /**
     * Describes the passes that these images would take on their device, and runs nothing. Each has a line with its
     * steps, and the bytes that it moves. The text is for people, and may change.
     *
     * @throws IllegalArgumentException if some step has no variant for what it would get
     */
    public String plan(Image... inputs) {
        Optional<Plan> known = planOfStart(inputs);
        List<String> passes = new ArrayList<>(known.map(PlanText::linesOf).orElse(List.of()));
        List<ImageFilter> rest = segments.subList(known.isPresent() ? 1 : 0, segments.size());
        if (!rest.isEmpty()) {
            passes.add(rest.get(0) + ", by itself");
        }
        return Runner.describe(inputs[0], passes) + (rest.size() > 1 ? "\n  The rest depends on its result." : "");
    }

    /** Returns the {@link #plan} as a picture, in Graphviz's DOT language. It ends before a user's own filter. */
    public String planAsDot(Image... inputs) {
        Optional<Plan> known = planOfStart(inputs);
        String rest = isKnown() ? "" : "\nup to " + segments.get(known.isPresent() ? 1 : 0);
        PlanPicture picture = new PlanPicture(Runner.titleOf(inputs[0]) + rest);
        known.ifPresent(picture::add);
        return picture.toString();
    }

    /** Plans the steps before a user's own filter, if there are any. */
    private Optional<Plan> planOfStart(Image[] inputs) {
        List<View> views = Runner.placesOf(this, List.of(inputs));
        if (!Recording.knows(segments.get(0))) {
            return Optional.empty();
        }
        try (Recording recording = Recording.of(segments.get(0), inputs[0].device(), views, null)) {
            return Optional.of(recording.plan());
        }
    }

    /** Returns the steps of a filter that run together first. */
    static ImageFilter firstSegmentOf(ImageFilter filter) {
        return filter instanceof Chain chain ? chain.segments.get(0) : filter;
    }

    @Override
    public Image run(List<? extends Image> inputs) {
        return isKnown() || Recording.current() != null
                ? runner.run(inputs)
                : Cancellation.current().get(() -> runSegments(inputs, null));
    }

    @Override
    public void run(List<? extends Image> inputs, Image output) {
        if (isKnown()) {
            runner.run(inputs, output);
        } else {
            Cancellation.current().run(() -> runSegments(inputs, requireNonNull(output, "output")));
        }
    }

    Runner runner() {
        return runner;
    }

    boolean isKnown() {
        return segments.size() == 1;
    }

    /** Checks images as far as a filter's steps are known. A user's own filter by itself may take them from any devices. */
    static void check(ImageFilter filter, List<? extends Image> inputs, @Nullable Image output) {
        ImageFilter first = firstSegmentOf(filter);
        List<View> views = Runner.viewsOf(filter, inputs, filter instanceof Chain ? output : null);
        if (Recording.knows(first)) {
            Recording.of(first, inputs.get(0).device(), views, null).close();
        }
    }

    private Image runSegments(List<? extends Image> inputs, @Nullable Image output) {
        Runner.viewsOf(this, inputs, output);
        Image result = segments.get(0).run(inputs);
        // A user's own filter may hand back the image that it was given, or a region of it.
        Image owner = inputs.contains(result) ? null : result;
        try {
            for (int i = 1; i < segments.size(); i++) {
                if (output != null && i == segments.size() - 1) {
                    segments.get(i).run(List.of(result), output);
                    return output;
                }
                Backing read = result.backing();
                result = segments.get(i).run(List.of(result));
                if (result.backing() != read) {
                    close(owner);
                    owner = result;
                }
            }
            if (result == owner) {
                owner = null;
                return result;
            }
            Image copy =
                    Image.allocate(result.type(), result.layout(), result.width(), result.height(), result.device());
            result.copyTo(copy);
            return copy;
        } finally {
            close(owner);
        }
    }

    private static void close(@Nullable Image image) {
        if (image != null) {
            image.close();
        }
    }

    /** Returns this chain with one border for all its steps. */
    @Override
    public Chain withBorder(Border border) {
        return new Chain(steps.stream().map(step -> step.withBorder(border)).toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Chain that && steps.equals(that.steps);
    }

    @Override
    public int hashCode() {
        return steps.hashCode();
    }

    @Override
    public String toString() {
        return steps.stream().map(Object::toString).collect(Collectors.joining(", then "));
    }

    private Object readResolve() {
        return steps.stream().reduce(ImageFilter::then).orElseThrow();
    }
}
