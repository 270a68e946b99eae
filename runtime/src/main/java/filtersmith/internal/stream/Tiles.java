package filtersmith.internal.stream;

import filtersmith.BudgetException;
import filtersmith.Size;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.Tallies;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a graph in tiles, errand after errand, on several devices. What the preparations find is remembered for any
 * number of deliveries. It takes one call at a time.
 */
public final class Tiles implements AutoCloseable {
    private final TileLimits limits;
    private final Listener listener;
    private final List<Allowance> allowances;
    private final Errands errands;
    private final List<Errand> preparations;
    private final List<Node> images;
    private final List<Errand.InTiles> deliveries;
    private final Holdings holdings;
    private final Finished finished;
    /** By stage: the preparations that have run, or whose tallies were learnt. */
    private final BitSet done = new BitSet();

    /** Follows the passes over the tiles, which count from 1. */
    public interface Listener {
        void advanced(int pass, int passes, long done, long pixels);
    }

    /** Takes a source for each of the graph's inputs. It reads none, and refuses any errand that would not fit. */
    public static Tiles start(
            Dataflow flow, List<TileSource> sources, List<Backend> devices, TileLimits limits, Listener listener) {
        try {
            return new Tiles(flow, Barriers.fewest(flow, limits.streams()), sources, devices, limits, listener);
        } catch (BudgetException tooTight) {
            // The passes of an open run must depend on no budget.
            if (limits.use() == TileLimits.Use.OPEN) {
                throw tooTight;
            }
            try {
                return new Tiles(flow, Barriers.aroundFarReads(flow), sources, devices, limits, listener);
            } catch (IllegalArgumentException still) {
                throw tooTight;
            }
        }
    }

    private Tiles(
            Dataflow flow,
            Barriers barriers,
            List<TileSource> sources,
            List<Backend> devices,
            TileLimits limits,
            Listener listener) {
        this.limits = limits;
        this.listener = listener;
        allowances = Allowance.of(devices, limits.budget());
        errands = new Errands(flow, barriers, allowances);
        preparations = errands.preparations();
        images = flow.results().stream().filter(result -> !result.measures()).toList();
        deliveries = limits.streams() && haveOneSize(images)
                ? List.of(errands.delivery(images))
                : images.stream().map(image -> errands.delivery(List.of(image))).toList();
        holdings = new Holdings(Bounds.of(flow), barriers, preparations, deliveries);
        finished = new Finished(flow, sources);
        holdings.checkArrays();
        if (limits.use() == TileLimits.Use.OPEN) {
            holdings.checkAgainst(limits.budget() == TileLimits.HALF_OF_FREE ? finished.freeBytes() : limits.budget());
        }
        for (int stage = 0; stage < preparations.size(); stage++) {
            if (preparations.get(stage) instanceof Errand.InTiles errand) {
                budgets(errand, stage).forEach(budget -> budget.check(errand.area()));
            }
        }
        for (Errand.InTiles errand : deliveries) {
            budgets(errand, preparations.size()).forEach(budget -> budget.check(errand.area()));
        }
    }

    private static boolean haveOneSize(List<Node> nodes) {
        return nodes.stream().map(node -> node.shape().size()).distinct().count() == 1;
    }

    /** Returns the results that are images. */
    public List<Node> images() {
        return images;
    }

    /** Computes an area of all the images together, in a stream whose images have one size. */
    public void deliverAll(Area area, TileSink sink) throws IOException {
        deliver(deliveries.get(0).within(area), 0, null, sink);
    }

    /**
     * Computes an area of one of the images.
     *
     * @param existing its pixels, if the caller gave them; an AC4 image keeps their alpha
     */
    public void deliver(int image, Area area, @Nullable TileSource existing, TileSink sink) throws IOException {
        boolean apart = deliveries.size() == images.size();
        Errand.InTiles errand = apart ? deliveries.get(image) : errands.delivery(List.of(images.get(image)));
        deliver(errand.within(area), apart ? image : 0, existing, sink);
    }

    private void deliver(Errand.InTiles errand, int index, @Nullable TileSource existing, TileSink sink)
            throws IOException {
        prepareBefore(preparations.size());
        sweep(errand, preparations.size(), index, existing, sink);
    }

    /** Returns the tally of each measurement by its id, once it has made the passes that are still unknown. */
    public Map<Integer, Tally> tallies() throws IOException {
        prepareBefore(measuringStages().max().orElse(-1) + 1);
        return finished.tallies();
    }

    /** Returns the sizes that the measuring passes go over. */
    public List<Size> passes() {
        return measuringStages()
                .mapToObj(stage ->
                        preparations.get(stage).targets().get(0).shape().size())
                .toList();
    }

    /** Returns how many of the measuring passes are known. */
    public int knownPasses() {
        return (int) measuringStages().filter(done::get).count();
    }

    /** Makes the first unknown pass over some of its pixels. */
    public PassTallies measure(Area part) throws IOException {
        int stage = nextMeasuringStage();
        Errand.InTiles errand = (Errand.InTiles) preparations.get(stage);
        if (errand.visit().halves() && !part.equals(part.fromEvenCorner())) {
            throw new IllegalArgumentException("This pass reads an image of half the size, so a part cannot start at ("
                    + part.x() + ", " + part.y() + "). Cut it at even coordinates.");
        }
        prepareBefore(stage);
        return new PassTallies(knownPasses(), part.pixels(), gather(errand.within(part), stage));
    }

    /** Takes the merged parts of the first unknown pass. */
    public void learn(PassTallies merged) {
        int stage = nextMeasuringStage();
        Errand.InTiles errand = (Errand.InTiles) preparations.get(stage);
        List<TallyLayout> layouts = layoutsOf(errand);
        if (!merged.isOf(knownPasses(), layouts)) {
            throw new IllegalArgumentException("These measurements are not those of this graph's pass "
                    + (knownPasses() + 1) + ". Learn each pass once, in their order, with the graph that measured.");
        }
        if (merged.pixels() != errand.area().pixels()) {
            throw new IllegalArgumentException(
                    "These measurements cover " + merged.pixels() + " pixels, but the pass has "
                            + errand.area().pixels() + ". Merge parts that hold each pixel once.");
        }
        List<Tally> tallies = new ArrayList<>();
        for (Tally tally : merged.tallies()) {
            tallies.add(tally.as(layouts.get(tallies.size())));
        }
        remember(errand, tallies);
        finish(stage);
    }

    private IntStream measuringStages() {
        return IntStream.range(0, preparations.size())
                .filter(stage -> preparations.get(stage).measures());
    }

    private int nextMeasuringStage() {
        return measuringStages().filter(stage -> !done.get(stage)).findFirst().orElseThrow();
    }

    private void prepareBefore(int end) throws IOException {
        for (int stage = done.nextClearBit(0); stage < end; stage = done.nextClearBit(stage + 1)) {
            if (isWanted(preparations.get(stage), readFrom(stage + 1))) {
                prepare(stage);
            }
            finish(stage);
        }
    }

    private void prepare(int stage) throws IOException {
        if (preparations.get(stage) instanceof Errand.InOnePiece whole) {
            Cancellation.current().run(() -> finished.run(whole.pass(), whole.device()));
            return;
        }
        Errand.InTiles errand = (Errand.InTiles) preparations.get(stage);
        if (errand.measures()) {
            remember(errand, gather(errand, stage));
        } else {
            finished.hold(errand.targets().get(0), errand.area(), sink -> sweep(errand, stage, 0, null, sink));
        }
    }

    private void finish(int stage) {
        done.set(stage);
        finished.keepOnly(readFrom(0));
    }

    /** Returns the ids of what is yet to be read from a stage on. A pass that was learnt reads nothing. */
    private Set<Integer> readFrom(int first) {
        Set<Integer> read = new HashSet<>();
        deliveries.forEach(delivery -> delivery.sources().forEach(source -> read.add(source.id())));
        for (int stage = preparations.size() - 1; stage >= first; stage--) {
            if (!done.get(stage) && isWanted(preparations.get(stage), read)) {
                preparations.get(stage).sources().forEach(source -> read.add(source.id()));
            }
        }
        return read;
    }

    private static boolean isWanted(Errand errand, Set<Integer> read) {
        return errand.measures() || errand.targets().stream().anyMatch(target -> read.contains(target.id()));
    }

    private static List<TallyLayout> layoutsOf(Errand errand) {
        return errand.targets().stream()
                .map(target -> ((KernelNode) target).tally())
                .toList();
    }

    private List<Tally> gather(Errand.InTiles errand, int stage) throws IOException {
        List<Tally> sums = layoutsOf(errand).stream().map(Tally::new).toList();
        sweep(errand, stage, 0, null, (x, y, backend, parts) -> {
            for (int i = 0; i < parts.size(); i++) {
                Tally sum = sums.get(i);
                Tally part =
                        Tallies.download(backend, sum.layout(), parts.get(i).memory());
                synchronized (sums) {
                    sum.merge(part);
                }
            }
        });
        return sums;
    }

    private void remember(Errand errand, List<Tally> tallies) {
        for (int i = 0; i < tallies.size(); i++) {
            finished.tallies().put(errand.targets().get(i).id(), tallies.get(i));
        }
    }

    private void sweep(Errand.InTiles errand, int stage, int delivery, @Nullable TileSource existing, TileSink sink)
            throws IOException {
        List<TileBudget> budgets = budgets(errand, stage);
        TileLattice tiles = TileLattice.choose(budgets, errand.area(), cellFor(errand, stage), limits);
        int pass = sweepsBefore(stage) + delivery + 1;
        int passes = sweepsBefore(preparations.size()) + deliveries.size();
        new Sweep(
                        tiles,
                        limits,
                        pixels -> listener.advanced(
                                pass, passes, pixels, errand.area().pixels()))
                .run(budgets, finished, existing, sink);
    }

    private int sweepsBefore(int stage) {
        return (int) preparations.subList(0, stage).stream()
                .filter(Errand.InTiles.class::isInstance)
                .count();
    }

    /** Preparations follow the grid too, as the sources' chunks likely do, unless that would split a half-size pixel. */
    private Size cellFor(Errand.InTiles errand, int stage) {
        Size cell = limits.cell();
        return cell == null || (stage < preparations.size() && errand.visit().halves()) ? TileBudget.SMALLEST : cell;
    }

    private List<TileBudget> budgets(Errand.InTiles errand, int stage) {
        List<TileBudget> budgets = new ArrayList<>();
        for (Allowance each : allowances) {
            long held =
                    limits.use() == TileLimits.Use.OPEN && each.isOnHeap() ? holdings.bytesBeside(errand, stage) : 0;
            String whyHeld = held > each.bytes() / 2
                    ? holdings.explainAt(stage).map(reason -> reason + ". ").orElse("")
                    : "";
            Size cell = stage == preparations.size() ? limits.cell() : null;
            budgets.add(
                    new TileBudget(new TileBytes(errand.visit(), each.backend()), each.bytes(), held, whyHeld, cell));
        }
        return budgets;
    }

    @Override
    public void close() {
        finished.close();
    }
}
