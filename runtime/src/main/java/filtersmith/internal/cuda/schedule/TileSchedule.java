package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Encoding;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Windows in registers; see tiles.cuh. */
public final class TileSchedule implements Schedule {
    public static final int THREADS = 128;
    public static final int WARP = 32;

    private static final int CACHE_LINE_BYTES = 128;
    private static final int RECENT_BITS = 5;

    private final Task task;
    private final TileShape shape;
    private final @Nullable StagedFrame frame;
    private final Reach margin;
    private final boolean reachesSides;

    /** By a hash of the images' places, since a program mostly filters the same few sizes. */
    private final AtomicReferenceArray<TileGrid> recent = new AtomicReferenceArray<>(1 << RECENT_BITS);

    TileSchedule(Task task, TileShape shape) {
        this(task, shape, null, Reach.NONE);
    }

    /** @param margin the pixels beside the tiles under which the stored images are loaded too */
    TileSchedule(Task task, TileShape shape, @Nullable StagedFrame frame, Reach margin) {
        this.task = task;
        this.shape = shape;
        this.frame = frame;
        this.margin = margin;
        reachesSides = frame == null && shape.reachesSides(task);
    }

    /** Returns the schedules that do a task in registers: tiles that stay, and tiles that walk. */
    static List<Schedule> of(Task task) {
        if (!TileShape.fitsRegisters(task)) {
            return List.of();
        }
        boolean alone = computesFrameSamplesAlone(task);
        StagedFrame frame = task.stages().size() == 1 ? null : StagedFrame.of(task);
        List<Schedule> all = new ArrayList<>();
        TileShape shape = alone || frame != null ? TileShape.choose(task) : null;
        if (shape != null) {
            all.add(new TileSchedule(task, shape, alone ? null : frame, Reach.NONE));
        }
        if (frame != null) {
            all.addAll(WalkSchedule.of(task, frame));
        }
        return all;
    }

    /** That takes the product of the windows' cells, but needs no barriers, and reaches the opposite edge. */
    private static boolean computesFrameSamplesAlone(Task task) {
        long windows = task.stages().stream().filter(StageKind::hasNeighbours).count();
        return task.isLine()
                && (windows <= 1 || !task.stagesWindows() || task.wrapsStaged())
                && task.addedSampleCost() <= LineSchedules.MOST_ADDED_OPERATIONS;
    }

    @Override
    public Task task() {
        return task;
    }

    @Override
    public Cost cost() {
        return Cost.of(task, TileCost.time(task, shape));
    }

    public TileShape shape() {
        return shape;
    }

    /** Returns null if each thread of the frame computes a sample by itself. */
    public @Nullable StagedFrame frame() {
        return frame;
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
        Area whole = Task.frameOf(call);
        Area inside = new Area(margin.left(), 0, whole.right(), whole.bottom());
        for (int output = 0; output < task.outputs().size(); output++) {
            inside = inside.within(Task.areaOf(call, output));
        }
        int scale = 1;
        for (int i = 0; i < task.inputCount(); i++) {
            Area extent = Task.inputOf(call, i).extent();
            Reach later = task.reachAfter(task.stageOf(i));
            Reach reach = task.sourceOf(i).stored()
                    ? task.reachOf(task.sourceOf(i)).union(margin.plus(task.windowsOn(task.sourceOf(i))))
                    : later.plus(task.input(i).reach());
            int own = task.input(i).format().scale();
            inside = inside.within(new Area(
                    own * extent.left() + reach.left(),
                    own * extent.top() + reach.up(),
                    own * extent.right() - reach.right(),
                    own * extent.bottom() - reach.down()));
            scale = Math.max(scale, own);
        }
        int channels = task.output().channels();
        int first = ceilDiv(inside.left(), scale) * scale * channels;
        int end = (int) Math.max(0, inside.right()) * channels;

        // Move right until the outputs are aligned, and if possible the inputs too.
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
            end = whole.width() * channels;
        }
        int top = ceilDiv(inside.top(), scale) * scale;
        return divide(call, alignment, new Area(first, top, end, Math.max(0, inside.bottom()) / scale * scale));
    }

    private Alignment alignmentAt(Call call, int sample) {
        boolean inputs = true;
        for (Task.Source source : task.stored()) {
            View view = call.inputs().get(source.number());
            inputs &= isAligned(view.offset(), view.step(), task.formatOf(source), sample);
        }
        boolean outputs = true;
        for (int i = 0; i < task.outputs().size(); i++) {
            // A tensor's stores look at their own addresses.
            outputs &= task.encoding() == Encoding.PIXELS
                    ? isAligned(rowOffset(call, i), call.outputs().get(i).step(), task.outputFormat(i), sample)
                    : sample % shape.samples() == 0;
        }
        return !outputs ? Alignment.NONE_ALIGNED : inputs ? Alignment.ALL_ALIGNED : Alignment.OUTPUT_ALIGNED;
    }

    /** Returns where the frame's first column lies in an output's first row. */
    private static long rowOffset(Call call, int output) {
        View view = call.outputs().get(output);
        return view.offset() - Task.areaOf(call, output).left() * view.pixelBytes();
    }

    private boolean isAligned(long offset, long step, PixelFormat format, long sample) {
        long bytes = shape.flat()
                ? sample * format.type().bytes()
                : sample / task.output().channels() / format.scale() * format.pixelBytes();
        return ((offset + bytes) | step) % PixelFormat.accessFor(shape.rowBytes(task, format)) == 0;
    }

    /** Fills an area of samples and rows with tiles. */
    private TileGrid divide(Call call, Alignment alignment, Area room) {
        List<View> places = new ArrayList<>();
        for (int i = 0; i < task.inputCount(); i++) {
            places.add(Task.inputOf(call, i).withoutMemory());
        }
        // Shifted rows: a warp's first tile only feeds the next, and the last bytes of a row fall to the frame.
        int feeders = alignment == Alignment.NONE_ALIGNED ? 1 : 0;
        int unstored = 0;
        List<Area> areas = new ArrayList<>();
        for (int i = 0; i < task.outputs().size(); i++) {
            places.add(call.outputs().get(i).withoutMemory());
            areas.add(Task.areaOf(call, i));
            int bytes = shape.rowBytes(task, task.outputFormat(i));
            unstored = Math.max(unstored, ceilDiv((long) PixelFormat.accessFor(bytes) * shape.samples(), bytes));
        }
        int columns = room.width() / shape.samples();
        int right = room.x() + columns * shape.samples() - feeders * unstored;
        Area inner = new Area(room.left() + (long) feeders * shape.samples(), room.top(), right, room.bottom());
        if (inner.width() <= 0 || inner.height() < shape.rows()) {
            inner = new Area(0, 0, 0, 0);
            columns = 0;
        }
        long start = rowOffset(call, areas.size() - 1)
                + room.left() * task.output().type().bytes();
        int idle = feeders > 0 ? 0 : Math.floorMod(start, CACHE_LINE_BYTES) / shape.rowBytes(task, task.output());
        int blockColumns = feeders == 0 && columns + idle <= WARP / 2 ? WARP / 2 : WARP;

        Area whole = Task.frameOf(call);
        int channels = task.output().channels();
        Area pixels = new Area(ceilDiv(inner.left(), channels), inner.top(), inner.right() / channels, inner.bottom());
        List<StagedFrame.Part> parts = frame == null ? List.of() : frame.around(whole, pixels);
        long samples = (long) whole.width() * channels * whole.height() - (long) inner.width() * inner.height();
        int frameBlocks = frame == null
                ? ceilDiv(samples, THREADS)
                : parts.stream().mapToInt(StagedFrame.Part::pieces).sum();
        return new TileGrid(
                places,
                areas,
                alignment,
                room.x(),
                room.y(),
                columns,
                ceilDiv(inner.height(), shape.rows()),
                inner,
                idle,
                parts,
                frameBlocks,
                columns == 0 ? frameBlocks : ceilDiv(columns + idle - feeders, blockColumns - feeders),
                blockColumns);
    }
}
