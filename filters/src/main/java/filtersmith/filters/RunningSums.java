package filtersmith.filters;

import filtersmith.Image;
import filtersmith.filters.internal.BlockSumsFilter;
import filtersmith.filters.internal.SumsUpToFilter;
import java.util.List;

/** Sums along each row of 64f bins, by levels of blocks, so that no sample loops for long. Call it in a graph's method. */
final class RunningSums {
    private static final int BLOCK = 16;

    /** So few bins cost less to sum at once than in further passes. */
    private static final int FEW = 256;

    private RunningSums() {}

    /** Returns the sum of all bins up to and including each. */
    static Image of(Image bins) {
        if (bins.width() <= BLOCK || bins.width() * bins.height() <= FEW) {
            return SumsUpToFilter.of(bins.width()).run(List.of(bins, bins));
        }
        return SumsUpToFilter.of(BLOCK)
                .run(List.of(bins, of(BlockSumsFilter.of(BLOCK).run(bins))));
    }

    /** Returns the sum of each part of a row. */
    static Image ofParts(Image bins, int length) {
        int block = length % BLOCK == 0 ? BLOCK : length;
        return length == 1 ? bins : ofParts(BlockSumsFilter.of(block).run(bins), length / block);
    }
}
