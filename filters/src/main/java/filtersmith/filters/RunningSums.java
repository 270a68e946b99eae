package filtersmith.filters;

import filtersmith.filters.internal.BlockSumsFilter;
import filtersmith.filters.internal.SumsUpToFilter;
import filtersmith.Image;
import java.util.List;

/** Sums along a row of 64f bins, by levels of blocks, so that no sample loops for long. Call it in a graph's method. */
final class RunningSums {
    private static final int BLOCK = 16;

    /** A row this short costs less to sum at once than in further passes. */
    private static final int SHORT = 256;

    /** In a longer row than this, the reads of each sample cost more than further passes do. */
    private static final int LONG = 1 << 16;

    private static final int SMALL_BLOCK = 4;

    private RunningSums() {}

    /** Returns the sum of all bins up to and including each. */
    static Image of(Image bins) {
        if (bins.width() <= SHORT) {
            return SumsUpToFilter.of(bins.width()).run(List.of(bins, bins));
        }
        int block = bins.width() > LONG ? SMALL_BLOCK : BLOCK;
        return SumsUpToFilter.of(block).run(List.of(bins, of(BlockSumsFilter.of(block).run(bins))));
    }

    /** Returns the sum of each part of the row. */
    static Image ofParts(Image bins, int length) {
        int block = length % BLOCK == 0 ? BLOCK : length;
        return length == 1 ? bins : ofParts(BlockSumsFilter.of(block).run(bins), length / block);
    }
}
