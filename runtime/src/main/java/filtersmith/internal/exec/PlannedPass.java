package filtersmith.internal.exec;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One trip through memory in a plan: a group of kernels, or a primitive. */
sealed interface PlannedPass permits PlacedPass, PrimitivePass {
    /** Returns the nodes that it reads from memory. */
    List<Node> sources();

    /** Returns the node that it writes. */
    Node last();

    /** Returns text such as {@code Box + Threshold -> 8uC3}. */
    String describe();

    /** Returns the shape of what it writes, which for a measurement is the tally. */
    Shape outputShape();

    /** Returns what it reads, given by id a view of each node that starts at its region's corner. */
    List<View> inputs(@Nullable View[] held);

    void run(Backend backend, List<View> inputs, View output);

    /** Notes where the output lies, for later passes. */
    void hold(@Nullable View[] held, View output);
}
