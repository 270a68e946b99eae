package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.CpuBackend;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs a graph of one result tile by tile, visit after visit, on several devices. */
public final class Tiles {
    /** Stands for a budget that each device works out. */
    public static final long HALF_OF_FREE = 0;

    private final List<Backend> devices;
    private final long budget;
    private final int longestSide;
    private final boolean streams;
    private final Cancellation cancellation = Cancellation.current();

    /** One visit, and the area of its last node that it computes. It has a budget for each device. */
    private record Errand(Node target, Area area, Visit visit, List<TileBudget> budgets, TileSize size) {}

    /** Takes an even {@code longestSide} for the tiles, or {@link Integer#MAX_VALUE}. */
    public Tiles(List<Backend> devices, long budget, int longestSide, boolean streams) {
        this.devices = devices;
        this.budget = budget;
        this.longestSide = longestSide;
        this.streams = streams;
    }

    /**
     * Takes a reader for each of the graph's inputs.
     *
     * @param existing the result's pixels, if the caller gave them; an AC4 image keeps their alpha
     */
    public void run(Dataflow flow, List<Parts> inputs, @Nullable Parts existing, Parts sink) throws IOException {
        List<Errand> errands = errands(flow);
        Map<Integer, Parts> sources = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            sources.put(flow.inputs().get(i).id(), inputs.get(i));
        }
        try (Backend host = new CpuBackend(1)) {
            Map<Integer, Memory> between = new HashMap<>();
            for (int i = 0; i < errands.size() - 1; i++) {
                Errand errand = errands.get(i);
                Shape shape = errand.target.shape();
                View pixels = Views.allocate(host, shape.of(errand.area), false).holding(errand.area, shape.area());
                spread(errand, sources, null, Parts.writeTo(host, pixels));
                sources.put(errand.target.id(), Parts.readFrom(host, pixels));
                freeUnread(between, errands.subList(i + 1, errands.size()));
                between.put(errand.target.id(), pixels.memory());
            }
            spread(errands.get(errands.size() - 1), sources, existing, sink);
        }
    }

    private static void freeUnread(Map<Integer, Memory> between, List<Errand> later) {
        Map<Integer, Memory> unread = new HashMap<>(between);
        later.forEach(errand -> errand.visit
                .supplies()
                .forEach(supply -> unread.remove(supply.source().id())));
        unread.values().forEach(Memory::close);
    }

    /** Checks all of them before any starts. The result's comes last. */
    private List<Errand> errands(Dataflow flow) {
        Bounds bounds = Bounds.of(flow);
        SortedMap<Integer, Node> targets = new TreeMap<>();
        Set<Integer> repeated = new HashSet<>();
        List<KernelNode> kernels = flow.kernels();
        Collections.reverse(kernels);
        for (KernelNode kernel : kernels) {
            boolean repeats = repeated.contains(kernel.id());
            for (int i = 0; i < kernel.inputs().size(); i++) {
                if (!(kernel.inputs().get(i) instanceof KernelNode source)
                        || kernel.declaresReads(i)
                        || !(repeats || kernel.binding().footprint(i).reachesAcross())) {
                    continue;
                }
                if (!kernel.samples(i) && Visit.canRepeat(source)) {
                    repeated.add(source.id());
                } else {
                    checkFitsHost(source.shape().of(bounds.of(source)), kernel);
                    targets.put(source.id(), source);
                }
            }
        }
        targets.put(flow.results().get(0).id(), flow.results().get(0));
        List<Errand> errands = new ArrayList<>();
        for (Node target : targets.values()) {
            Visit visit = new Visit(flow, target, targets.headMap(target.id()).keySet());
            List<TileBudget> budgets =
                    devices.stream().map(device -> budgetOn(device, visit)).toList();
            errands.add(new Errand(target, bounds.of(target), visit, budgets, tileSize(budgets, bounds.of(target))));
        }
        return errands;
    }

    private static void checkFitsHost(Shape between, KernelNode reader) {
        long bytes = between.rowBytes() * between.height();
        if (bytes > HostMemory.MAX_BYTES) {
            throw new IllegalArgumentException("The " + between + " image that " + reader.name()
                    + " reads is held whole, because of a sampler, or of Border.WRAP after another border. It takes "
                    + bytes
                    + " bytes, but the CPU holds at most " + HostMemory.MAX_BYTES
                    + " in one image. Choose another border, or split the filter there and stream each part.");
        }
    }

    private TileBudget budgetOn(Backend device, Visit visit) {
        long sharers = devices.stream()
                .filter(other -> other.name().equals(device.name()))
                .count();
        return new TileBudget(visit.flow(), device, budget == HALF_OF_FREE ? device.freeBytes() / 2 / sharers : budget);
    }

    private TileSize tileSize(List<TileBudget> budgets, Area output) {
        TileSize least = new TileSize(longestSide, longestSide);
        for (TileBudget each : budgets) {
            TileSize size = TileSize.choose(each, output, budgets.size());
            least = new TileSize(Math.min(least.width(), size.width()), Math.min(least.height(), size.height()));
        }
        return least;
    }

    /** Each device takes the next tile when it is free, so a faster one does more. */
    @SuppressWarnings("FutureReturnValueIgnored") // failures are collected, and closing waits
    private void spread(Errand errand, Map<Integer, Parts> sources, @Nullable Parts existing, Parts sink)
            throws IOException {
        Area whole = errand.area;
        TileSize size = errand.size;
        // Tiles start on whole pixels of any half-size input.
        Area first = new Area(0, 0, size.width(), size.height()).moved(whole.left() & ~1L, whole.top() & ~1L);
        long columns = (whole.right() - first.left() - 1) / size.width() + 1;
        long count = columns * ((whole.bottom() - first.top() - 1) / size.height() + 1);
        AtomicLong next = new AtomicLong();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        try (Workers workers = new Workers("filtersmith-tiles", devices.size(), cancellation)) {
            for (TileBudget own : errand.budgets) {
                Backend device = own.backend();
                workers.start(() -> {
                    try (TileWorker worker = new TileWorker(device, errand.visit, sources)) {
                        for (long n; failure.get() == null && (n = next.getAndIncrement()) < count; ) {
                            cancellation.check();
                            Area tile = first.moved(n % columns * size.width(), n / columns * size.height());
                            for (Area part : own.split(tile.within(whole))) {
                                worker.filter(part, existing, sink);
                            }
                        }
                    } catch (Exception | Error e) {
                        // Other JVM languages throw any checked exception, and to lose one would leave tiles undone.
                        failure.compareAndSet(null, e);
                    }
                    return device;
                });
            }
            if (streams) {
                workers.finish(() -> failure.compareAndSet(
                        null, new InterruptedIOException("The thread was interrupted while it streamed tiles.")));
            }
        }
        rethrow(failure.get());
    }

    private static void rethrow(@Nullable Throwable failure) throws IOException {
        if (failure instanceof IOException e) {
            throw e;
        } else if (failure instanceof RuntimeException e) {
            throw e;
        } else if (failure instanceof Error e) {
            throw e;
        } else if (failure != null) {
            throw new IOException(failure);
        }
    }
}
