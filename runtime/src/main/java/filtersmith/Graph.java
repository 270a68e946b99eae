package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.exec.PlanPicture;
import filtersmith.internal.exec.PlanText;
import filtersmith.internal.graph.Node;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Filters with branches, written as an ordinary method and run as one plan.
 *
 * <pre>{@code
 * static Image32fC1 details(Image32fC1 in) {
 *     return SubtractFilter.of().apply(in, GaussianFilter.of(3).apply(in));
 * }
 *
 * Graph<Image32fC1, Image32fC1> details = Graph.of(Example::details);
 * try (Image32fC1 result = details.apply(image)) { ... }
 * }</pre>
 *
 * <p>Each call runs the method on images that have a size but no pixels, and notes which filters it applies. The result
 * is that of calling the method itself, with no intermediates to close, and with steps fused where that is faster. On a
 * region, windows read real neighbours through every step. A graph is serializable if all that its method captures is.
 *
 * @param <I> an image, or a record of images
 * @param <O> an image or a measurement, or a record or list of those; only a graph that gives one image works as a filter
 */
public final class Graph<I, O> implements ImageFilter, Serializable {
    private static final long serialVersionUID = 1;

    /**
     * A graph's method. It may read sizes, and captured images through filters. It may not read its images' pixels, cut
     * regions from them, or filter into an existing image.
     */
    @FunctionalInterface
    public interface Body<I, O> extends Serializable {
        /** Applies filters to the input's images, and returns their results. */
        O apply(I input);
    }

    private final Body<I, O> body;
    private final @Nullable Border border;
    private final transient Runner runner;

    private Graph(Body<I, O> body, @Nullable Border border) {
        this.body = body;
        this.border = border;
        runner = new Runner(this, false, new LastPlan(body.getClass()));
    }

    /** Returns the graph of a method, or of a lambda that names its parameter's type. */
    public static <I, O> Graph<I, O> of(Body<I, O> body) {
        return new Graph<>(requireNonNull(body, "body"), null);
    }

    /**
     * Filters into new images on the input's device, which the caller closes. Measurements stay there until they are read.
     *
     * @throws IllegalArgumentException before any step runs, if one has no variant for what it would get
     */
    public O apply(I input) {
        Recording outer = Recording.current();
        if (outer != null) {
            return outer.overrides().withBorder(border, () -> body.apply(input));
        }
        List<Image> images = Bundles.imagesOf(this, "takes", input);
        Device device = images.get(0).device();
        List<View> views = Runner.viewsOf(this, images, null);
        try (Recording recording = record(input, device, views)) {
            Plan plan = runner.planOf(recording, device.backend(), views, List.of());
            Iterator<Node> nodes = plan.flow().results().iterator();
            List<Image> results = new ArrayList<>();
            Map<Integer, HeldTally> tallies = new HashMap<>();
            for (View result : recording.runIntoNew(plan)) {
                Node node = nodes.next();
                if (node.measures()) {
                    tallies.put(node.id(), HeldTally.onDevice(node, device, result));
                } else {
                    results.add(Image.owning(device, result));
                }
            }
            return recording.bundleWith(results, tallies);
        } finally {
            Reference.reachabilityFence(images);
        }
    }

    /** Within a graph's method, runs a filter with other work in place of its steps. */
    public static Image replacingSteps(ImageFilter filter, List<? extends Image> inputs, StepReplacement step) {
        Recording recording = Recording.current();
        if (recording == null) {
            throw new IllegalStateException("Steps are replaced as they are recorded. Call this in a graph's method.");
        }
        return recording.overrides().replacing(step, () -> filter.run(inputs));
    }

    /**
     * Describes the passes that this input would take, and runs nothing. Each has a line with its steps, and the bytes
     * that it moves. The text may change.
     */
    public String plan(I input) {
        return recorded(input, (recording, first) -> Runner.describe(first, PlanText.linesOf(recording.plan())));
    }

    /** Returns the {@link #plan} as a picture, in Graphviz's DOT language. */
    public String planAsDot(I input) {
        return recorded(
                input,
                (recording, first) -> new PlanPicture(Runner.titleOf(first))
                        .add(recording.plan())
                        .toString());
    }

    /** Compiles the kernels that {@link #apply} will need for an input like this one, and reads none of its pixels. */
    public void compileFor(I input) {
        List<Image> images = Bundles.imagesOf(this, "takes", input);
        Device device = images.get(0).device();
        Ahead.compile(() -> record(input, device, Runner.viewsOf(this, images, null)), device);
    }

    private <T> T recorded(I input, BiFunction<Recording, Image, T> use) {
        List<Image> images = Bundles.imagesOf(this, "takes", input);
        try (Recording recording = record(input, images.get(0).device(), Runner.placesOf(this, images))) {
            return use.apply(recording, images.get(0));
        }
    }

    /** Takes the pixels of the input's images. */
    Recording record(I input, Device device, List<View> views) {
        return Recording.ofBundle(this, standIns -> apply(Bundles.with(input, standIns)), device, views);
    }

    /** Takes one image, or the components of the input's record in their order, or any number for a list. */
    @Override
    public Image run(List<? extends Image> inputs) {
        if (Recording.current() == null) {
            return runner.run(inputs);
        }
        Object bundle = applyTo(inputs);
        if (!(bundle instanceof Image) && Bundles.leavesOf(bundle).stream().anyMatch(Measured.class::isInstance)) {
            throw new IllegalArgumentException(
                    this + " gives a measurement, but a filter gives one image. Call its apply,"
                            + " or return only the image.");
        }
        List<Image> results = Bundles.imagesOf(this, "returns", bundle);
        if (results.size() != 1) {
            throw new IllegalArgumentException(this + " gives " + results.size()
                    + " images, but a filter gives one. Call its apply, or return only one.");
        }
        return results.get(0);
    }

    @Override
    public void run(List<? extends Image> inputs, Image output) {
        runner.run(inputs, output);
    }

    /** Returns this graph with one border for all its steps. */
    @Override
    public Graph<I, O> withBorder(Border border) {
        return new Graph<>(body, requireNonNull(border, "border"));
    }

    /** Takes the images that {@link #run} would. */
    @SuppressWarnings("unchecked") // It is made from the class that the method declares.
    O applyTo(List<? extends Image> inputs) {
        try {
            return apply((I) Bundles.assemble(this, inputType(), inputs));
        } catch (ClassCastException e) {
            // The image classes in a generic record are known only to the method's own casts.
            throw new IllegalArgumentException(this + " has no variant for " + inputs + ": " + e.getMessage(), e);
        }
    }

    Runner runner() {
        return runner;
    }

    Class<?> inputType() {
        return MethodFacts.inputType(body);
    }

    /** Graphs are equal if they have one method, equal captures and equal borders. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Graph<?, ?> that
                && Objects.equals(border, that.border)
                && MethodFacts.same(body, that.body);
    }

    @Override
    public int hashCode() {
        return Objects.hash(MethodFacts.name(body), border);
    }

    @Override
    public String toString() {
        return "Graph(" + MethodFacts.name(body) + ")" + (border == null ? "" : " with border " + border);
    }

    private Object readResolve() {
        return new Graph<>(body, border);
    }
}
