package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns what a graph's method returns into the graph's results, and the computed results back into that form. */
final class ResultBundles {
    private ResultBundles() {}

    /** Returns the images in their order, and then each measurement once. A refusal names the owner. */
    static List<Node> nodesIn(@Nullable Object returned, Object owner, Recording recording) {
        List<Node> results = new ArrayList<>();
        SortedMap<Integer, Node> measurements = new TreeMap<>();
        for (Object leaf : Bundles.leavesOf(returned)) {
            if (leaf instanceof Image image) {
                results.add(recording.nodeOf(image));
            } else if (((Measured<?>) leaf).source() instanceof PendingTally pending) {
                pending.checkCurrent();
                if (pending.recording() != recording) {
                    throw new IllegalArgumentException("The test of a loop gives a measurement from outside the loop."
                            + " Measure again in the test, or pass its toImage() to a kernel.");
                }
                measurements.put(pending.node().id(), pending.node());
            }
        }
        results.addAll(measurements.values());
        if (results.isEmpty()) {
            throw new IllegalArgumentException(
                    owner + " returns " + returned + ", which holds no image and no measurement."
                            + " Return one of those, or a record, list or array of them.");
        }
        return results;
    }

    /** Returns the bundle with real images, and with the tally of each measuring node by its id. */
    static Object filled(Object bundle, List<Image> images, Map<Integer, HeldTally> tallies) {
        Iterator<Image> next = images.iterator();
        Map<PendingTally, HeldTally> held = new HashMap<>();
        Set<Integer> taken = new HashSet<>();
        // Equal measurements ran once, but each is closed by itself.
        Function<PendingTally, HeldTally> hold = pending -> {
            HeldTally tally = requireNonNull(tallies.get(pending.node().id()));
            return taken.add(pending.node().id()) ? tally : tally.copy();
        };
        return Bundles.replacing(bundle, leaf -> {
            if (leaf instanceof Measured<?> measured) {
                return measured.source() instanceof PendingTally pending
                        ? measured.from(held.computeIfAbsent(pending, hold))
                        : leaf;
            }
            return next.next();
        });
    }
}
