package filtersmith.internal.stream;

import filtersmith.BudgetException;
import filtersmith.internal.backend.heap.HostBackend;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out what a run keeps whole on the heap during each errand, and refuses what does not fit there. */
final class Holdings {
    private final Bounds bounds;
    private final Barriers barriers;
    private final List<Errand> preparations;
    /** By id: the last stage that reads a node. All deliveries are one stage, after the preparations. */
    private final Map<Integer, Integer> lastReads = new HashMap<>();

    Holdings(Bounds bounds, Barriers barriers, List<Errand> preparations, List<? extends Errand> deliveries) {
        this.bounds = bounds;
        this.barriers = barriers;
        this.preparations = preparations;
        for (int stage = 0; stage < preparations.size(); stage++) {
            noteReads(preparations.get(stage), stage);
        }
        deliveries.forEach(delivery -> noteReads(delivery, preparations.size()));
    }

    private void noteReads(Errand errand, int stage) {
        errand.sources().forEach(source -> lastReads.put(source.id(), stage));
    }

    /** Refuses an image that no array holds. */
    void checkArrays() {
        for (Node node : barriers.inOrder()) {
            if (!node.measures() && bytesOf(node) > HostMemory.MAX_BYTES) {
                throw new IllegalArgumentException(describe(node) + ". It takes " + bytesOf(node)
                        + " bytes, but the CPU holds at most " + HostMemory.MAX_BYTES + " in one image. "
                        + barriers.reasonFor(node).wayOut());
            }
        }
    }

    /** Refuses a run that would at some time hold more than a budget. */
    void checkAgainst(long budget) {
        for (int stage = 0; stage < preparations.size(); stage++) {
            long bytes = bytesAt(stage) + scratchOnHeap(preparations.get(stage));
            if (bytes > budget) {
                throw new BudgetException(
                        explainAt(stage).orElse("The measurements keep all their bins") + ".", bytes, budget);
            }
        }
    }

    private static long scratchOnHeap(Errand errand) {
        if (errand instanceof Errand.InOnePiece whole
                && (whole.device() == null || whole.device() instanceof HostBackend)) {
            List<Shape> inputs = whole.sources().stream().map(Node::shape).toList();
            return whole.pass().nodes().get(0).operation().scratchBytes(inputs);
        }
        return 0;
    }

    /** Returns the bytes beside an errand's tiles, which read a sampler's held image where it lies. */
    long bytesBeside(Errand.InTiles errand, int stage) {
        long bytes = bytesAt(stage);
        for (Node held : heldAt(stage)) {
            boolean filling =
                    stage < preparations.size() && errand.targets().get(0).id() == held.id();
            if (!filling && !held.measures() && errand.visit().samplesAll(held, bounds.of(held))) {
                bytes -= bytesOf(held);
            }
        }
        return bytes;
    }

    /** Says which is the largest image that is held at a stage, and why. */
    Optional<String> explainAt(int stage) {
        return heldAt(stage).stream()
                .max(Comparator.comparingLong(this::bytesOf).thenComparingInt(Node::id))
                .filter(node -> !node.measures())
                .map(this::describe);
    }

    private String describe(Node image) {
        return "The " + image.shape().of(bounds.of(image)) + " image that "
                + barriers.reasonFor(image).text();
    }

    private long bytesAt(int stage) {
        return heldAt(stage).stream().mapToLong(this::bytesOf).sum();
    }

    private List<Node> heldAt(int stage) {
        List<Node> held = new ArrayList<>();
        for (int i = 0; i <= stage && i < preparations.size(); i++) {
            for (Node target : preparations.get(i).targets()) {
                if (i == stage || target.measures() || lastReads.getOrDefault(target.id(), -1) >= stage) {
                    held.add(target);
                }
            }
        }
        return held;
    }

    private long bytesOf(Node node) {
        return node instanceof KernelNode kernel && kernel.measures()
                ? kernel.tally().bytes()
                : node.shape().of(bounds.of(node)).bytes();
    }
}
