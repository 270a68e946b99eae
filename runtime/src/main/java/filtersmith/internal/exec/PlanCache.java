package filtersmith.internal.exec;

import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.graph.KernelNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The one memory of how filters are grouped and scheduled. Its keys hold no values, and no sizes. */
final class PlanCache {
    private static final int MOST_ENTRIES = 2048;

    private record Key(Grouping grouping, List<Object> kinds) {}

    /** The least recently used comes first. */
    private static final Map<Key, List<Group>> GROUPS = new LinkedHashMap<>(16, 0.75f, true);

    private PlanCache() {}

    static List<Group> groupsOf(Grouping grouping, List<KernelNode> line) {
        List<Object> kinds = new ArrayList<>(line.size());
        for (KernelNode node : line) {
            kinds.add(grouping.kindOf(node));
        }
        Key key = new Key(grouping, kinds);
        synchronized (GROUPS) {
            List<Group> known = GROUPS.get(key);
            if (known != null) {
                return known;
            }
        }
        // Outside the lock, since it may take milliseconds. Two threads that race get equal answers.
        List<Group> groups = grouping.divide(line);
        synchronized (GROUPS) {
            GROUPS.put(key, groups);
            if (GROUPS.size() > MOST_ENTRIES) {
                GROUPS.remove(GROUPS.keySet().iterator().next());
            }
        }
        return groups;
    }
}
