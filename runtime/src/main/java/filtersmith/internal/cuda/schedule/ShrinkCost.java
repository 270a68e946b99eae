package filtersmith.internal.cuda.schedule;

import filtersmith.ResamplingAxis;

/**
 * Estimates what a {@link ShrinkSchedule} takes. The constants are instructions, fitted to a hundred measured jobs.
 *
 * <p>A {@link ResampleSchedule} states its cost as if the ratio were 1. To compare with that, this starts from the same
 * cost, and adds what joining the windows changes at the real ratio.
 */
final class ShrinkCost {
    /** A tile takes less than it would from memory, as its loads need no addresses and hardly wait. */
    private static final double TILE_SHARE = 0.8;

    private static final double SHEET_BYTE = 1.6;
    private static final double COMPUTED_SAMPLE = 18;
    private static final double COMPUTED_WORK = 1.3;

    /** The weights, the barriers, and the GPU's idling at both ends of the kernel. */
    private static final double BLOCK = 21;

    /** The turns over which a patch spreads the rows that it shares with the next. */
    private static final double TURNS = 1.75;

    // For one channel of a tap.
    private static final double DOWN_RING = 3.6;
    private static final double ACROSS_RING = 1.8;
    private static final double DOWN_ALONE = 4.3;
    private static final double ACROSS_ALONE = 2.85;
    private static final double GATHERED = 0.45;

    /** What a pixel of the output takes longer in a kernel of its own. Below a halving, that evens out. */
    private static final double PIXEL_ALONE = 106;

    private static final double HALVING = 2;

    private final WindowLevel level;
    private final ShrinkShape shape;
    private final Cost resampling;
    private final double storedBytes;

    /** The instructions for each pixel that a block computes, up to the ring. */
    private final double windows;

    ShrinkCost(WindowLevel level, ShrinkShape shape) {
        this.level = level;
        this.shape = shape;
        Task task = level.task();
        resampling = Schedule.candidates(level.fromSampler()).get(0).cost();
        storedBytes = task.stored().stream()
                .mapToInt(source -> task.formatOf(source).pixelBytes())
                .sum();
        double tile = TileCost.instructions(level.tiles(), level.tile(shape.pixels(), shape.rows()));
        double leadIn =
                task.scheduled() == 0 ? 0 : COMPUTED_SAMPLE + COMPUTED_WORK * (double) task.leadInCost(StageKind::work);
        windows = TILE_SHARE * tile / (shape.pixels() * shape.rows())
                + SHEET_BYTE * level.format().pixelBytes()
                + leadIn * level.format().channels();
    }

    Cost of(ResamplingAxis across, ResamplingAxis down) {
        PixelFormat ring = level.tiles().output();
        double outputs = 1 / (Math.max(HALVING, across.step()) * Math.max(HALVING, down.step()));
        double tapsDown = ring.channels() * tapsOf(down) / Math.max(HALVING, down.step());
        double tapsAcross = ring.channels() * tapsOf(across) * outputs;
        double repeats = shape.width()
                / Math.max(1, shape.width() - shape.pixels() - sharedBy(across))
                * (1 + sharedBy(down) / (TURNS * shape.turnRows()));
        double joined = TileCost.overlapped(
                Cost.BYTE * (storedBytes + ring.pixelBytes() * outputs),
                repeats * (windows + DOWN_RING * tapsDown) + ACROSS_RING * tapsAcross + BLOCK);

        boolean gathers = !level.resample().antialiased();
        double rowsRead = gathers ? Math.min(1, tapsOf(down) / down.step()) : 1;
        double pixel = across.step() * down.step() < HALVING * HALVING ? 0 : PIXEL_ALONE * outputs;
        double alone = TileCost.overlapped(
                Cost.BYTE * ring.pixelBytes() * (rowsRead + outputs),
                gathers
                        ? GATHERED * tapsAcross * tapsOf(down) + pixel / 2
                        : DOWN_ALONE * tapsDown + ACROSS_ALONE * tapsAcross + pixel);
        return new Cost(resampling.ofPixel() + joined - alone, storedBytes, 1);
    }

    /** Ratios below a halving were measured to gain no more than that does, so they count as one. */
    private double tapsOf(ResamplingAxis axis) {
        return 2 * axis.reach() * (level.resample().antialiased() ? Math.max(1, HALVING / axis.step()) : 1);
    }

    /** Returns the columns or rows that neighbouring patches both compute. */
    private double sharedBy(ResamplingAxis axis) {
        return Math.max(0, tapsOf(axis) - Math.max(HALVING, axis.step()));
    }
}
