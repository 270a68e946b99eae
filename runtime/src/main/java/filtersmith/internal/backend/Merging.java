package filtersmith.internal.backend;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Divides a graph into the groups that a back end's cost function likes best.
 *
 * <p>Consecutive steps of an order in which each follows what it reads can always run together. So it first finds the
 * cheapest way to cut one such order into runs, which needs no smaller part of a run to pay, and finds how many rounds of
 * a repeated step are best. {@link Neighbours} then joins what that order keeps apart. No order suits every graph, so it
 * tries three.
 */
public final class Merging<K> {
    /** A run is not lengthened after so many in a row that cannot be one kernel. */
    private static final int MOST_REFUSALS = 6;

    /** Sums of the same costs in another order differ by less than this share. */
    static final double ROUNDING = 1e-9;

    private final Wiring<K> graph;
    private final int mostSteps;
    private final ToDoubleFunction<Wiring<K>> cost;
    private final Map<Wiring<K>, Double> costs = new HashMap<>();

    private Merging(Wiring<K> graph, int mostSteps, ToDoubleFunction<Wiring<K>> cost) {
        this.graph = graph;
        this.mostSteps = mostSteps;
        this.cost = cost;
    }

    /**
     * Returns the steps of each group. Steps are joined only for a gain.
     *
     * @param cost the time of a group as one kernel, which is infinite if there is none, and finite for a lone step. It is
     *     asked once for each distinct group, whose steps are connected by what they read
     */
    public static <K> List<List<Integer>> byCost(Wiring<K> graph, int mostSteps, ToDoubleFunction<Wiring<K>> cost) {
        Merging<K> merging = new Merging<>(graph, mostSteps, cost);
        List<List<Integer>> best = List.of();
        double least = Double.POSITIVE_INFINITY;
        for (List<Integer> order : merging.orders()) {
            List<List<Integer>> groups =
                    Neighbours.join(graph, merging.cheapestRuns(order), mostSteps, merging::costOf);
            double sum = groups.stream().mapToDouble(merging::costOf).sum();
            if (best.isEmpty() || sum < least * (1 - ROUNDING)) {
                best = groups;
                least = sum;
            }
        }
        return best;
    }

    /** Returns the steps branch by branch, layer by layer, and as their author wrote them. */
    private List<List<Integer>> orders() {
        int[] depths = new int[graph.steps()];
        Arrays.setAll(
                depths,
                step -> 1 + producersOf(step).map(each -> depths[each]).max().orElse(0));
        List<Integer> written = IntStream.range(0, graph.steps()).boxed().toList();
        List<Integer> layers = written.stream()
                .sorted(Comparator.comparingInt(step -> depths[step]))
                .toList();
        return Stream.of(depthFirst(depths), layers, written).distinct().toList();
    }

    private double costOf(List<Integer> steps) {
        return costs.computeIfAbsent(graph.part(steps), cost::applyAsDouble);
    }

    /** Puts each step just behind what it reads, with the longest branch first, so that short ones stay near it. */
    private List<Integer> depthFirst(int[] depths) {
        Comparator<Integer> deepestFirst =
                Comparator.<Integer>comparingInt(step -> -depths[step]).thenComparingInt(step -> step);
        return DepthFirst.order(
                graph.steps(),
                IntStream.range(0, graph.steps())
                        .filter(step -> graph.readers(graph.valueOf(step)).isEmpty())
                        .boxed()
                        .toList(),
                step -> producersOf(step).boxed().sorted(deepestFirst).toList());
    }

    private IntStream producersOf(int step) {
        return IntStream.range(0, graph.parameters(step))
                .map(parameter -> graph.stepOf(graph.source(step, parameter)))
                .filter(source -> source >= 0);
    }

    private List<List<Integer>> cheapestRuns(List<Integer> order) {
        // By the number of steps that are done: the least that they cost, and where their last run then starts.
        double[] least = new double[order.size() + 1];
        int[] starts = new int[least.length];
        Arrays.fill(least, 1, least.length, Double.POSITIVE_INFINITY);
        for (int first = 0; first < order.size(); first++) {
            Run run = new Run();
            int refusals = 0;
            for (int end = first + 1;
                    end <= order.size() && end - first <= mostSteps && refusals < MOST_REFUSALS;
                    end++) {
                run.add(order.get(end - 1));
                if (run.pieces == 1) {
                    double own = costOf(run.steps);
                    refusals = Double.isFinite(own) ? 0 : refusals + 1;
                    // Shorter runs come later, and win a tie.
                    if ((refusals == 0 || end == first + 1) && least[first] + own * (1 - ROUNDING) <= least[end]) {
                        least[end] = least[first] + own;
                        starts[end] = first;
                    }
                }
            }
        }
        Deque<List<Integer>> runs = new ArrayDeque<>();
        for (int end = order.size(); end > 0; end = starts[end]) {
            runs.push(order.subList(starts[end], end).stream().sorted().toList());
        }
        return List.copyOf(runs);
    }

    /** Consecutive steps, and into how many unconnected pieces they fall. */
    private final class Run {
        private final List<Integer> steps = new ArrayList<>();
        private final DisjointSets connected = new DisjointSets(Math.min(mostSteps, graph.steps()));
        /** By value, the first of them that computes or reads it. */
        private final Map<Integer, Integer> users = new HashMap<>();

        private int pieces;

        void add(int step) {
            int own = steps.size();
            steps.add(~Collections.binarySearch(steps, step), step);
            users.put(graph.valueOf(step), own);
            pieces++;
            for (int i = 0; i < graph.parameters(step); i++) {
                pieces -= connected.join(own, users.computeIfAbsent(graph.source(step, i), value -> own)) ? 1 : 0;
            }
        }
    }
}
