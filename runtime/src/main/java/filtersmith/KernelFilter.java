package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.Shapes;
import filtersmith.spi.FilterDefinition;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kernel with its arguments. It is immutable, and belongs to no device. Filters of one class with equal arguments and
 * borders are equal, and are serialized as those.
 */
public abstract sealed class KernelFilter implements Serializable permits GeneratedFilter, MeasuringFilter {
    private static final long serialVersionUID = 1;

    private final Mask[] masks;

    @SuppressWarnings("serial") // boxed primitives, arrays of primitives, enums and facts
    private final Object[] values;

    private final Border border;
    private final transient Binding binding;

    KernelFilter(Mask[] masks, Binding binding) {
        this.masks = masks;
        this.values = binding.given().toArray();
        this.border = binding.border();
        this.binding = binding;
    }

    KernelFilter(KernelFilter original, Border border) {
        this(original.masks, original.binding.withBorder(requireNonNull(border, "border")));
    }

    /** Returns a filter of this class with these arguments. It is called on one that has only been deserialized. */
    protected abstract KernelFilter recreate(Mask[] masks, Object[] values);

    /**
     * Throws a LinkageError if the generated code disagrees with the kernel method, as it does after a build that
     * skipped the processor. Returns whether other filters of this class can do without the check.
     */
    protected final boolean checkUpToDate() {
        return StaleCheck.passes(binding);
    }

    /** Returns what the processor learnt about the filter's class: its name, inputs, values and variants. */
    public final FilterDefinition definition() {
        return binding.definition();
    }

    /** Returns the cells of an input that decide each pixel. Of a sampler or a half-size window, no mask can tell. */
    public final Optional<Mask> footprint(int input) {
        return binding.footprint(input) instanceof Footprint.Around around
                ? Optional.of(around.mask())
                : Optional.empty();
    }

    /** Returns the rule for the pixels beyond an image's edge. */
    public final Border border() {
        return border;
    }

    /** Returns this filter with another rule for the pixels beyond an image's edge. */
    public abstract KernelFilter withBorder(Border border);

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof KernelFilter that && binding.equals(that.binding);
    }

    @Override
    public final int hashCode() {
        return binding.hashCode();
    }

    @Override
    public final String toString() {
        return definition().name() + "(" + FilterArguments.describe(binding) + ") with border " + border;
    }

    /** Checks the deserialized arguments as a factory would. */
    protected final Object readResolve() {
        return recreate(masks, values).withBorder(border);
    }

    final Mask[] masks() {
        return masks;
    }

    final Object[] values() {
        return values;
    }

    final Binding binding() {
        return binding;
    }

    final void checkInputs(List<? extends Image> inputs) {
        Shapes.checkInputCount(definition(), requireNonNull(inputs, "inputs").size());
        for (int i = 0; i < inputs.size(); i++) {
            requireNonNull(inputs.get(i), definition().inputs().get(i).name());
        }
    }
}
