package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.CompositeFilter;
import filtersmith.Graph;
import filtersmith.Image;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A built-in that is a graph. Its name holds all its arguments, so that name and border tell whether two are equal. */
abstract class NamedGraph implements CompositeFilter, Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private final Graph<?, Image> graph;
    /** Null if it reads nothing beyond an edge. */
    private final @Nullable Border border;

    NamedGraph(String name, @Nullable Border border, Graph.Body<?, Image> body) {
        this.name = name;
        this.graph = border == null ? Graph.of(body) : Graph.of(body).withBorder(border);
        this.border = border;
    }

    NamedGraph(NamedGraph original, Border border) {
        this.name = original.name;
        this.graph = original.graph.withBorder(border);
        this.border = border;
    }

    final Border border() {
        return requireNonNull(border);
    }

    @Override
    public final Graph<?, Image> graph() {
        return graph;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof NamedGraph that && name.equals(that.name) && Objects.equals(border, that.border);
    }

    @Override
    public final int hashCode() {
        return Objects.hash(name, border);
    }

    @Override
    public final String toString() {
        return border == null ? name : name + " with border " + border;
    }
}
