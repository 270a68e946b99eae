package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Encoding;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;
import filtersmith.spi.LockstepTraits.Amount;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Windows in registers; see tiles.cuh. */
public final class TileSchedule implements Schedule {
    public static final int THREADS = 128;

    private static final int WARP = 32;
    private static final int CACHE_LINE_BYTES = 128;

    /** A tile's samples wait for each other's loops, and their arrays lie in global memory. */
    private static final int LOOP_PENALTY = 3;

    /** The compiler finds what the channels share in short code, but longer code has branches that stop it. */
    private static final int MOST_MERGED = 50;

    private static final int RECENT_BITS = 5;

    private final Task task;
    private final TileShape shape;
    private final boolean reachesSides;
    /** By a hash of the images' places, since a program mostly filters the same few sizes. */
    private final AtomicReferenceArray<TileGrid> recent = new AtomicReferenceArray<>(1 << RECENT_BITS);

    TileSchedule(Task task, TileShape shape) {
        this.task = task;
        this.shape = shape;
        reachesSides = shape.reachesSides(task);
    }

    /** Returns null if the task does not fit in registers. */
    static @Nullable TileSchedule of(Task task) {
        TileShape shape = TileShape.choose(task);
        return shape == null ? null : new TileSchedule(task, shape);
    }

    @Override
    public Task task() {
        return task;
    }

    @Override
    public Cost cost() {
        boolean loops = task.hasOpenLoop()
                || task.stages().stream()
                        .anyMatch(stage ->
                                stage.traits().lockstep().scratchBytes().forChannels(1) > 0);
        Amount code = task.main().traits().lockstep().unrolled();
        boolean merges = (task.main().calls() == 1 ? code.forChannels(1) : code.shared()) <= MOST_MERGED;
        return Cost.of(task, TileCost.time(task, shape) * (loops ? LOOP_PENALTY : merges ? SampleCost.unshared(task.main()) : 1));
    }

    public TileShape shape() {
        return shape;
    }

    /** Returns whether tiles go right up to the left and right edges. */
    public boolean reachesSides(Alignment alignment) {
        return reachesSides && alignment == Alignment.ALL_ALIGNED;
    }

    @Override
    public Alignment alignmentOf(Call call) {
        return gridFor(call).alignment();
    }

    public TileGrid gridFor(Call call) {
        View output = call.output();
        int hash = ((output.width() * 61 + output.height()) * 61 + output.x() + 7 * output.y()) * 61
                + call.x()
                + 7 * call.y();
        int slot = (hash * 0x9e3779b9) >>> (Integer.SIZE - RECENT_BITS);
        TileGrid grid = recent.get(slot);
        if (grid == null || !grid.serves(call)) {
            grid = place(call);
            recent.set(slot, grid);
        }
        return grid;
    }

    /** Finds the pixels around which every stage's windows need no border, and where among them the tiles start. */
    private TileGrid place(Call call) {
        View output = call.output();
        List<View> places = new ArrayList<>();
        Area inside = output.shape().area();
        int scale = 1;
        for (int stage = 0; stage < task.stages().size(); stage++) {
            for (InputKind input : task.stages().get(stage).inputs()) {
                places.add(Task.inputOf(call, places.size()).withoutMemory());
                Area extent = places.get(places.size() - 1).extent();
                Reach reach = task.reachAfter(stage).plus(input.reach());
                int own = input.format().scale();
                inside = inside.within(new Area(
                        extent.left() + reach.left(),
                        extent.top() + reach.up(),
                        own * extent.right() - reach.right(),
                        own * extent.bottom() - reach.down()));
                scale = Math.max(scale, own);
            }
        }
        places.add(output.withoutMemory());
        int channels = task.output().channels();
        int first = ceilDiv(inside.left(), scale) * scale * channels;
        int end = (int) Math.max(0, inside.right()) * channels;
        // Move right until the output is aligned, and if possible the inputs too.
        Alignment alignment = Alignment.NONE_ALIGNED;
        for (int sample = first, limit = first + shape.samples();
                sample < limit;
                sample += shape.flat() ? 1 : scale * channels) {
            Alignment there = alignmentAt(call, sample);
            if (there.compareTo(alignment) < 0) {
                alignment = there;
                first = sample;
            }
        }
        if (reachesSides(alignment)) {
            first %= shape.samples();
            end = output.width() * channels;
        }
        int top = ceilDiv(inside.top(), scale) * scale;
        return divide(places, alignment, new Area(first, top, end, Math.max(0, inside.bottom()) / scale * scale));
    }

    private Alignment alignmentAt(Call call, int sample) {
        boolean inputs = true;
        for (int i = 0; i < task.firstInputOf(1); i++) {
            inputs &=
                    isAligned(Task.inputOf(call, i), task.main().inputs().get(i).format(), sample);
        }
        // A tensor's stores look at their own addresses.
        boolean output = task.encoding() == Encoding.PIXELS
                ? isAligned(call.output(), task.output(), sample)
                : sample % shape.samples() == 0;
        return !output ? Alignment.NONE_ALIGNED : inputs ? Alignment.ALL_ALIGNED : Alignment.OUTPUT_ALIGNED;
    }

    private boolean isAligned(View view, PixelFormat format, long sample) {
        long bytes = shape.flat()
                ? sample * format.type().bytes()
                : sample / task.output().channels() / format.scale() * format.pixelBytes();
        return ((view.offset() + bytes) | view.step()) % PixelFormat.accessFor(shape.rowBytes(task, format)) == 0;
    }

    /** Fills an area of samples and rows with tiles. */
    private TileGrid divide(List<View> places, Alignment alignment, Area room) {
        View output = places.get(places.size() - 1);
        int sampleBytes = output.type().bytes();
        int tileBytes = shape.rowBytes(task, task.output());
        // Shifted rows: a warp's first tile only feeds the next, and the last bytes of a row fall to the frame.
        int feeders = alignment == Alignment.NONE_ALIGNED ? 1 : 0;
        int columns = room.width() / shape.samples();
        int right = room.x() + columns * shape.samples() - feeders * PixelFormat.accessFor(tileBytes) / sampleBytes;
        Area inner = new Area(room.left() + (long) feeders * shape.samples(), room.top(), right, room.bottom());
        if (inner.width() <= 0 || inner.height() < shape.rows()) {
            inner = new Area(0, 0, 0, 0);
            columns = 0;
        }
        int rows = ceilDiv(inner.height(), shape.rows());
        int idle =
                feeders > 0 ? 0 : (int) ((output.offset() + room.left() * sampleBytes) % CACHE_LINE_BYTES) / tileBytes;
        int blockColumns = feeders == 0 && columns + idle <= WARP / 2 ? WARP / 2 : WARP;
        long samples = (long) output.width() * task.output().channels() * output.height();
        int frameBlocks = ceilDiv(samples - (long) inner.width() * inner.height(), THREADS);
        int gridColumns = columns == 0 ? frameBlocks : ceilDiv(columns + idle - feeders, blockColumns - feeders);
        int frameBlockRows = ceilDiv(frameBlocks, gridColumns);
        long gridRows = (long) frameBlockRows + ceilDiv(rows, THREADS / blockColumns);
        return new TileGrid(
                places,
                alignment,
                room.x(),
                room.y(),
                columns,
                rows,
                inner,
                idle,
                frameBlockRows,
                gridColumns,
                gridRows,
                blockColumns);
    }
}
