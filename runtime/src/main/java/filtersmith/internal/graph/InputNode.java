package filtersmith.internal.graph;

import java.util.List;

/** An image that exists before the graph runs. */
public record InputNode(int id, Shape shape, Domain domain) implements Node {
    @Override
    public List<Node> inputs() {
        return List.of();
    }
}
