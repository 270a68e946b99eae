package filtersmith.internal.backend;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;

/** Orders numbered things so that each follows those that it needs. It does not recurse, since graphs may be long. */
public final class DepthFirst {
    private DepthFirst() {}

    /** Returns the goals and all that they need. It finishes goals, and each one's needs, in the order given. */
    public static List<Integer> order(int count, List<Integer> goals, IntFunction<List<Integer>> needs) {
        List<Integer> order = new ArrayList<>(count);
        boolean[] begun = new boolean[count];
        // The complement of a number stands for finishing it.
        Deque<Integer> open = new ArrayDeque<>(goals);
        while (!open.isEmpty()) {
            int next = open.pop();
            if (next < 0) {
                order.add(~next);
            } else if (!begun[next]) {
                begun[next] = true;
                open.push(~next);
                List<Integer> needed = needs.apply(next);
                for (int i = needed.size() - 1; i >= 0; i--) {
                    open.push(needed.get(i));
                }
            }
        }
        return order;
    }
}
