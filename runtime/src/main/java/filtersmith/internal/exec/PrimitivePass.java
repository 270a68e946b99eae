package filtersmith.internal.exec;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.PrimitiveNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pass of a primitive, which reads and writes whole images. */
record PrimitivePass(PrimitiveNode node) implements PlannedPass {
    @Override
    public List<Node> sources() {
        return node.inputs();
    }

    @Override
    public List<Node> targets() {
        return List.of(node);
    }

    @Override
    public List<String> names() {
        return List.of(node.operation().name());
    }

    @Override
    public List<View> inputs(@Nullable View[] held) {
        return sources().stream()
                .map(source -> requireNonNull(held[source.id()]).clipped())
                .toList();
    }

    @Override
    public void run(Backend backend, List<View> inputs, List<View> outputs) {
        backend.run(node.operation(), inputs, outputs.get(0));
    }
}
