package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.backend.heap.HostBackend;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Brings the inputs of a visit to one device. */
final class TileReader implements AutoCloseable {
    private final Backend backend;
    private final Finished finished;
    /** What the samplers of inner visits may read anywhere, which every tile needs. */
    private final IdentityHashMap<Visit.Supply, View> sampled = new IdentityHashMap<>();

    TileReader(Backend backend, Finished finished) {
        this.backend = backend;
        this.finished = finished;
    }

    /** Returns a held image that is just this area, if the device can read it where it lies. */
    Optional<View> borrow(Visit.Supply supply, Area area) {
        return finished.held(supply.source())
                .filter(held ->
                        backend instanceof HostBackend && area.equals(held.extent()) && area.equals(supply.extent()));
    }

    /** Fills the pixels of an area of an input. Beyond its edges, the input repeats. */
    void read(Visit.Supply supply, Area area, View pixels) throws IOException {
        Area extent = supply.extent();
        int width = extent.width();
        int height = extent.height();
        long firstDx = Math.floorDiv(area.left() - extent.left(), width) * width;
        long firstDy = Math.floorDiv(area.top() - extent.top(), height) * height;
        TileSource source =
                supply.visit() == null ? finished.sourceOf(supply.source()) : computing(supply.visit(), extent, area);
        for (long dy = firstDy; extent.top() + dy < area.bottom(); dy += height) {
            for (long dx = firstDx; extent.left() + dx < area.right(); dx += width) {
                Area piece = extent.moved(dx, dy).within(area);
                source.fill((int) (piece.left() - dx), (int) (piece.top() - dy), backend, pixels.holding(area, piece));
            }
        }
    }

    /** Returns a source that computes the parts of an area, within what the tile has set aside for that. */
    private TileSource computing(Visit visit, Area extent, Area area) {
        TileBytes cost = new TileBytes(visit, backend);
        TileBudget budget = new TileBudget(cost, cost.asInput(extent, area), 0, "", null);
        return (x, y, device, pixels) -> {
            Area part = pixels.shape().area().moved(x, y);
            for (TileBudget.Piece piece : budget.pieces(part, 0)) {
                compute(visit, piece.area(), pixels.holding(part, piece.area()));
            }
        };
    }

    private void compute(Visit visit, Area area, View result) throws IOException {
        Plan plan = Plan.ofTile(backend, visit.flow(), area);
        List<View> inputs = new ArrayList<>();
        List<View> passing = new ArrayList<>();
        try {
            for (Visit.Supply supply : visit.supplies()) {
                Node input = visit.flow().inputs().get(inputs.size());
                Area needed = plan.bounds().of(input);
                View pixels = sampled.get(supply);
                if (pixels == null) {
                    pixels = Views.allocateTemporary(backend, input.shape().of(needed));
                    if (visit.isSampled(input)) {
                        sampled.put(supply, pixels);
                    } else {
                        passing.add(pixels);
                    }
                    read(supply, needed, pixels);
                }
                inputs.add(pixels.holding(needed, input.shape().area()));
            }
            plan.runInto(backend, inputs, result);
        } finally {
            passing.forEach(pixels -> pixels.memory().close());
        }
    }

    @Override
    public void close() {
        sampled.values().forEach(pixels -> pixels.memory().close());
    }
}
