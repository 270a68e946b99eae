package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.pipeline.Pipeline;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Filters in a row, made by {@link ImageFilter#then}. Like any filter, it is an immutable value that belongs to no
 * device.
 *
 * <p>Its result is bit for bit that of the steps run one at a time, each into a new image. So on a region only the first
 * step reads real neighbours, and later steps find their border, and count {@link X} and {@link Y}, at the region's
 * edges. On a GPU, steps are fused into one kernel where that is faster. Keep a chain for reuse: it remembers its plans.
 */
public final class Chain implements ImageFilter {
    private final List<ImageFilter> steps;
    private final Pipeline pipeline;

    private Chain(List<ImageFilter> steps) {
        this.steps = steps;
        pipeline = Pipeline.of(steps);
    }

    static Chain of(ImageFilter first, ImageFilter next) {
        return new Chain(Stream.of(first, requireNonNull(next, "next"))
                .flatMap(filter -> Pipeline.stepsOf(filter).stream())
                .toList());
    }

    /** Returns the filters in their order. None is a chain. */
    public List<ImageFilter> steps() {
        return steps;
    }

    /**
     * Describes the passes that these images would take on their device, a line for each, and runs nothing. The text is
     * for people, and may change.
     *
     * @throws IllegalArgumentException if some step has no variant for what it would get
     */
    public String plan(Image... inputs) {
        return pipeline.plan(List.of(inputs));
    }

    @Override
    public Image run(List<? extends Image> inputs) {
        return pipeline.run(inputs, null);
    }

    @Override
    public void run(List<? extends Image> inputs, Image output) {
        pipeline.run(inputs, requireNonNull(output, "output"));
    }

    @Override
    public void runEach(List<? extends Image> inputs, List<? extends Image> outputs) {
        pipeline.runEach(inputs, outputs);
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
}
