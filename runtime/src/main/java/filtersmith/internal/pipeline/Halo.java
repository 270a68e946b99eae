package filtersmith.internal.pipeline;

import filtersmith.Mask;

/**
 * How many columns and rows around a pixel decide its result. It is the same on both sides, because a reflecting border
 * sends a read that leaves on one side back to the other.
 *
 * @param wraps whether reads beyond one edge continue at the opposite one
 */
public record Halo(long columns, long rows, boolean wraps) {
    static final Halo NONE = new Halo(0, 0, false);

    public static Halo of(Mask mask, boolean wraps) {
        int columns = Math.max(mask.anchorX(), mask.width() - 1 - mask.anchorX());
        int rows = Math.max(mask.anchorY(), mask.height() - 1 - mask.anchorY());
        return new Halo(columns, rows, wraps && columns + rows > 0);
    }

    /** Returns the halo of this window followed by another. */
    public Halo plus(Halo other) {
        return new Halo(columns + other.columns, rows + other.rows, wraps || other.wraps);
    }
}
