package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.cuda.schedule.LevelGraph.Level;
import filtersmith.internal.cuda.schedule.LevelGraph.Split;
import filtersmith.internal.cuda.schedule.Task.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where the levels of one tile lie, and their images in shared memory; see levels.cuh. */
public final class LevelLayout {
    private static final int WIDEST_ACCESS = 16;

    private final LevelShape shape;
    private final int width;
    private final int height;
    private final Expanse[] extents;
    private final Map<Integer, Sheet> kept = new HashMap<>();
    private final List<Map<Source, Sheet>> filled = new ArrayList<>();
    private final List<List<Sheet>> partials = new ArrayList<>();
    /** Those that are still to be read, while the levels are laid out. */
    private final List<Lease> leases = new ArrayList<>();

    private int bytes;

    /**
     * The pixels of one level. Threads take whole runs and segments, and so compute a few more than are needed.
     *
     * @param left the pixels before the tile
     * @param right the needed pixels after it
     * @param up the rows above it, of which as many are needed below
     * @param runs those along the rows
     * @param passes the first passes of its split reductions
     * @param fills the copies of its early images
     */
    public record Expanse(int left, int right, int up, int runs, int rows, Columns passes, Columns fills) {}

    /** Columns from some pixels before and above a tile, each cut into segments of so many rows. */
    public record Columns(int left, int up, int columns, int segments, int rows) {
        int allRows() {
            return segments * rows;
        }
    }

    /** An image in shared memory, from some pixels before and above a tile. Its offset and pitches are in bytes. */
    public record Sheet(
            Scalar cell, int channels, int left, int up, int offset, int pitch, int channelPitch, int run) {}

    private record Lease(int offset, int end, int lastDepth) {}

    LevelLayout(Task task, LevelGraph graph, LevelShape shape, int width, int height) {
        this.shape = shape;
        this.width = width;
        this.height = height;
        List<Level> levels = graph.levels();
        extents = new Expanse[levels.size()];
        for (int i = levels.size() - 1, left = 0, right = 0, up = 0; i >= 0; i--) {
            Level level = levels.get(i);
            // An output's runs start where the tile does, so that they are aligned.
            extents[i] = extent(level, level.outputs().isEmpty() ? left : roundUp(left, shape.run()), right, up);
            left = extents[i].left + level.reachX();
            right += level.reachX();
            up += level.reachY();
        }
        for (int i = 0; i < levels.size(); i++) {
            int depth = i + 1;
            leases.removeIf(lease -> lease.lastDepth < depth);
            for (int stage : levels.get(i).kept()) {
                kept.put(stage, keep(task, graph, stage));
            }
            Map<Source, Sheet> copies = new HashMap<>();
            for (Source source : levels.get(i).filled()) {
                copies.put(
                        source,
                        allocate(task.formatOf(source).sample(), graph.channelsOf(source), extents[i].fills, depth));
            }
            filled.add(copies);
            List<Sheet> results = new ArrayList<>();
            for (Split split : levels.get(i).splits()) {
                results.add(allocate(split.accumulator(), split.channels(), extents[i].passes, depth));
            }
            partials.add(results);
        }
    }

    private Expanse extent(Level level, int left, int right, int up) {
        int runs = ceilDiv(left + width + right, shape.run());
        int rows = roundUp(height + 2 * up, shape.abreast());
        int splitReach = 0;
        for (Split split : level.splits()) {
            splitReach = Math.max(splitReach, split.most().farthestX());
        }
        return new Expanse(
                left,
                right,
                up,
                runs,
                rows,
                columns(left + splitReach, up, runs * shape.run() + 2 * splitReach, rows),
                columns(
                        left + level.reachX(),
                        up + level.reachY(),
                        runs * shape.run() + 2 * level.reachX(),
                        rows + 2 * level.reachY()));
    }

    private Columns columns(int left, int up, int columns, int rows) {
        int segments = ceilDiv(rows, shape.tallest());
        return new Columns(left, up, columns, segments, ceilDiv(rows, segments));
    }

    /** The sheet also has room for what the surplus pixels of later levels read. */
    private Sheet keep(Task task, LevelGraph graph, int stage) {
        Source source = Source.stage(stage);
        Expanse own = extents[graph.depthOf(source) - 1];
        int columns = own.runs * shape.run();
        int rows = own.rows;
        int lastDepth = graph.lastDepthOf(stage);
        for (int i = graph.depthOf(source); i < lastDepth; i++) {
            Expanse later = extents[i];
            Level level = graph.levels().get(i);
            columns = Math.max(columns, own.left - later.left + later.runs * shape.run() + level.reachX());
            rows = Math.max(rows, own.up - later.up + later.passes.allRows() + level.reachY());
        }
        return allocate(
                task.formatOf(source).sample(),
                graph.channelsOf(source),
                new Columns(own.left, own.up, columns, 1, rows),
                lastDepth);
    }

    /** Takes the first gap that is large enough. */
    private Sheet allocate(Scalar cell, int channels, Columns size, int lastDepth) {
        int units = ceilDiv((long) size.columns * cell.bytes(), WIDEST_ACCESS);
        // Rows that are abreast, and the channels of neighbouring lanes, start in different banks.
        int pitch = (shape.abreast() > 1 ? units | 1 : units) * WIDEST_ACCESS;
        int plane = pitch * size.allRows();
        int channelPitch = channels == 1 ? plane : plane + Math.floorMod((channels == 3 ? 48 : 32) - plane, 128);
        int length = channels * channelPitch;
        int offset = 0;
        leases.sort(Comparator.comparingInt(Lease::offset));
        for (Lease lease : leases) {
            offset = offset + length <= lease.offset ? offset : Math.max(offset, lease.end);
        }
        leases.add(new Lease(offset, offset + length, lastDepth));
        bytes = Math.max(bytes, offset + length);
        return new Sheet(cell, channels, size.left, size.up, offset, pitch, channelPitch, shape.run());
    }

    private static int roundUp(int number, int unit) {
        return ceilDiv(number, unit) * unit;
    }

    public LevelShape shape() {
        return shape;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int bytes() {
        return bytes;
    }

    /** Takes a level's index, as the following do. */
    public Expanse extent(int level) {
        return extents[level];
    }

    /** Returns the sheet in which a level finds an image. */
    public Sheet sheetOf(int level, Source source) {
        Sheet copy = filled.get(level).get(source);
        return copy != null ? copy : Objects.requireNonNull(kept.get(source.number()));
    }

    /** Returns the results of a split's first pass. */
    public Sheet partials(int level, int split) {
        return partials.get(level).get(split);
    }
}
