package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.ObjectPrimitive;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A filter that no kernel can express, because any pixel may depend on any other. It takes one C1 image of any pixel
 * type. A region is the picture: nothing beyond it is read, so there is no border. These filters are serializable values.
 *
 * @param <O> the class of the result
 */
public abstract sealed class PrimitiveFilter<O extends Image> implements CompositeFilter, Serializable
        permits LabelFilter, DoubleLabelFilter, HysteresisFilter, DistanceFilter {
    private static final long serialVersionUID = 1;

    private final transient ObjectPrimitive operation;
    private final transient Class<O> resultClass;
    private final transient Runner runner = new Runner(this, true);

    PrimitiveFilter(ObjectPrimitive operation, Class<O> resultClass) {
        this.operation = operation;
        this.resultClass = resultClass;
    }

    /** Filters into a new image on the same device, which the caller closes. */
    public final O apply(Image in) {
        return resultClass.cast(run(in));
    }

    /** Filters into an existing image of the same size, which may overlap the input, and returns that. */
    public final O apply(Image in, O destination) {
        run(List.of(in), destination);
        return destination;
    }

    @Override
    public final Image run(List<? extends Image> inputs) {
        Recording recording = Recording.current();
        return recording != null
                ? recording.overrides().composite(this, inputs, () -> recording.primitive(operation, inputs))
                : runner.run(inputs);
    }

    @Override
    public final void run(List<? extends Image> inputs, Image output) {
        runner.run(inputs, output);
    }

    @Override
    public final Graph<Image, O> graph() {
        return Graph.of((Image in) -> apply(in));
    }

    /** Returns this filter, which reads nothing beyond an image's edge. */
    @Override
    public final PrimitiveFilter<O> withBorder(Border border) {
        requireNonNull(border, "border");
        return this;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof PrimitiveFilter<?> that && operation.equals(that.operation);
    }

    @Override
    public final int hashCode() {
        return toString().hashCode();
    }
}
