package filtersmith.spi;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.internal.Access;
import filtersmith.internal.Arguments;
import filtersmith.internal.Backend;
import filtersmith.internal.Binding;
import filtersmith.internal.Call;
import filtersmith.internal.Dispatcher;
import filtersmith.internal.Operands;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The base of every generated filter class. Filters of one class with equal arguments and borders are equal. */
public abstract class GeneratedFilter implements ImageFilter {
    static {
        Access.installBindings(filter -> filter.binding);
    }

    private final Binding binding;
    private final Border border;

    /**
     * Checks and keeps a filter's arguments, with the replicating border.
     *
     * @param masks one for each window without {@code @Radius}, in parameter order
     * @param values as the definition lists them; arrays are cloned here
     */
    protected GeneratedFilter(FilterDefinition definition, Mask[] masks, Object[] values) {
        this.border = Border.REPLICATE;
        this.binding = Arguments.bind(definition, masks, values, Access.rule(border));
    }

    /** Copies a filter with another border. */
    protected GeneratedFilter(GeneratedFilter original, Border border) {
        Binding old = original.binding;
        this.border = requireNonNull(border, "border");
        this.binding = new Binding(old.definition(), old.masks(), old.values(), Access.rule(border), old.resident());
    }

    @Override
    public final Image run(List<? extends Image> inputs) {
        Image[] images = Operands.inputs(binding.definition(), inputs);
        try {
            Device device = images[0].device();
            Backend backend = Access.backend(device);
            Call call = Dispatcher.resolve(binding, Operands.views(binding.definition(), images, device), null);
            return Access.adopt(device, Dispatcher.execute(backend, call, false));
        } finally {
            Reference.reachabilityFence(images);
        }
    }

    @Override
    public final void run(List<? extends Image> inputs, Image output) {
        Image[] images = Operands.inputs(binding.definition(), inputs);
        try {
            Device device = requireNonNull(output, "output").device();
            Dispatcher.run(
                    Access.backend(device),
                    binding,
                    Operands.views(binding.definition(), images, device),
                    Access.view(output));
        } finally {
            Reference.reachabilityFence(images);
            Reference.reachabilityFence(output);
        }
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof GeneratedFilter that
                && binding.definition().equals(that.binding.definition())
                && border.equals(that.border)
                && binding.masks().equals(that.binding.masks())
                && Arrays.deepEquals(
                        binding.values().toArray(), that.binding.values().toArray());
    }

    @Override
    public final int hashCode() {
        int values = Arrays.deepHashCode(binding.values().toArray());
        return Objects.hash(binding.definition().name(), border, binding.masks(), values);
    }

    @Override
    public final String toString() {
        return binding.definition().name() + "(" + Arguments.describe(binding) + ") with border " + border;
    }
}
