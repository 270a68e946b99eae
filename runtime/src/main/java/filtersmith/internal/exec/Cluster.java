package filtersmith.internal.exec;

import filtersmith.internal.backend.GroupCache;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import java.util.ArrayList;
import java.util.List;

/** The nodes of one group, before their areas are known. */
record Cluster(List<KernelNode> nodes, GroupCache.Part part) implements Trip {
    /** Divides a graph's kernels as a back end likes them. They come in no particular order. */
    static List<Cluster> allOf(Grouping<?> grouping, Dataflow flow) {
        int[] stretchOf = stretchesOf(flow);
        List<List<KernelNode>> stretches = new ArrayList<>(1);
        boolean[] stored = new boolean[stretchOf.length];
        flow.results().forEach(result -> stored[result.id()] = true);
        for (Node node : flow.nodes()) {
            for (int i = 0; flow.isUsed(node) && i < node.inputs().size(); i++) {
                int source = node.inputs().get(i).id();
                stored[source] |= stretchOf[source] != stretchOf[node.id()];
            }
        }
        for (KernelNode kernel : flow.kernels()) {
            while (stretches.size() <= stretchOf[kernel.id()]) {
                stretches.add(new ArrayList<>());
            }
            stretches.get(stretchOf[kernel.id()]).add(kernel);
        }
        stretches.removeIf(List::isEmpty);
        List<Cluster> clusters = new ArrayList<>();
        for (List<KernelNode> stretch : stretches) {
            for (GroupCache.Part part : GroupCache.divide(grouping, stretch, node -> stored[node.id()])) {
                List<KernelNode> nodes = new ArrayList<>(part.steps().size());
                part.steps().forEach(step -> nodes.add(stretch.get(step)));
                clusters.add(new Cluster(nodes, part));
            }
        }
        return clusters;
    }

    /**
     * Numbers the nodes so that a primitive's is above those of its inputs, and no reader's is lower. No path between
     * kernels of one number then passes a primitive. Each goes as late as its readers allow, to be joined with them.
     */
    private static int[] stretchesOf(Dataflow flow) {
        List<Node> nodes = flow.nodes();
        int[] stretches = new int[nodes.size()];
        for (Node node : nodes) {
            for (Node source : node.inputs()) {
                stretches[node.id()] = Math.max(stretches[node.id()], stretches[source.id()] + gapBefore(node));
            }
        }
        boolean[] read = new boolean[nodes.size()];
        for (int id = nodes.size() - 1; id >= 0; id--) {
            Node node = nodes.get(id);
            for (int i = 0; flow.isUsed(node) && i < node.inputs().size(); i++) {
                int source = node.inputs().get(i).id();
                int latest = stretches[id] - gapBefore(node);
                stretches[source] = read[source] ? Math.min(stretches[source], latest) : latest;
                read[source] = true;
            }
        }
        return stretches;
    }

    private static int gapBefore(Node node) {
        return node instanceof KernelNode ? 0 : 1;
    }

    /** Returns its pass, or one for each node if the group declines these areas. */
    List<PlacedPass> placed(Grouping<?> grouping, Bounds bounds) {
        Pass pass = Pass.of(part.group(), part.wiring(), nodes, bounds::of);
        return pass.suitsItsGroup()
                ? List.of(PlacedPass.of(pass))
                : nodes.stream()
                        .map(node -> PlacedPass.of(Pass.alone(grouping, node, bounds.of(node))))
                        .toList();
    }

    @Override
    public List<Node> sources() {
        List<Node> sources = new ArrayList<>();
        for (int step = 0; step < nodes.size(); step++) {
            for (int i = 0; i < part.wiring().parameters(step); i++) {
                if (part.wiring().isInput(part.wiring().source(step, i))) {
                    sources.add(nodes.get(step).inputs().get(i));
                }
            }
        }
        return sources;
    }

    @Override
    public List<Node> targets() {
        return part.wiring().outputs().stream().<Node>map(nodes::get).toList();
    }
}
