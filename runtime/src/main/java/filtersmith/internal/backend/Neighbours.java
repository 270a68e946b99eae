package filtersmith.internal.backend;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Joins groups of which one reads the other, or that read the same, two at a time and the greatest gain first. */
final class Neighbours {
    /** Of an image's other readers, only so many on each side are tried, since it may have thousands. */
    private static final int NEAREST_SIBLINGS = 6;

    private final Wiring<?> graph;
    private final int mostSteps;
    private final ToDoubleFunction<List<Integer>> cost;
    /** Each comes after those that it reads. One that has been absorbed leaves a gap, with no steps. */
    private final List<Members> order = new ArrayList<>();

    private final Members[] groupOfStep;
    private final Queue<Offer> offers = new PriorityQueue<>(Comparator.comparingDouble((Offer offer) -> -offer.gain)
            .thenComparingInt(offer -> offer.steps.get(0))
            .thenComparingInt(offer -> offer.steps.get(offer.steps.size() - 1)));

    private static final class Members {
        private final double cost;
        private List<Integer> steps;
        private int place;

        Members(List<Integer> steps, double cost) {
            this.steps = steps;
            this.cost = cost;
        }
    }

    private record Offer(Members one, Members other, List<Integer> steps, double cost, double gain) {}

    private Neighbours(Wiring<?> graph, int mostSteps, ToDoubleFunction<List<Integer>> cost) {
        this.graph = graph;
        this.mostSteps = mostSteps;
        this.cost = cost;
        groupOfStep = new Members[graph.steps()];
    }

    /** Takes and returns groups in an order in which they can run. */
    static List<List<Integer>> join(
            Wiring<?> graph, List<List<Integer>> groups, int mostSteps, ToDoubleFunction<List<Integer>> cost) {
        Neighbours all = new Neighbours(graph, mostSteps, cost);
        for (List<Integer> steps : groups) {
            Members group = all.form(steps, cost.applyAsDouble(steps));
            group.place = all.order.size();
            all.order.add(group);
        }
        all.order.forEach(all::makeOffers);
        while (!all.offers.isEmpty()) {
            all.accept(all.offers.remove());
        }
        return all.order.stream()
                .map(group -> group.steps)
                .filter(steps -> !steps.isEmpty())
                .toList();
    }

    private Members form(List<Integer> steps, double own) {
        Members group = new Members(steps, own);
        steps.forEach(step -> groupOfStep[step] = group);
        return group;
    }

    private void makeOffers(Members group) {
        for (Members other : neighboursOf(group)) {
            if (group.steps.size() + other.steps.size() <= mostSteps && canJoin(group, other)) {
                List<Integer> steps = Stream.concat(group.steps.stream(), other.steps.stream())
                        .sorted()
                        .toList();
                double joined = cost.applyAsDouble(steps);
                double apart = group.cost + other.cost;
                if (joined < apart * (1 - Merging.ROUNDING)) {
                    offers.add(new Offer(group, other, steps, joined, apart - joined));
                }
            }
        }
    }

    private Set<Members> neighboursOf(Members group) {
        Set<Members> found = readersOf(group);
        for (int step : group.steps) {
            for (int i = 0; i < graph.parameters(step); i++) {
                int source = graph.source(step, i);
                if (!graph.isInput(source)) {
                    found.add(groupOfStep[graph.stepOf(source)]);
                }
                List<Integer> siblings = graph.readers(source);
                int own = Collections.binarySearch(siblings, step);
                int end = Math.min(siblings.size(), own + NEAREST_SIBLINGS + 1);
                siblings.subList(Math.max(0, own - NEAREST_SIBLINGS), end)
                        .forEach(sibling -> found.add(groupOfStep[sibling]));
            }
        }
        found.remove(group);
        return found;
    }

    private Set<Members> readersOf(Members group) {
        Set<Members> found = new LinkedHashSet<>();
        for (int step : group.steps) {
            graph.readers(graph.valueOf(step)).forEach(reader -> found.add(groupOfStep[reader]));
        }
        found.remove(group);
        return found;
    }

    /** Returns whether no third group waits for the one and is awaited by the other. */
    private boolean canJoin(Members one, Members other) {
        Members later = one.place < other.place ? other : one;
        Set<Members> between = waitingFor(one.place < other.place ? one : other, later.place);
        for (int step : later.steps) {
            for (int i = 0; i < graph.parameters(step); i++) {
                int source = graph.source(step, i);
                if (!graph.isInput(source) && between.contains(groupOfStep[graph.stepOf(source)])) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns the groups before a place that wait for one, directly or through others. */
    private Set<Members> waitingFor(Members first, int end) {
        Set<Members> waiting = new HashSet<>();
        List<Members> open = new ArrayList<>(List.of(first));
        while (!open.isEmpty()) {
            for (Members reader : readersOf(open.remove(open.size() - 1))) {
                if (reader.place < end && waiting.add(reader)) {
                    open.add(reader);
                }
            }
        }
        return waiting;
    }

    private void accept(Offer offer) {
        if (offer.one.steps.isEmpty() || offer.other.steps.isEmpty() || !canJoin(offer.one, offer.other)) {
            return;
        }
        int first = Math.min(offer.one.place, offer.other.place);
        int last = Math.max(offer.one.place, offer.other.place);
        Set<Members> waiting = waitingFor(order.get(first), last);
        offer.one.steps = List.of();
        offer.other.steps = List.of();
        Members joined = form(offer.steps, offer.cost);
        order.set(last, joined);
        // The sort is stable, and moves what waits for the earlier half behind the whole.
        order.subList(first, last + 1).sort(Comparator.comparing(waiting::contains));
        for (int place = first; place <= last; place++) {
            order.get(place).place = place;
        }
        makeOffers(joined);
    }
}
