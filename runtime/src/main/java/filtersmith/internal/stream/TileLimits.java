package filtersmith.internal.stream;

import filtersmith.Size;
import org.jspecify.annotations.Nullable;

/**
 * What a caller asks of a run in tiles.
 *
 * @param budget the bytes for each device, or {@link #HALF_OF_FREE}
 * @param cell that of a grid which delivered parts must follow
 * @param largest a tile is no larger, unless one cell is
 * @param streams whether the pixels come from and go to the caller's code. That then runs beside the filtering, and whatever
 *     is held whole counts against the budget.
 */
public record TileLimits(long budget, @Nullable Size cell, Size largest, boolean streams) {
    /** Stands for a budget that each device works out. */
    public static final long HALF_OF_FREE = 0;

    /** Returns how many tiles a device may have under way: one to read, one to filter and one to write. */
    int depth() {
        return streams ? 3 : 1;
    }
}
