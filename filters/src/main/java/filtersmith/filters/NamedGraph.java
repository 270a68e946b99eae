package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.CompositeFilter;
import filtersmith.Graph;
import filtersmith.Image;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A built-in that is a graph. Its name, its border and what the name leaves {@link #unsaid} tell whether two are equal. */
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

    /** Returns the arguments that the name does not give in full. */
    List<?> unsaid() {
        return List.of();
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
        return other instanceof NamedGraph that
                && name.equals(that.name)
                && Objects.equals(border, that.border)
                && unsaid().equals(that.unsaid());
    }

    @Override
    public final int hashCode() {
        return Objects.hash(name, border, unsaid());
    }

    @Override
    public final String toString() {
        return border == null ? name : name + " with border " + border;
    }
}
