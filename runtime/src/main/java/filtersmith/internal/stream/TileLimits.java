package filtersmith.internal.stream;

import filtersmith.Size;
import org.jspecify.annotations.Nullable;

/**
 * What a caller asks of a run in tiles.
 *
 * @param budget the bytes for each device, or {@link #HALF_OF_FREE}
 * @param cell that of a grid which delivered parts must follow
 * @param largest a tile is no larger, unless one cell is
 */
public record TileLimits(long budget, @Nullable Size cell, Size largest, Use use) {
    /** Stands for a budget that each device works out. */
    public static final long HALF_OF_FREE = 0;

    /** The kind of call. */
    public enum Use {
        /** On images in memory. */
        IMAGES,
        /** One call on the caller's source and sink, which run beside the filtering but not beside each other. */
        STREAM,
        /** A run that stays open, and whose passes other machines may share. What it holds whole counts against the budget. */
        OPEN
    }

    /** Returns whether the pixels come from and go to the caller's code. */
    boolean streams() {
        return use != Use.IMAGES;
    }

    /** Returns how many tiles a device may have under way: one to read, one to filter and one to write. */
    int depth() {
        return streams() ? 3 : 1;
    }
}
