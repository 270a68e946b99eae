package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.Shapes;
import filtersmith.internal.graph.Stated;
import filtersmith.spi.FilterDefinition;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The base of every generated filter class. Filters of one class with equal arguments and borders are equal, and are
 * serialized as those.
 */
public abstract class GeneratedFilter implements ImageFilter, Serializable {
    private static final long serialVersionUID = 1;

    private final Mask[] masks;

    @SuppressWarnings("serial") // boxed primitives, arrays of primitives, enums and facts
    private final Object[] values;

    private final Border border;
    private final transient Binding binding;
    private final transient Runner runner = new Runner(this, true);

    /**
     * Checks and keeps a filter's arguments, with the replicating border.
     *
     * @param masks one for each window without {@code @Radius}, in parameter order
     * @param values as the definition lists them; arrays are cloned here
     */
    protected GeneratedFilter(FilterDefinition definition, Mask[] masks, Object[] values) {
        this(masks, FilterArguments.bind(definition, masks, values));
    }

    /** Copies a filter with another border. */
    protected GeneratedFilter(GeneratedFilter original, Border border) {
        this(original.masks, original.binding.withBorder(requireNonNull(border, "border")));
    }

    private GeneratedFilter(Mask[] masks, Binding binding) {
        this.masks = masks;
        this.values = binding.given().toArray();
        this.border = binding.border();
        this.binding = binding;
    }

    /** Returns a filter of this class with these arguments. It is called on one that has only been deserialized. */
    protected abstract GeneratedFilter recreate(Mask[] masks, Object[] values);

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

    /** Returns whether the filter has an {@link OutputSize} method. */
    public final boolean statesSize() {
        return definition().sizing() != null;
    }

    /** One that states its size needs only its inputs' sizes, and so answers in a graph's method too. */
    @Override
    public final Optional<Affine> toInput(List<? extends Image> inputs) {
        if (Recording.current() == null || !statesSize()) {
            return ImageFilter.super.toInput(inputs);
        }
        checkInputs(inputs);
        return new Stated(binding, inputs.stream().map(Image::size).toList()).toInput();
    }

    /** Returns the first {@link Resampling} among the filter's values. */
    public final Optional<Resampling> resampling() {
        return Stream.of(values)
                .filter(Resampling.class::isInstance)
                .map(Resampling.class::cast)
                .findFirst();
    }

    /** Returns the rule for the pixels beyond an image's edge. */
    public final Border border() {
        return border;
    }

    /** Returns whether this filter, with these arguments, is declared a {@link Mean}. */
    public final boolean isMean() {
        return isMean(masks, values);
    }

    /** Answers for a filter of this class with these arguments. */
    protected boolean isMean(Mask[] masks, Object[] values) {
        return false;
    }

    /**
     * Returns this filter with the variants of one pixel type alone. One whose inputs leave the type of its output open
     * can then allocate it, as it must within a chain or a graph.
     */
    public final GeneratedFilter only(PixelType type) {
        return new Narrowed(
                this,
                List.of(declared(definition().types(), type)),
                definition().layouts());
    }

    /** Returns this filter with the variants of one layout alone, as {@link #only(PixelType)} does for a type. */
    public final GeneratedFilter only(Layout layout) {
        return new Narrowed(
                this, definition().types(), List.of(declared(definition().layouts(), layout)));
    }

    private <T> T declared(List<T> choices, T choice) {
        if (!choices.contains(choice)) {
            throw new IllegalArgumentException(
                    definition().name() + " has no variant for " + choice + ". Choose among " + choices + ".");
        }
        return choice;
    }

    @Override
    public final Image run(List<? extends Image> inputs) {
        return runner.run(inputs);
    }

    @Override
    public final void run(List<? extends Image> inputs, Image output) {
        runner.run(inputs, output);
    }

    @Override
    public abstract GeneratedFilter withBorder(Border border);

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof GeneratedFilter that && binding.equals(that.binding);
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

    final Runner runner() {
        return runner;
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

    @SuppressWarnings("serial") // List.of
    private static final class Narrowed extends GeneratedFilter {
        private final GeneratedFilter original;
        private final List<PixelType> types;
        private final List<Layout> layouts;

        Narrowed(GeneratedFilter original, List<PixelType> types, List<Layout> layouts) {
            super(original.masks, narrowed(original.binding, types, layouts));
            this.original = original;
            this.types = types;
            this.layouts = layouts;
        }

        private static Binding narrowed(Binding binding, List<PixelType> types, List<Layout> layouts) {
            FilterDefinition all = binding.definition();
            FilterDefinition some = new FilterDefinition(
                    all.name(),
                    all.cudaSource(),
                    types,
                    layouts,
                    all.inputs(),
                    all.output(),
                    all.values(),
                    all.kernels(),
                    all.sizing());
            return new Binding(some, binding.masks(), binding.given(), binding.border());
        }

        @Override
        protected GeneratedFilter recreate(Mask[] masks, Object[] values) {
            return new Narrowed(original, types, layouts);
        }

        @Override
        protected boolean isMean(Mask[] masks, Object[] values) {
            return original.isMean();
        }

        @Override
        public GeneratedFilter withBorder(Border border) {
            return new Narrowed(original.withBorder(border), types, layouts);
        }
    }
}
