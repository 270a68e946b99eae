package filtersmith.internal.stream;

import static java.util.Objects.requireNonNull;

import filtersmith.Layout;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Tallies;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes one tile at a time through a visit, on one device. */
final class TileWorker implements AutoCloseable {
    private final Backend backend;
    private final Visit visit;
    private final Map<Integer, Parts> sources;
    /** By input. What the next tile needs too, as all of a sampler's image, stays on the device. */
    private final Map<Integer, Held> held = new HashMap<>();

    private record Held(Area area, View pixels) {}

    /** Takes the readers of the whole graph's nodes, by id. */
    TileWorker(Backend backend, Visit visit, Map<Integer, Parts> sources) {
        this.backend = backend;
        this.visit = visit;
        this.sources = sources;
    }

    /** With {@code existing}, the result keeps the alpha that it reads there. */
    void filter(Area tile, @Nullable Parts existing, Parts sink) throws IOException {
        Plan plan = Plan.ofTile(backend, visit.flow(), tile);
        List<View> inputs = fetch(plan);
        View result = Views.allocateTemporary(
                backend, visit.flow().results().get(0).shape().of(tile));
        try {
            if (existing != null && result.layout() == Layout.AC4) {
                existing.move(tile.x(), tile.y(), backend, result);
            }
            plan.runInto(backend, inputs, result);
            sink.move(tile.x(), tile.y(), backend, result);
        } finally {
            result.memory().close();
        }
    }

    /** Returns the tile's part of each of the visit's measurements. */
    List<Tally> measure(Area tile) throws IOException {
        Plan plan = Plan.ofTile(backend, visit.flow(), tile);
        List<View> tallies = plan.runIntoNew(backend, fetch(plan), true);
        try {
            List<Tally> parts = new ArrayList<>();
            for (Node measurement : visit.flow().results()) {
                parts.add(Tallies.download(
                        backend,
                        ((KernelNode) measurement).tally(),
                        tallies.get(parts.size()).memory()));
            }
            return parts;
        } finally {
            tallies.forEach(tally -> tally.memory().close());
        }
    }

    private List<View> fetch(Plan plan) throws IOException {
        List<View> inputs = new ArrayList<>();
        for (Node input : visit.flow().inputs()) {
            Area area = plan.bounds().of(input);
            inputs.add(fetch(inputs.size(), area).holding(area, input.shape().area()));
        }
        return inputs;
    }

    /** Brings an area of an input to the device. Beyond its edges, the input repeats. */
    private View fetch(int input, Area area) throws IOException {
        Held earlier = held.get(input);
        if (earlier != null && earlier.area.equals(area)) {
            return earlier.pixels;
        }
        if (earlier != null) {
            earlier.pixels.memory().close();
        }
        Visit.Supply supply = visit.supplies().get(input);
        View pixels = Views.allocateTemporary(backend, supply.source().shape().of(area));
        held.put(input, new Held(area, pixels));
        Parts source = requireNonNull(sources.get(supply.source().id()));
        Area extent = supply.extent();
        int width = extent.width();
        int height = extent.height();
        long firstDx = Math.floorDiv(area.left() - extent.left(), width) * width;
        long firstDy = Math.floorDiv(area.top() - extent.top(), height) * height;
        for (long dy = firstDy; extent.top() + dy < area.bottom(); dy += height) {
            for (long dx = firstDx; extent.left() + dx < area.right(); dx += width) {
                Area piece = extent.moved(dx, dy).within(area);
                source.move((int) (piece.left() - dx), (int) (piece.top() - dy), backend, pixels.holding(area, piece));
            }
        }
        return pixels;
    }

    @Override
    public void close() {
        held.values().forEach(each -> each.pixels.memory().close());
    }
}
