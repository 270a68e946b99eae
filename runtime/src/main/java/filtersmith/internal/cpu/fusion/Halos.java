package filtersmith.internal.cpu.fusion;

import filtersmith.internal.backend.Wiring;
import java.util.Arrays;
import java.util.stream.IntStream;

/** By step, how much more than a tile it computes, how far it runs ahead, and how many rows it keeps. */
final class Halos {
    private final int[] leads;
    private final int[] rowsAbove;
    private final int[] columns;
    private final int[] capacities;
    private boolean wraps;

    private Halos(int steps) {
        leads = new int[steps];
        rowsAbove = new int[steps];
        columns = new int[steps];
        capacities = new int[steps];
    }

    static Halos of(Wiring<RowStepKind> group) {
        Halos halos = new Halos(group.steps());
        // By step, the oldest row that a reader wants, counted from the row of the last steps.
        int[] oldest = new int[group.steps()];
        Arrays.fill(oldest, Integer.MAX_VALUE);
        for (int step = group.steps() - 1; step >= 0; step--) {
            halos.capacities[step] = oldest[step] == Integer.MAX_VALUE ? 0 : halos.leads[step] - oldest[step] + 1;
            for (int i = 0; i < group.parameters(step); i++) {
                if (!group.isInput(group.source(step, i))) {
                    int source = group.stepOf(group.source(step, i));
                    Margins reach = group.kind(step).inputs().get(i).reach();
                    halos.add(step, source, reach);
                    oldest[source] = Math.min(oldest[source], halos.leads[step] - reach.kept());
                }
            }
        }
        return halos;
    }

    private void add(int reader, int source, Margins reach) {
        leads[source] = Math.max(leads[source], leads[reader] + reach.down());
        rowsAbove[source] = Math.max(rowsAbove[source], rowsAbove[reader] + reach.up() + reach.block() / 2);
        columns[source] = Math.max(columns[source], columns[reader] + reach.across());
        wraps |= reach.wraps();
    }

    /** Returns by how many rows a step is ahead of those that nothing in the group reads. */
    int lead(int step) {
        return leads[step];
    }

    /** Returns the rows above and below a tile, on average. */
    int rows(int step) {
        return rowsAbove[step] + leads[step];
    }

    int mostRows() {
        return IntStream.range(0, leads.length).map(this::rows).max().orElse(0);
    }

    /** Returns the columns on both sides together. */
    int columns(int step) {
        return columns[step];
    }

    /** Returns the rows in a step's ring, or 0 if nothing in the group reads it. A resize needs its taps more. */
    int capacity(int step) {
        return capacities[step];
    }

    /** Returns whether a step reads another's result across the image's edge. */
    boolean wraps() {
        return wraps;
    }
}
