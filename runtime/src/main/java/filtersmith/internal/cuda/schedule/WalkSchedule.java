package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.backend.Call;
import java.util.Comparator;
import java.util.List;

/**
 * Windows of windows in registers, in tiles that walk down strips; see walks.cuh.
 *
 * @param tiles places the walks, and the frame around them
 * @param guarded whether stages are kept from the samples that nothing needs
 */
public record WalkSchedule(TileSchedule tiles, WalkShape shape, boolean guarded) implements Schedule {
    public static final int WARPS = TileSchedule.THREADS / TileSchedule.WARP;

    /** A strip that is this many times its early rows gains less from growing than the GPU does from more blocks. */
    private static final int LONG_STRIP = 16;

    /** Testing each sample, whose branch also keeps it from sharing work with its neighbours. */
    private static final double GUARDS = 1.3;

    static List<Schedule> of(Task task, StagedFrame frame) {
        if (task.stagedReach().equals(Reach.NONE) || TileCost.loops(task)) {
            return List.of();
        }
        return WalkShape.fitting(task).stream()
                .min(Comparator.comparingDouble(shape -> TileCost.time(task, shape)))
                .map(shape -> {
                    int samples = shape.tile().samples();
                    int channels = task.output().channels();
                    Reach margin = new Reach(
                            ceilDiv((long) shape.leftLanes() * samples, channels),
                            ceilDiv((long) shape.rightLanes() * samples, channels),
                            0,
                            0);
                    TileSchedule tiles = new TileSchedule(task, shape.tile(), frame.besideWalks(), margin);
                    return List.<Schedule>of(
                            new WalkSchedule(tiles, shape, false), new WalkSchedule(tiles, shape, true));
                })
                .orElse(List.of());
    }

    @Override
    public Task task() {
        return tiles.task();
    }

    @Override
    public Cost cost() {
        return Cost.of(task(), TileCost.time(task(), shape) * (guarded ? GUARDS : 1));
    }

    /** Outer lanes and early rows compute from junk. */
    @Override
    public boolean speculates(Call call) {
        return !guarded;
    }

    @Override
    public Alignment alignmentOf(Call call) {
        return tiles.alignmentOf(call);
    }

    public int warpsAcross(TileGrid grid) {
        int feeders = grid.alignment() == Alignment.NONE_ALIGNED ? 1 : 0;
        return Math.max(1, ceilDiv(grid.tileColumns() - feeders, shape.innerLanes() - feeders));
    }

    /** Returns the rows of a strip, so that the warps fill so many multiprocessors a whole number of times. */
    public int stripRows(TileGrid grid, int multiprocessors) {
        long blocks = (long) multiprocessors * shape.blocksForEach();
        // The frame runs beside the walks if it leaves them most of the GPU, and else short walks fill in behind it.
        boolean beside = 5L * grid.frameBlocks() <= 2 * blocks;
        long warps = (blocks - (beside ? grid.frameBlocks() : 0)) * WARPS;
        int across = warpsAcross(grid);
        int height = grid.inner().height();
        int early = shape.earlyRows();
        long waves = Math.max(beside ? 1 : 2, (long) height * across / warps / (LONG_STRIP * (early + 2L)));
        int rows = Math.max(Math.max(1, early), ceilDiv(height, Math.max(1, waves * warps / across)));
        int turn = shape.tile().rows();
        return ceilDiv(rows + early, turn) * turn - early;
    }
}
