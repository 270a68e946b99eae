package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.exec.PlanText;
import filtersmith.spi.Fact;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;

/**
 * The base of the generated class of a kernel that feeds accumulators. It gives numbers and no image, so it is no {@link
 * ImageFilter}. Where an image's variant is known, prefer the generated {@code apply} methods, which the compiler checks.
 *
 * @param <R> the generated class of its results
 */
public abstract non-sealed class MeasuringFilter<R> extends KernelFilter {
    private static final long serialVersionUID = 1;

    private final transient LastPlan last = new LastPlan(getClass());

    /**
     * Checks and keeps a filter's arguments, with the replicating border.
     *
     * @param masks one for each window without {@code @Radius}, in parameter order
     * @param values as the definition lists them; arrays are cloned here
     */
    protected MeasuringFilter(FilterDefinition definition, Mask[] masks, Object[] values) {
        super(masks, FilterArguments.bind(definition, masks, values));
    }

    /** Copies a filter with another border. */
    protected MeasuringFilter(MeasuringFilter<R> original, Border border) {
        super(original, border);
    }

    /** Returns an object of these results, which come in the order of the kernel's accumulators. */
    protected abstract R result(List<Measured<Image>> parts);

    @Override
    public abstract MeasuringFilter<R> withBorder(Border border);

    /** Measures one image. */
    public final R run(Image input) {
        return run(List.of(requireNonNull(input, "input")));
    }

    /**
     * Measures images, given in the order of the kernel's parameters. The results stay on their device until they are read.
     *
     * @throws IllegalArgumentException if the filter has no variant for these images
     * @throws KernelFaultException if the kernel faults, as it does on a bin that does not exist
     */
    public final R run(List<? extends Image> inputs) {
        Recording recording = Recording.current();
        if (recording != null) {
            PendingTally pending = recording.measure(this, inputs);
            return result(Measured.partsOf(pending));
        }
        try {
            List<View> views = Runner.viewsOf(this, inputs, null);
            Device device = inputs.get(0).device();
            Plan plan = planFor(device, views);
            View tally = plan.runIntoNew(device.backend(), views, false).get(0);
            return result(
                    Measured.partsOf(HeldTally.onDevice(plan.flow().results().get(0), device, tally)));
        } finally {
            Reference.reachabilityFence(inputs);
        }
    }

    /**
     * Returns whether a pixel adds the same on a region as in the whole image: the kernel reads only windows, states no
     * size, and asks for neither its place nor the picture's size.
     */
    public final boolean isLocal() {
        return definition().sizing() == null
                && definition().inputs().stream().allMatch(input -> input.kind() == InputDefinition.Kind.WINDOW)
                && definition().kernels().stream()
                        .noneMatch(kernel -> kernel.traits().positional())
                && Arrays.stream(values())
                        .noneMatch(value -> value instanceof Fact fact && fact.kind() != Fact.Kind.WHITE);
    }

    /** Returns the graph that measures one image with this filter, for what takes a graph. */
    public final Graph<Image, R> asGraph() {
        return Graph.of((Image input) -> run(input));
    }

    /** Describes the pass that these images would take, and runs nothing. The text may change. */
    public final String plan(Image... inputs) {
        List<View> views = Runner.placesOf(this, List.of(inputs));
        return Runner.describe(inputs[0], PlanText.linesOf(planFor(inputs[0].device(), views)));
    }

    private Plan planFor(Device device, List<View> inputs) {
        return last.ofFixed(
                device.backend(), inputs, List.of(), () -> Recording.ofBundle(this, this::run, device, inputs));
    }
}
