package filtersmith.io.internal.streaming;

import filtersmith.BudgetException;

/** How the memory of one run is shared. What is left is for the parts on their way from a decoder or to an encoder. */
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
        return bytes / 8 * 3;
    }

    /** Returns a refusal of the share for tiles as one of the whole budget, which is what the user chooses. */
    IllegalArgumentException refusal(BudgetException ofTiles) {
        long mebibytes = (long) Math.ceil((ofTiles.needed() / 3.0 + 1) * 8 / (1 << 20));
        boolean heapLimits = mebibytes > Runtime.getRuntime().maxMemory() / (2 << 20);
        return new IllegalArgumentException(
                ofTiles.reason() + " That needs a budget of at least " + mebibytes + " MiB, but it is " + (bytes >> 20)
                        + " MiB. " + (heapLimits ? "Give Java a heap of twice that, with -Xmx." : "Raise the budget."),
                ofTiles);
    }

    /** Returns the bytes of a part that goes through no filter. */
    long part() {
        return Math.min(MOST_PART, bytes / 32);
    }
}
