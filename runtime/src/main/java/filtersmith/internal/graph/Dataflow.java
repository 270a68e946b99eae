package filtersmith.internal.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A graph of kernels with its shapes worked out, but with no pixels. A lone filter is a graph of one kernel. */
public final class Dataflow {
    private final List<Node> nodes;
    private final List<Node> inputs;
    private final List<Node> results;
    /** By id: how often the results and the nodes that lead to them read a node. */
    private final int[] readers;

    private Dataflow(List<Node> nodes, List<Node> inputs, List<Node> results) {
        this.nodes = nodes;
        this.inputs = inputs;
        this.results = results;
        readers = new int[nodes.size()];
        for (Node result : results) {
            readers[result.id()]++;
        }
        for (int id = nodes.size() - 1; id >= 0; id--) {
            List<Node> read = nodes.get(id).inputs();
            for (int i = 0; readers[id] > 0 && i < read.size(); i++) {
                readers[read.get(i).id()]++;
            }
        }
    }

    /** Returns all nodes, by id. */
    public List<Node> nodes() {
        return nodes;
    }

    /** Returns the nodes for which a run is given pixels, in that order. */
    public List<Node> inputs() {
        return inputs;
    }

    public List<Node> results() {
        return results;
    }

    /** Returns whether a node leads to a result. No other is ever computed. */
    public boolean isUsed(Node node) {
        return readers[node.id()] > 0;
    }

    /** Returns the kernels that lead to a result, each after those that it reads. */
    public List<KernelNode> kernels() {
        List<KernelNode> kernels = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            if (node instanceof KernelNode kernel && isUsed(node)) {
                kernels.add(kernel);
            }
        }
        return kernels;
    }

    /** Returns the primitives that lead to a result, each after those that it reads. */
    public List<PrimitiveNode> primitives() {
        List<PrimitiveNode> primitives = new ArrayList<>(0);
        for (Node node : nodes) {
            if (node instanceof PrimitiveNode primitive && isUsed(node)) {
                primitives.add(primitive);
            }
        }
        return primitives;
    }

    /** Returns the same calls for a first input and a destination that lie elsewhere in their parents. */
    public Dataflow moved(Domain first, InputNode destination) {
        Builder moved = new Builder();
        List<Node> copies = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            List<Node> sources = node.inputs().stream()
                    .map(source -> copies.get(source.id()))
                    .toList();
            if (node instanceof KernelNode kernel) {
                copies.add(moved.kernel(kernel.binding(), sources, kernel.placed() ? destination : null));
            } else if (node instanceof PrimitiveNode primitive) {
                copies.add(moved.primitive(primitive.operation(), sources));
            } else {
                copies.add(moved.input(node.shape(), node.id() == 0 ? first : node.domain()));
            }
        }
        return moved.build(
                List.of(moved.forDestination(copies.get(results.get(0).id()))));
    }

    /** Returns this graph with a node of {@link OtherBoxes} for the one of its id. Its readers see no difference. */
    public Dataflow with(KernelNode node) {
        List<Node> replaced = new ArrayList<>(nodes);
        replaced.set(node.id(), node);
        return new Dataflow(replaced, inputs, results);
    }

    /** Returns whether the two run equal filters on equal images. */
    public boolean repeats(Dataflow other) {
        return matches(other, (ours, theirs) -> ours.binding().equals(theirs.binding()));
    }

    /** Returns whether the two are wired and placed alike, and each pair of kernels passes a test. */
    public boolean matches(Dataflow other, BiPredicate<KernelNode, KernelNode> alike) {
        boolean same = nodes.size() == other.nodes.size() && sameIds(results, other.results);
        for (int id = 0; same && id < nodes.size(); id++) {
            same = matches(nodes.get(id), other.nodes.get(id), alike);
        }
        return same;
    }

    private static boolean matches(Node ours, Node theirs, BiPredicate<KernelNode, KernelNode> alike) {
        if (ours instanceof KernelNode kernel) {
            return theirs instanceof KernelNode that
                    && sameIds(kernel.inputs(), that.inputs())
                    && kernel.shape().equals(that.shape())
                    && kernel.alpha() == that.alpha()
                    && kernel.x() == that.x()
                    && kernel.y() == that.y()
                    && alike.test(kernel, that);
        } else if (ours instanceof PrimitiveNode primitive) {
            return theirs instanceof PrimitiveNode that
                    && primitive.operation().equals(that.operation())
                    && sameIds(primitive.inputs(), that.inputs());
        }
        return ours.equals(theirs);
    }

    public static boolean sameIds(List<Node> some, List<Node> others) {
        boolean same = some.size() == others.size();
        for (int i = 0; same && i < some.size(); i++) {
            same = some.get(i).id() == others.get(i).id();
        }
        return same;
    }

    /** Gathers the nodes of one graph. A call that repeats an earlier one gets the same node. */
    public static final class Builder {
        private final List<Node> nodes = new ArrayList<>(16);
        private final List<Node> inputs = new ArrayList<>();
        private final Repeats repeats = new Repeats();

        public Node input(Shape shape, Domain domain) {
            inputs.add(add(new InputNode(nodes.size(), shape, domain)));
            return inputs.get(inputs.size() - 1);
        }

        /**
         * Adds a filter's result.
         *
         * @param destination the caller's image for it, which settles whatever the inputs leave open
         * @throws IllegalArgumentException if the filter has no variant for these images, or their sizes differ
         */
        public Node kernel(Binding binding, List<Node> sources, @Nullable InputNode destination) {
            Node node = Shapes.resolve(nodes.size(), binding, sources, destination);
            return destination == null ? addOnce(node) : add(node);
        }

        /** Adds a primitive's result, or throws an IllegalArgumentException if it cannot take these images. */
        public Node primitive(Primitive operation, List<Node> sources) {
            Shape shape = operation.shapeFor(sources.stream().map(Node::shape).toList());
            return addOnce(new PrimitiveNode(nodes.size(), operation, sources, shape));
        }

        /** Adds a node of another graph, which here reads other nodes of the same shapes, tile by tile. */
        public Node inTiles(KernelNode kernel, List<Node> sources, Domain domain) {
            return add(kernel.inTiles(nodes.size(), sources, domain));
        }

        private Node addOnce(Node node) {
            int first = repeats.firstLike(node, nodes);
            return first == node.id() ? add(node) : nodes.get(first);
        }

        private Node add(Node node) {
            nodes.add(node);
            return node;
        }

        public Dataflow build(List<Node> results) {
            return new Dataflow(nodes, inputs, results);
        }

        /** Returns a result as it goes into a caller's image, which keeps its alpha unless a step wrote one. */
        public Node forDestination(Node result) {
            return result instanceof KernelNode kernel && kernel.alpha() != Alpha.NONE && !kernel.hasComputedAlpha()
                    ? add(kernel.keepingAlpha(nodes.size()))
                    : result;
        }
    }
}
