package filtersmith.internal.backend;

import java.util.Arrays;

/** Numbers from 0, each at first in a set of its own. */
final class DisjointSets {
    private final int[] parents;

    DisjointSets(int size) {
        parents = new int[size];
        Arrays.setAll(parents, member -> member);
    }

    /** Returns the least member of a number's set. */
    int setOf(int member) {
        int root = member;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }

    /** Unites the sets of two numbers, and returns whether they were two. */
    boolean join(int one, int other) {
        int first = setOf(one);
        int second = setOf(other);
        parents[Math.max(first, second)] = Math.min(first, second);
        return first != second;
    }
}
