package filtersmith.internal.exec;

import filtersmith.internal.backend.DepthFirst;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToDoubleFunction;

/** Orders a graph's trips through memory so that few bytes are alive at once. An image dies after its last reader. */
final class Lifetimes<T extends Trip> {
    private final List<T> trips;
    // By trip: the ids of what it writes, and of what it reads from other trips, each once.
    private final int[][] written;
    private final int[][] read;
    // By id.
    private final double[] bytes;
    private final int[] writer;
    private final boolean[] isResult;
    private final List<List<Integer>> readers = new ArrayList<>();

    /** Trips in order, and the most bytes that they hold at once, beside the graph's inputs. */
    record Ordered<T>(List<T> trips, double peak) {}

    private Lifetimes(Dataflow flow, List<T> trips, ToDoubleFunction<Node> bytesOf) {
        this.trips = trips;
        written = new int[trips.size()][];
        read = new int[trips.size()][];
        bytes = new double[flow.nodes().size()];
        writer = new int[bytes.length];
        isResult = new boolean[bytes.length];
        Arrays.fill(writer, -1);
        flow.results().forEach(result -> isResult[result.id()] = true);
        flow.nodes().forEach(node -> readers.add(new ArrayList<>(2)));
        for (int trip = 0; trip < trips.size(); trip++) {
            List<Node> targets = trips.get(trip).targets();
            written[trip] = new int[targets.size()];
            for (int i = 0; i < targets.size(); i++) {
                int id = targets.get(i).id();
                written[trip][i] = id;
                writer[id] = trip;
                bytes[id] = bytesOf.applyAsDouble(targets.get(i));
            }
        }
        for (int trip = 0; trip < trips.size(); trip++) {
            read[trip] = noteReads(trip);
        }
    }

    private int[] noteReads(int trip) {
        List<Node> sources = trips.get(trip).sources();
        int[] ids = new int[sources.size()];
        int count = 0;
        for (Node source : sources) {
            List<Integer> known = readers.get(source.id());
            if (writer[source.id()] >= 0 && (known.isEmpty() || known.get(known.size() - 1) != trip)) {
                known.add(trip);
                ids[count++] = source.id();
            }
        }
        return Arrays.copyOf(ids, count);
    }

    /** Takes trips in any order. The best order is hard to find, so it tries two, of which the method's own wins a tie. */
    static <T extends Trip> Ordered<T> order(Dataflow flow, List<T> trips, ToDoubleFunction<Node> bytesOf) {
        Lifetimes<T> lifetimes = new Lifetimes<>(flow, trips, bytesOf);
        Lifetimes<T>.Walk recorded = lifetimes.asRecorded();
        Lifetimes<T>.Walk frugal = recorded.hadChoice ? lifetimes.branchByBranch(recorded.order) : recorded;
        Lifetimes<T>.Walk best = frugal.peak < recorded.peak ? frugal : recorded;
        List<T> ordered = new ArrayList<>(trips.size());
        best.order.forEach(trip -> ordered.add(trips.get(trip)));
        return new Ordered<>(ordered, best.peak);
    }

    private Walk asRecorded() {
        Walk walk = new Walk();
        Queue<Integer> ready = new PriorityQueue<>(Comparator.comparingInt(trip -> written[trip][0]));
        for (int trip = 0; trip < trips.size(); trip++) {
            if (walk.isReady(trip)) {
                ready.add(trip);
            }
        }
        while (!ready.isEmpty()) {
            walk.hadChoice |= ready.size() > 1;
            walk.run(ready.remove(), ready);
        }
        if (walk.order.size() < trips.size()) {
            throw new AssertionError("The back end's groups wait for each other.");
        }
        return walk;
    }

    /** Finishes the most demanding branch first, as compilers do for registers, and at once runs what frees memory. */
    private Walk branchByBranch(List<Integer> possible) {
        double[] demands = new double[trips.size()];
        List<List<Integer>> producers = new ArrayList<>(Collections.nCopies(trips.size(), List.of()));
        List<Integer> goals = new ArrayList<>();
        for (int trip : possible) {
            List<Integer> own = new ArrayList<>(read[trip].length);
            for (int id : read[trip]) {
                if (!own.contains(writer[id])) {
                    own.add(writer[id]);
                }
            }
            own.sort(Comparator.comparingDouble(producer -> bytesWrittenBy(producer) - demands[producer]));
            double held = 0;
            for (int producer : own) {
                demands[trip] = Math.max(demands[trip], held + demands[producer]);
                held += bytesWrittenBy(producer);
            }
            demands[trip] = Math.max(demands[trip], held + bytesWrittenBy(trip));
            producers.set(trip, own);
            if (Arrays.stream(written[trip]).allMatch(id -> readers.get(id).isEmpty())) {
                goals.add(trip);
            }
        }
        goals.sort(Comparator.comparingDouble(goal -> bytesWrittenBy(goal) - demands[goal]));
        Walk walk = new Walk();
        Deque<Integer> changed = new ArrayDeque<>();
        for (int trip : DepthFirst.order(trips.size(), goals, producers::get)) {
            if (walk.isReady(trip)) {
                walk.runAndNote(trip, changed);
            }
            while (!changed.isEmpty()) {
                int other = changed.pop();
                if (walk.isReady(other) && walk.bytesFreedBy(other) > bytesWrittenBy(other)) {
                    walk.runAndNote(other, changed);
                }
            }
        }
        return walk;
    }

    private double bytesWrittenBy(int trip) {
        double sum = 0;
        for (int id : written[trip]) {
            sum += bytes[id];
        }
        return sum;
    }

    /** One order, as far as it has got. */
    private final class Walk {
        private final List<Integer> order = new ArrayList<>(trips.size());
        /** By trip: how many of the images that it reads are still to be written; or -1 once it has run. */
        private final int[] missing = new int[trips.size()];

        private final int[] readersLeft = new int[bytes.length];
        private double alive;
        private double peak;
        private boolean hadChoice;

        Walk() {
            Arrays.setAll(missing, trip -> read[trip].length);
            Arrays.setAll(readersLeft, id -> readers.get(id).size() + (isResult[id] ? 1 : 0));
        }

        boolean isReady(int trip) {
            return missing[trip] == 0;
        }

        double bytesFreedBy(int trip) {
            double sum = 0;
            for (int id : read[trip]) {
                sum += readersLeft[id] == 1 ? bytes[id] : 0;
            }
            return sum;
        }

        /** Runs a trip, and adds those that it makes ready. */
        void run(int trip, Queue<Integer> ready) {
            order.add(trip);
            missing[trip] = -1;
            alive += bytesWrittenBy(trip);
            peak = Math.max(peak, alive);
            alive -= bytesFreedBy(trip);
            for (int id : read[trip]) {
                readersLeft[id]--;
            }
            for (int id : written[trip]) {
                for (int reader : readers.get(id)) {
                    if (--missing[reader] == 0) {
                        ready.add(reader);
                    }
                }
            }
        }

        /** Also adds the trips that have become the last to read something. */
        void runAndNote(int trip, Queue<Integer> changed) {
            run(trip, changed);
            for (int id : read[trip]) {
                if (readersLeft[id] == 1) {
                    changed.addAll(readers.get(id));
                }
            }
        }
    }
}
