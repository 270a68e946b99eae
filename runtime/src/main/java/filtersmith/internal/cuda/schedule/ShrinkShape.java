package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.TileSchedule.WARP;

import org.jspecify.annotations.Nullable;

/**
 * How the threads of a block share a turn of a {@link ShrinkSchedule}.
 *
 * @param pixels those in a row of a thread's tile, a power of two
 * @param rows those of the tile
 * @param across the tiles that lie side by side
 * @param abreast the rows that a warp resamples at a time, which share their weights
 * @param blocks for how many a multiprocessor has registers
 */
public record ShrinkShape(int pixels, int rows, int across, int abreast, int blocks) {
    public static final int WARPS = 4;

    /** The tiles of wider pixels would all lie in the same banks of shared memory. */
    private static final int MOST_PIXEL_BYTES = 12;

    /** Larger tiles spill their registers, and are slow to compile. */
    private static final int MOST_OPERATIONS = 2000;

    private static final int MOST_WORDS = 150;

    /** A tile of three-byte pixels that is no longer than this leaves registers for another block. */
    private static final int SHORT_OPERATIONS = 1100;

    /** With a larger ratio, a turn has too few rows for each warp to take two. */
    private static final int MOST_SHRINKING_ABREAST = 3;

    /** Returns the one that was measured to be fastest for such pixels, or null if there is none. */
    static @Nullable ShrinkShape of(WindowLevel level) {
        PixelFormat results = level.tiles().output();
        int bytes = Math.max(level.format().pixelBytes(), results.pixelBytes());
        ShrinkShape shape = bytes == 3 && results.pixelBytes() == 3 ? ofColours(level) : ofOthers(level, bytes);
        // A lane sums whole words of the ring.
        boolean fits = bytes <= MOST_PIXEL_BYTES
                && shape.width() * results.pixelBytes() % (WARP * Integer.BYTES) == 0
                && operations(level, shape.pixels, shape.rows) <= MOST_OPERATIONS
                && level.tile(shape.pixels, shape.rows).loadedWords(level.tiles()) <= MOST_WORDS;
        return fits ? shape : null;
    }

    /** There is room for tall tiles or for two rows of sums, but not for both. */
    private static ShrinkShape ofColours(WindowLevel level) {
        boolean abreast = level.shrinking() <= MOST_SHRINKING_ABREAST;
        long tall = operations(level, 8, 4);
        if (tall <= SHORT_OPERATIONS || (!abreast && tall <= MOST_OPERATIONS)) {
            return new ShrinkShape(8, 4, WARP / 2, 1, tall <= SHORT_OPERATIONS ? 5 : 4);
        }
        return new ShrinkShape(8, 2, WARP / 2, abreast ? 2 : 1, operations(level, 8, 2) <= SHORT_OPERATIONS ? 6 : 5);
    }

    private static ShrinkShape ofOthers(WindowLevel level, int bytes) {
        boolean computed = level.task().scheduled() > 0;
        int pixels = bytes == 1 && !computed ? 16 : bytes <= 3 || bytes == 6 ? 8 : 4;
        int across = bytes == 4 ? WARP : WARP / 2;
        int samples = pixels * across * level.tiles().output().channels();
        int abreast = level.shrinking() <= MOST_SHRINKING_ABREAST && samples <= 256 ? 2 : 1;
        int blocks = bytes > 4 ? 4 : samples > 128 || computed ? 5 : 6;
        return new ShrinkShape(pixels, bytes <= 4 ? 4 : 2, across, abreast, blocks);
    }

    private static long operations(WindowLevel level, int pixels, int rows) {
        return TileCost.operations(level.tiles(), level.tile(pixels, rows));
    }

    /** Returns one that needs less shared memory. */
    ShrinkShape withOneAbreast() {
        return new ShrinkShape(pixels, rows, across, 1, blocks);
    }

    /** Returns the pixels in a row of the ring. */
    public int width() {
        return pixels * across;
    }

    /** Returns the tiles that lie above each other. */
    public int down() {
        return WARPS * WARP / across;
    }

    /** Returns the rows that a block computes in one turn. */
    int turnRows() {
        return down() * rows;
    }

    /**
     * Returns the cells that a tile takes from the sheet. Where one more to the left costs nothing, it makes tiles start
     * at an odd column, as the taps of a halving do, which are then read in whole twos.
     */
    public Reach cellsOf(WindowLevel level) {
        Reach reach = level.reach();
        int left = (reach.width() - 1) % pixels == 0 ? reach.left() : reach.left() | 1;
        return new Reach(left, reach.right(), reach.up(), reach.down());
    }
}
