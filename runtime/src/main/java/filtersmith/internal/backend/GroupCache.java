package filtersmith.internal.backend;

import filtersmith.internal.graph.KernelNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The one memory of how filters are grouped and scheduled. Its keys hold no values, and no sizes. */
public final class GroupCache {
    /** Bounds each cache by the steps in its keys, since a graph may have thousands. */
    private static final int MOST_STEPS = 1 << 13;

    private static final Recent<List<Part>> DIVISIONS = new Recent<>();
    private static final Recent<Group> GROUPS = new Recent<>();

    /** Some steps of a graph, and how they run together. */
    public record Part(List<Integer> steps, Wiring<?> wiring, Group group) {}

    private record Key(Grouping<?> grouping, Wiring<?> wiring) {}

    private GroupCache() {}

    /** Divides nodes, given in the order of their ids, between which no other node lies. */
    public static <K> List<Part> divide(Grouping<K> grouping, List<KernelNode> nodes, Predicate<KernelNode> isOutput) {
        Wiring<K> graph = Wiring.of(nodes, grouping::kindOf, isOutput);
        return DIVISIONS.get(
                new Key(grouping, graph),
                () -> nodes.size() == 1
                        ? List.of(partOf(grouping, List.of(0), graph))
                        : grouping.divide(graph).stream()
                                .map(steps -> partOf(grouping, steps, graph.part(steps)))
                                .toList());
    }

    /** Returns how a node runs by itself. */
    static Part alone(Grouping<?> grouping, KernelNode node) {
        return divide(grouping, List.of(node), unused -> true).get(0);
    }

    private static <K> Part partOf(Grouping<K> grouping, List<Integer> steps, Wiring<K> wiring) {
        return new Part(steps, wiring, GROUPS.get(new Key(grouping, wiring), () -> grouping.groupOf(wiring)));
    }

    private static final class Recent<V> {
        /** The least recently used comes first. */
        private final Map<Key, V> entries = new LinkedHashMap<>(16, 0.75f, true);

        private int steps;

        V get(Key key, Supplier<V> find) {
            synchronized (this) {
                V known = entries.get(key);
                if (known != null) {
                    return known;
                }
            }
            // Outside the lock, since it may take milliseconds. Two threads that race get equal answers.
            V found = find.get();
            keep(key, found);
            return found;
        }

        private synchronized void keep(Key key, V found) {
            steps += entries.put(key, found) == null ? weightOf(key) : 0;
            while (steps > MOST_STEPS) {
                Key oldest = entries.keySet().iterator().next();
                entries.remove(oldest);
                steps -= weightOf(oldest);
            }
        }

        /** One huge graph must not drive out all others, and small ones hold the text of a kernel. */
        private static int weightOf(Key key) {
            return Math.max(4, Math.min(key.wiring.steps(), MOST_STEPS / 8));
        }
    }
}
