package filtersmith.internal.cpu.fusion;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.cpu.rows.RowRing;
import filtersmith.internal.cpu.strip.MeasuringStrip;
import filtersmith.internal.cpu.strip.RingStore;
import filtersmith.internal.cpu.strip.RingStrip;
import filtersmith.internal.cpu.strip.StoringStrip;
import filtersmith.internal.cpu.strip.Strip;
import filtersmith.internal.graph.Area;
import filtersmith.spi.RowLoop;
import filtersmith.spi.Subtotal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One thread's walk down one tile, through all the steps of a group. Its rows count from the corner of the frame. */
final class TileWalk implements Strip {
    private final StripGroup group;
    private final Pass pass;
    private final StepCalls calls;
    private final @Nullable Resampled resize;
    private final TileNeeds needs;
    private final Map<Integer, RowRing> rings = new HashMap<>();
    private final List<Stage> stages = new ArrayList<>();
    private final Cancellation cancellation = Cancellation.current();

    /** The resize, which follows the other steps at a pace of its own. */
    private @Nullable Strip follower;

    private long nextRow = Long.MAX_VALUE;

    /** Takes where each measuring step adds. */
    TileWalk(
            StripGroup group,
            Pass pass,
            StepCalls calls,
            @Nullable Resampled resize,
            Area tile,
            IntFunction<Subtotal[][]> subtotals) {
        this.group = group;
        this.pass = pass;
        this.calls = calls;
        this.resize = resize;
        this.needs = new TileNeeds(group, pass, tile, resize);
        for (int step = 0; step < pass.steps().size(); step++) {
            Area computed = needs.computed(step);
            if (computed != null) {
                add(step, computed, subtotals);
            }
        }
    }

    private void add(int step, Area computed, IntFunction<Subtotal[][]> subtotals) {
        Call call = calls.of(step, producer -> requireNonNull(rings.get(producer)));
        int left = computed.x();
        int count = computed.width();
        if (group.halos().capacity(step) > 0) {
            RowRing ring = new RowRing(calls.shapeOf(step), left, count, capacity(step));
            rings.put(step, ring);
            addStage(step, new RingStrip(call, left, count, ring, nanSignsShow(step)), computed);
            Area stored = needs.stored(step);
            if (stored != null) {
                addStage(step, new RingStore(call, stored.x(), stored.width(), ring), stored);
            }
        } else if (call.measures()) {
            RowLoop loop = call.kernel().rowLoop().get();
            addStage(step, new MeasuringStrip(call, loop, left, count, subtotals.apply(step)), computed);
        } else if (resize != null) {
            follower = new StoringStrip(call, call.kernel().rowLoop().get(), left, count);
        } else {
            addStage(step, new StoringStrip(call, call.kernel().rowLoop().get(), left, count), computed);
        }
    }

    private void addStage(int step, Strip strip, Area rows) {
        Area area = pass.steps().get(step).area();
        Stage stage = new Stage(strip, rows, area.height(), group.halos().lead(step) - area.y());
        stages.add(stage);
        nextRow = Math.min(nextRow, stage.due());
    }

    private int capacity(int step) {
        boolean isResized =
                resize != null && step == group.producer(pass.steps().size() - 1, 0);
        return group.halos().capacity(step)
                + (isResized ? requireNonNull(resize).down().mostTaps() : 0);
    }

    private boolean nanSignsShow(int step) {
        return group.wiring().readers(group.wiring().valueOf(step)).stream()
                .anyMatch(reader ->
                        pass.steps().get(reader).node().kernel().traits().seesNanSigns());
    }

    @Override
    public void filter(int y) {
        if (resize == null) {
            advanceTo(y);
        } else {
            int row = y - pass.stored(0).area().y();
            advanceTo(resize.down().endOfTaps(resize.y() + row) - 1);
            requireNonNull(follower).filter(row);
        }
    }

    private void advanceTo(long row) {
        for (; nextRow <= row; nextRow++) {
            for (Stage stage : stages) {
                stage.keepUpWith(nextRow, cancellation);
            }
        }
    }
}
