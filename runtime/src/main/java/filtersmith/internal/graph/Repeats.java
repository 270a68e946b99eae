package filtersmith.internal.graph;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the calls of a graph that repeat an earlier one. Every call of a graph's method asks, and hashing a filter is
 * slow, so it first compares the few calls that have the same newest input.
 */
final class Repeats {
    private static final int MOST_LINKED = 16;

    // By id: the latest call whose newest input a node is, and the one before a call. The first node is no call, so 0
    // ends a list.
    private int[] latest = new int[16];
    private int[] earlier = new int[16];

    /** The ids of the calls whose list was full. */
    private final Map<Signature, Integer> unlinked = new HashMap<>();

    private record Signature(Object operation, List<Integer> inputs) {}

    /** Returns the id of the first call like this one among the nodes. If there is none, it notes and returns its own. */
    int firstLike(Node call, List<Node> nodes) {
        if (call.id() >= latest.length) {
            latest = Arrays.copyOf(latest, 2 * call.id());
            earlier = Arrays.copyOf(earlier, 2 * call.id());
        }
        int newest = 0;
        for (int i = 0; i < call.inputs().size(); i++) {
            newest = Math.max(newest, call.inputs().get(i).id());
        }
        int linked = 0;
        for (int id = latest[newest]; id != 0; id = earlier[id], linked++) {
            Node other = nodes.get(id);
            if (Dataflow.sameIds(other.inputs(), call.inputs())
                    && operationOf(other).equals(operationOf(call))) {
                return id;
            }
        }
        if (linked == MOST_LINKED) {
            List<Integer> inputs = call.inputs().stream().map(Node::id).toList();
            return unlinked.computeIfAbsent(new Signature(operationOf(call), inputs), unused -> call.id());
        }
        earlier[call.id()] = latest[newest];
        latest[newest] = call.id();
        return call.id();
    }

    private static Object operationOf(Node call) {
        return call instanceof KernelNode kernel ? kernel.binding() : ((PrimitiveNode) call).operation();
    }
}
