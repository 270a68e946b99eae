package filtersmith.internal.exec;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The intermediates of a plan with one result, laid out in one allocation, for a caller who runs the calls itself. Each
 * takes the first gap that is free while it lives.
 */
public final class Arena {
    private final Plan plan;
    private final Backend backend;
    /** By id. */
    private final long[] offsets;

    private long bytes;

    private Arena(Plan plan, Backend backend) {
        this.plan = plan;
        this.backend = backend;
        offsets = new long[plan.flow().nodes().size()];
        // The end of each live image, by its start.
        TreeMap<Long, Long> alive = new TreeMap<>();
        for (int pass = 0; pass < plan.passCount() - 1; pass++) {
            for (Node target : plan.passes().get(pass).targets()) {
                long size = bytesOf(plan.storedShape(target));
                long start = firstGap(alive, size);
                offsets[target.id()] = start;
                alive.put(start, start + size);
                bytes = Math.max(bytes, start + size);
            }
            plan.dyingAt(pass).forEach(node -> alive.remove(offsets[node.id()]));
        }
    }

    /** Lays out a plan, if it has passes, and each is a call that writes images. */
    public static Optional<Arena> of(Plan plan, Backend backend) {
        boolean onlyCalls = plan.passCount() > 0
                && plan.passes().stream().allMatch(pass -> pass instanceof PlacedPass placed && !placed.measures());
        return onlyCalls ? Optional.of(new Arena(plan, backend)) : Optional.empty();
    }

    private static long firstGap(Map<Long, Long> alive, long size) {
        long start = 0;
        for (Map.Entry<Long, Long> image : alive.entrySet()) {
            if (image.getKey() - start >= size) {
                break;
            }
            start = image.getValue();
        }
        return start;
    }

    /** Returns how far apart such images must be placed to be as aligned as separate ones. */
    private long bytesOf(Shape shape) {
        return (backend.stepFor(shape.rowBytes()) * shape.height() + Memory.ALIGNMENT - 1) & -Memory.ALIGNMENT;
    }

    public long bytes() {
        return bytes;
    }

    /** Adds each call to the list of its pass, with the intermediates from {@code start} on in this memory. */
    public void addCalls(List<List<Call>> byPass, List<View> inputs, List<View> outputs, Memory memory, long start) {
        if (plan.isDirect()) {
            byPass.get(0).add(((PlacedPass) plan.passes().get(0)).call(inputs, outputs));
            return;
        }
        Function<Node, View> place = node -> {
            Shape shape = plan.storedShape(node);
            return plan.resultIndexOf(node) >= 0
                    ? outputs.get(0)
                    : View.whole(memory, start + offsets[node.id()], backend.stepFor(shape.rowBytes()), shape);
        };
        Iterator<List<Call>> lists = byPass.iterator();
        PlanWalk.walk(plan, inputs, place, call -> lists.next().add(call), primitive -> {
            throw new AssertionError(primitive);
        });
    }
}
