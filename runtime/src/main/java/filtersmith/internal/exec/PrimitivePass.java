package filtersmith.internal.exec;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Loop;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.PrimitiveNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pass of a primitive, or of all the results of one loop, which reads and writes whole images. */
public record PrimitivePass(List<PrimitiveNode> nodes) implements PlannedPass {
    @Override
    public List<Node> sources() {
        return nodes.get(0).inputs();
    }

    @Override
    public List<Node> targets() {
        return List.copyOf(nodes);
    }

    @Override
    public List<String> names() {
        return List.of(nodes.get(0).operation().name());
    }

    @Override
    public List<View> inputs(@Nullable View[] held) {
        return sources().stream()
                .map(source -> requireNonNull(held[source.id()]).clipped())
                .toList();
    }

    @Override
    public void run(Backend backend, List<View> inputs, List<View> outputs) {
        if (nodes.get(0).operation() instanceof Loop.Result) {
            LoopRun.run(
                    nodes.stream().map(node -> (Loop.Result) node.operation()).toList(), backend, inputs, outputs);
        } else {
            backend.run(nodes.get(0).operation(), inputs, outputs.get(0));
        }
    }
}
