package filtersmith;

import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.Stated;
import filtersmith.spi.FilterDefinition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The base of the generated class of a kernel that gives an image. */
public abstract non-sealed class GeneratedFilter extends KernelFilter implements ImageFilter {
    private static final long serialVersionUID = 2;

    private final transient Runner runner = new Runner(this, true);

    /**
     * Checks and keeps a filter's arguments, with the replicating border.
     *
     * @param masks one for each window without {@code @Radius}, in parameter order
     * @param values as the definition lists them; arrays are cloned here
     */
    protected GeneratedFilter(FilterDefinition definition, Mask[] masks, Object[] values) {
        super(masks, FilterArguments.bind(definition, masks, values));
    }

    /** Copies a filter with another border. */
    protected GeneratedFilter(GeneratedFilter original, Border border) {
        super(original, border);
    }

    private GeneratedFilter(Mask[] masks, Binding binding) {
        super(masks, binding);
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
        return new Stated(binding(), inputs.stream().map(Image::size).toList()).toInput();
    }

    /** Returns the first {@link Resampling} among the filter's values. */
    public final Optional<Resampling> resampling() {
        return Stream.of(values())
                .filter(Resampling.class::isInstance)
                .map(Resampling.class::cast)
                .findFirst();
    }

    /** Returns whether this filter, with these arguments, is declared a {@link Mean}. */
    public final boolean isMean() {
        return isMean(masks(), values());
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
    protected abstract GeneratedFilter recreate(Mask[] masks, Object[] values);

    @Override
    public abstract GeneratedFilter withBorder(Border border);

    final Runner runner() {
        return runner;
    }

    @SuppressWarnings("serial") // List.of
    private static final class Narrowed extends GeneratedFilter {
        private final GeneratedFilter original;
        private final List<PixelType> types;
        private final List<Layout> layouts;

        Narrowed(GeneratedFilter original, List<PixelType> types, List<Layout> layouts) {
            super(original.masks(), narrowed(original.binding(), types, layouts));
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
