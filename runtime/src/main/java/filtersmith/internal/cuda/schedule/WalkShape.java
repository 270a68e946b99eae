package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a lane of a walking warp computes in each turn, and what it keeps for the next.
 *
 * @param leftLanes the lanes at the warp's left that only serve its other lanes
 * @param earlyRows how far above its strip the walk starts
 * @param registers roughly how many it needs
 */
public record WalkShape(TileShape tile, int leftLanes, int rightLanes, int earlyRows, int registers) {
    private static final int MOST_ROWS = 4;
    private static final int MOST_OUTER_LANES = 12;
    private static final int MOST_OPERATIONS = 3000;
    private static final int REGISTERS_OF_MULTIPROCESSOR = 1 << 16;
    private static final int FEWEST_BLOCKS = 3;
    private static final int MOST_BLOCKS = 4;

    /** Addresses, counters, and the temporaries of a few samples. */
    private static final int OTHER_REGISTERS = 36;

    /** Returns all that fit. */
    static List<WalkShape> fitting(Task task) {
        List<WalkShape> all = new ArrayList<>();
        for (int access : new int[] {16, 8, 4}) {
            for (int rows = MOST_ROWS; rows >= 1; rows--) {
                WalkShape shape = of(task, TileShape.narrowest(task, access, rows));
                if (shape.fits(task) && !all.contains(shape)) {
                    all.add(shape);
                }
            }
        }
        return all;
    }

    private static WalkShape of(Task task, TileShape tile) {
        Reach reach = task.stagedReach();
        int channels = task.output().channels();
        int earlyRows = IntStream.range(0, task.stages().size())
                .map(stage -> task.reachAfter(stage).height() - 1)
                .max()
                .orElseThrow();
        int kept = 0;
        int widest = 0;
        for (Task.Source source : sourcesOf(task)) {
            int words = rowWords(task, tile, source);
            kept += words * (keptRows(task, source) + (source.stored() ? tile.rows() : 0));
            widest = Math.max(widest, words);
        }
        return new WalkShape(
                tile,
                ceilDiv((long) reach.left() * channels, tile.samples()),
                ceilDiv((long) reach.right() * channels, tile.samples()),
                earlyRows,
                kept + (widest + tile.samples()) * tile.rows() + OTHER_REGISTERS);
    }

    /** Returns every image that some stage reads. */
    static List<Task.Source> sourcesOf(Task task) {
        return Stream.concat(
                        task.stored().stream(),
                        IntStream.range(0, task.stages().size())
                                .filter(stage -> !task.readersOf(stage).isEmpty())
                                .mapToObj(Task.Source::stage))
                .toList();
    }

    /** Returns how many rows of an image, above its newest, are still to be read. */
    public static int keptRows(Task task, Task.Source source) {
        int lead = task.reachOf(source).down();
        int kept = 0;
        for (int input : task.readersOf(source)) {
            int own = task.reachAfter(task.stageOf(input)).down();
            kept = Math.max(kept, lead - own + task.input(input).reach().up());
        }
        return kept;
    }

    /** Returns the 32-bit words of an image's row that a lane holds. */
    static int rowWords(Task task, TileShape tile, Task.Source source) {
        return ceilDiv(tile.rowBytes(task, task.formatOf(source)), Integer.BYTES) + haloWords(task, source);
    }

    static int haloWords(Task task, Task.Source source) {
        Reach windows = task.windowsOn(source);
        long bytes = task.formatOf(source).pixelBytes();
        return ceilDiv(windows.left() * bytes, Integer.BYTES) + ceilDiv(windows.right() * bytes, Integer.BYTES);
    }

    private boolean fits(Task task) {
        return shuffles(task)
                && leftLanes + rightLanes <= MOST_OUTER_LANES
                && blocksForEach() >= FEWEST_BLOCKS
                && tile.coalesces(task)
                && TileCost.ofTurn(task, this) <= MOST_OPERATIONS;
    }

    /** Lanes hand each other whole words. */
    private boolean shuffles(Task task) {
        return sourcesOf(task).stream()
                .allMatch(source -> haloWords(task, source) == 0
                        || tile.rowBytes(task, task.formatOf(source)) % Integer.BYTES == 0);
    }

    /** Returns the lanes of a warp that have results. */
    int innerLanes() {
        return TileSchedule.WARP - leftLanes - rightLanes;
    }

    /** Returns for how many blocks a multiprocessor has registers. */
    public int blocksForEach() {
        return Math.min(MOST_BLOCKS, REGISTERS_OF_MULTIPROCESSOR / TileSchedule.THREADS / registers);
    }
}
