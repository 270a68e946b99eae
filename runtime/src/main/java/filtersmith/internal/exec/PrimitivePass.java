package filtersmith.internal.exec;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.PrimitiveNode;
import filtersmith.internal.graph.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pass of a primitive, which reads and writes whole images. */
record PrimitivePass(PrimitiveNode last) implements PlannedPass {
    @Override
    public List<Node> sources() {
        return last.inputs();
    }

    @Override
    public String describe() {
        return last.operation().name() + " -> " + last.shape().variant();
    }

    @Override
    public Shape outputShape() {
        return last.shape();
    }

    @Override
    public List<View> inputs(@Nullable View[] held) {
        return sources().stream()
                .map(source -> requireNonNull(held[source.id()]).clipped())
                .toList();
    }

    @Override
    public void run(Backend backend, List<View> inputs, View output) {
        backend.run(last.operation(), inputs, output);
    }

    @Override
    public void hold(@Nullable View[] held, View output) {
        held[last.id()] = output;
    }
}
