package filtersmith.spi;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.internal.Access;
import filtersmith.internal.Arguments;
import filtersmith.internal.Binding;
import filtersmith.internal.Dispatcher;
import filtersmith.internal.View;
import java.lang.ref.Reference;
import java.util.ArrayList;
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
        Image[] images = checkedInputs(inputs);
        try {
            Device device = images[0].device();
            return Access.adopt(device, Dispatcher.runIntoNew(Access.backend(device), binding, views(images, device)));
        } finally {
            Reference.reachabilityFence(images);
        }
    }

    @Override
    public final void run(List<? extends Image> inputs, Image output) {
        Image[] images = checkedInputs(inputs);
        try {
            Device device = requireNonNull(output, "output").device();
            Dispatcher.run(Access.backend(device), binding, views(images, device), Access.view(output));
        } finally {
            Reference.reachabilityFence(images);
            Reference.reachabilityFence(output);
        }
    }

    private Image[] checkedInputs(List<? extends Image> inputs) {
        Image[] images = requireNonNull(inputs, "inputs").toArray(new Image[0]);
        Dispatcher.checkInputCount(binding.definition(), images.length);
        for (int i = 0; i < images.length; i++) {
            requireNonNull(images[i], binding.definition().inputs().get(i).name());
        }
        return images;
    }

    private List<View> views(Image[] images, Device device) {
        List<View> views = new ArrayList<>(images.length);
        for (int i = 0; i < images.length; i++) {
            if (images[i].device() != device) {
                FilterDefinition definition = binding.definition();
                throw new IllegalArgumentException(definition.name()
                        + " needs all its images on one Device object, but '"
                        + definition.inputs().get(i).name() + "' is on " + images[i].device()
                        + " and another image is on a different one, " + device + ". Move one with copyTo(Image).");
            }
            views.add(Access.view(images[i]));
        }
        return views;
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
