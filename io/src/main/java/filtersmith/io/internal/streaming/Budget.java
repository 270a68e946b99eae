package filtersmith.io.internal.streaming;

import filtersmith.BudgetException;

/**
 * How the memory of one run is shared. What is left is for the parts on their way from a decoder or to an encoder: up to three
 * copies of a tile, of which three are under way, and two of what the cache reads at once.
 */
public record Budget(long bytes) {
    /** More would only hold what is never read again. */
    private static final long MOST_CELLS = 1L << 30;

    private static final long MOST_PART = 8 << 20;

    /** Returns the bytes for decoded input. */
    long cells() {
        return Math.min(MOST_CELLS, bytes / 8 * 3);
    }

    /** Returns the bytes for tiles and their intermediates. */
    long tiles() {
        return bytes / 4;
    }

    /** Returns a refusal of the share for tiles as a factor, which also holds for what the user chose and a caller divided. */
    IllegalArgumentException refusal(BudgetException ofTiles) {
        long times = ofTiles.needed() / tiles() + 1;
        return new IllegalArgumentException(
                ofTiles.reason() + " That needs about " + times
                        + " times the budget. Raise it, and Java's heap with -Xmx if it would be over half of that.",
                ofTiles);
    }

    /** Returns the bytes of a part that goes through no filter. */
    long part() {
        return Math.min(MOST_PART, bytes / 32);
    }
}
