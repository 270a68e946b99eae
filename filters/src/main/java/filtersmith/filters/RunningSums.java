package filtersmith.filters;

import filtersmith.Image;
import filtersmith.filters.internal.BlockSumsFilter;
import filtersmith.filters.internal.SumsUpToFilter;
import java.util.List;

/** Sums along each row of 64f bins, by levels of blocks, so that no sample loops for long. Call it in a graph's method. */
final class RunningSums {
    static final int BLOCK = 16;

    private RunningSums() {}

    /** Returns the sum of all bins up to and including each. */
    static Image of(Image bins) {
        if (bins.width() <= BLOCK) {
            return SumsUpToFilter.of(bins.width(), true).run(List.of(bins, bins));
        }
        // Each bin adds up so few blocks by itself sooner than another pass would.
        Image blocks = BlockSumsFilter.of(BLOCK).run(bins);
        boolean running = blocks.width() > BLOCK;
        return SumsUpToFilter.of(BLOCK, running).run(List.of(bins, running ? of(blocks) : blocks));
    }

    /** Returns the sum of each part of a row. */
    static Image ofParts(Image bins, int length) {
        int block = length % BLOCK == 0 ? BLOCK : length;
        return length == 1 ? bins : ofParts(BlockSumsFilter.of(block).run(bins), length / block);
    }
}
