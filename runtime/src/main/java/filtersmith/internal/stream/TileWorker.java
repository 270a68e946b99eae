package filtersmith.internal.stream;

import filtersmith.Layout;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Takes tiles through a visit on one device. Its own thread reads, and two more may filter and write meanwhile, in the same
 * order. A piece starts only when the budget holds it beside those under way.
 */
final class TileWorker implements AutoCloseable {
    private final Sweep sweep;
    private final TileBudget budget;
    private final Visit visit;
    private final Backend backend;
    private final TileReader reader;
    /** What the reader keeps for all tiles. */
    private final long ofReader;

    private final Executor filtering;
    private final Executor writing;

    private final Deque<Job> underWay = new ArrayDeque<>();
    /** By input. What the next piece needs too, as all of a sampler's image, stays on the device. */
    private final Map<Integer, Input> kept = new HashMap<>();

    private long used;

    /** Memory that is freed with its last user. Only the worker's own thread counts them. */
    private final class Lease {
        private final Memory memory;
        private final long bytes;
        private int users = 1;

        Lease(Memory memory, long bytes) {
            this.memory = memory;
            this.bytes = bytes;
            used += bytes;
        }

        Lease share() {
            users++;
            return this;
        }

        void release() {
            if (--users == 0) {
                used -= bytes;
                memory.close();
            }
        }
    }

    private record Input(Area area, View pixels, Lease lease) {}

    private record Job(CompletableFuture<?> done, List<Lease> leases) {}

    TileWorker(Sweep sweep, TileBudget budget, Finished finished, Executor filtering, Executor writing) {
        this.sweep = sweep;
        this.budget = budget;
        this.filtering = filtering;
        this.writing = writing;
        visit = budget.cost().visit();
        backend = budget.cost().backend();
        reader = new TileReader(backend, finished);
        ofReader = budget.cost().sharedWithin();
        used = ofReader;
    }

    /** Starts a tile. With {@code existing}, the result keeps the alpha that it reads there. */
    void start(TileBudget.Tile tile, @Nullable TileSource existing, TileSink sink) throws IOException {
        Area whole = tile.area();
        List<View> results = new ArrayList<>();
        List<Lease> ofResults = new ArrayList<>();
        try {
            for (int i = 0; i < tile.pieces().size() && sweep.goesOn(); i++) {
                TileBudget.Piece piece = tile.pieces().get(i);
                Plan plan = Plan.ofTile(backend, visit.flow(), piece.area());
                long beside = makeRoom(plan, piece.bytes());
                List<View> inputs = fetch(plan);
                if (i == 0) {
                    allocateResults(whole, results, ofResults);
                    if (existing != null && results.get(0).layout() == Layout.AC4) {
                        existing.fill(whole.x(), whole.y(), backend, results.get(0));
                    }
                }
                List<View> outputs = measures()
                        ? results
                        : results.stream()
                                .map(result -> result.holding(whole, piece.area()))
                                .toList();
                CompletableFuture<?> done = CompletableFuture.runAsync(
                        () -> sweep.attempt(() -> plan.runInto(backend, inputs, outputs)), filtering);
                if (i == tile.pieces().size() - 1) {
                    done = done.thenRunAsync(() -> sweep.attempt(() -> hand(whole, results, sink)), writing);
                }
                List<Lease> leases = new ArrayList<>(List.of(new Lease(Memory.NONE, beside)));
                kept.values().forEach(input -> leases.add(input.lease.share()));
                ofResults.forEach(result -> leases.add(result.share()));
                underWay.add(new Job(done, leases));
            }
        } finally {
            ofResults.forEach(Lease::release);
        }
    }

    private boolean measures() {
        return visit.flow().results().get(0).measures();
    }

    private void hand(Area tile, List<View> results, TileSink sink) throws IOException {
        sink.take(tile.x(), tile.y(), backend, results);
        sweep.advance(tile.pixels());
    }

    /** Waits until a piece fits, and returns what it takes beside its inputs. */
    private long makeRoom(Plan plan, long bytes) {
        long inputs = ofReader;
        long reused = ofReader;
        for (int i = 0; i < visit.supplies().size(); i++) {
            Node node = visit.flow().inputs().get(i);
            Area area = plan.bounds().of(node);
            inputs += (long) budget.cost().image(node, area);
            Input earlier = kept.get(i);
            if (earlier != null && earlier.area.equals(area)) {
                reused += earlier.lease.bytes;
            } else if (earlier != null) {
                kept.remove(i);
                earlier.lease.release();
            }
        }
        while (!underWay.isEmpty() && (underWay.size() >= sweep.depth() || bytes - reused > budget.bytes() - used)) {
            retireOldest();
        }
        return bytes - inputs;
    }

    private void retireOldest() {
        Job job = underWay.remove();
        job.done.join();
        job.leases.forEach(Lease::release);
    }

    private List<View> fetch(Plan plan) throws IOException {
        List<View> inputs = new ArrayList<>();
        for (Node node : visit.flow().inputs()) {
            Input earlier = kept.get(inputs.size());
            inputs.add(
                    earlier != null
                            ? earlier.pixels
                            : fetch(inputs.size(), node, plan.bounds().of(node)));
        }
        return inputs;
    }

    private View fetch(int index, Node node, Area area) throws IOException {
        Visit.Supply supply = visit.supplies().get(index);
        long bytes = (long) budget.cost().image(node, area);
        Optional<View> borrowed = reader.borrow(supply, area);
        if (borrowed.isPresent()) {
            kept.put(index, new Input(area, borrowed.get(), new Lease(Memory.NONE, bytes)));
            return borrowed.get();
        }
        View part = Views.allocateTemporary(backend, node.shape().of(area));
        View pixels = part.holding(area, node.shape().area());
        kept.put(index, new Input(area, pixels, new Lease(part.memory(), bytes)));
        reader.read(supply, area, part);
        return pixels;
    }

    /** Each piece has counted their bytes. */
    private void allocateResults(Area tile, List<View> results, List<Lease> leases) {
        for (Node result : visit.flow().results()) {
            Shape shape = result.measures()
                    ? ((KernelNode) result).tally().shape()
                    : result.shape().of(tile);
            View pixels = Views.allocateTemporary(backend, shape);
            results.add(pixels);
            leases.add(new Lease(pixels.memory(), 0));
        }
    }

    /** Waits for what is under way. */
    @Override
    public void close() {
        while (!underWay.isEmpty()) {
            retireOldest();
        }
        kept.values().forEach(input -> input.lease.release());
        reader.close();
    }
}
