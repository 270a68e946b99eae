package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Overlap;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The base of the generated class of a kernel that returns several {@link Output} images. It is no {@link ImageFilter},
 * which gives one image; but each of its {@link #outputs} is, and so chains, batches and tiles. Each computes only what
 * its own image needs. Like other filters, it is an immutable value.
 */
public abstract class MultiOutputFilter implements Serializable {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("serial") // List.of
    private final List<GeneratedFilter> outputs;

    private transient @Nullable LastPlan last;

    /** Takes the filter for each output. */
    protected MultiOutputFilter(GeneratedFilter... outputs) {
        this.outputs = List.of(outputs);
    }

    /** Returns a filter for each output by itself, in the order of the record's components. */
    public final List<GeneratedFilter> outputs() {
        return outputs;
    }

    /** Returns this filter with another rule for the pixels beyond an image's edge. */
    public abstract MultiOutputFilter withBorder(Border border);

    /**
     * Filters images into a new one for each output, which the caller closes.
     *
     * @throws IllegalArgumentException if the filter has no variant for these images
     */
    public final List<Image> run(List<? extends Image> inputs) {
        if (Recording.current() != null) {
            return outputs.stream().map(output -> output.run(inputs)).toList();
        }
        try {
            List<View> sources = Runner.viewsOf(outputs.get(0), inputs, null);
            Device device = inputs.get(0).device();
            return planFor(device, sources, List.of()).runIntoNew(device.backend(), sources, false).stream()
                    .map(result -> Image.owning(device, result))
                    .toList();
        } finally {
            Reference.reachabilityFence(inputs);
        }
    }

    /**
     * Filters images into an existing one for each output. Those may overlap the inputs, but not each other.
     *
     * @throws IllegalArgumentException before any is written, if the filter has no variant for these images
     */
    public final void run(List<? extends Image> inputs, List<? extends Image> destinations) {
        if (requireNonNull(destinations, "destinations").size() != outputs.size()) {
            throw new IllegalArgumentException(names() + " each need a destination, but there are "
                    + destinations.size() + ". Give one for each, or run one of outputs() by itself.");
        }
        try {
            List<View> sources = Runner.viewsOf(outputs.get(0), inputs);
            Device device = inputs.get(0).device();
            List<View> targets = new ArrayList<>();
            for (int i = 0; i < outputs.size(); i++) {
                Image destination = requireNonNull(destinations.get(i), "destination");
                Runner.viewsOf(outputs.get(i), inputs, destination);
                targets.add(destination.writableView());
                checkLastIsApart(targets);
            }
            planFor(device, sources, targets).runInto(device.backend(), sources, targets);
        } finally {
            Reference.reachabilityFence(inputs);
            Reference.reachabilityFence(destinations);
        }
    }

    private Plan planFor(Device device, List<View> sources, List<View> targets) {
        LastPlan known = last;
        if (known == null) {
            // Made here, since deserializing runs no initializer.
            known = new LastPlan();
            last = known;
        }
        return known.ofFixed(
                device.backend(), sources, targets, () -> Recording.ofSiblings(outputs, device, sources, targets));
    }

    private void checkLastIsApart(List<View> targets) {
        int last = targets.size() - 1;
        for (int i = 0; i < last; i++) {
            if (Overlap.between(targets.get(i).rows(), targets.get(last).rows())) {
                throw new IllegalArgumentException("The destinations of " + Runner.nameOf(outputs.get(i)) + " and "
                        + Runner.nameOf(outputs.get(last)) + " overlap. Give each pixels of its own.");
            }
        }
    }

    private String names() {
        return outputs.stream().map(Runner::nameOf).collect(Collectors.joining(" and "));
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof MultiOutputFilter that && outputs.equals(that.outputs);
    }

    @Override
    public final int hashCode() {
        return outputs.hashCode();
    }

    @Override
    public final String toString() {
        return outputs.stream().map(Object::toString).collect(Collectors.joining(", and "));
    }
}
