package filtersmith.internal.graph;

import java.util.List;

/** The result of a primitive. It reads all of its inputs' regions and nothing beyond them, and is computed whole. */
public record PrimitiveNode(int id, Primitive operation, List<Node> inputs, Shape shape) implements Node {
    @Override
    public Domain domain() {
        return Domain.whole(shape);
    }
}
