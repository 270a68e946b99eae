package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.cpu.rows.RowCache;

/**
 * A rank among integer samples, by Huang's sliding histogram: each step right changes two cells of each run. A coarse
 * histogram lets the search jump over empty stretches of a 16-bit range.
 */
final class HistogramRank implements RowReducer {
    /** A check at every pixel slows an 11x11 median by a third. */
    private static final int PIXELS_PER_CHECK = 128;

    private final RowCache cache;
    private final MaskRun[] runs;
    private final int rank;
    private final int lowest;
    private final int blockBits;
    private final int[] fine;
    private final int[] coarse;
    private final int[][] rows;
    private final int[] results;
    private final Cancellation cancellation = Cancellation.current();

    /** The bin where the result was last found, and the number of samples in lower bins. */
    private int bin;

    private int below;

    HistogramRank(PixelType type, RowCache cache, Mask mask, int rank, int count) {
        this.cache = cache;
        this.runs = MaskRun.of(mask);
        this.rank = rank;
        this.lowest = type.lowest();
        this.blockBits = 4 * type.bytes();
        this.fine = new int[1 << (2 * blockBits)];
        this.coarse = new int[1 << blockBits];
        this.rows = new int[mask.height()][];
        this.results = new int[count];
    }

    @Override
    public Object reduce(int y) {
        cache.window(y, rows);
        changeWindow(0, 1);
        results[0] = find();
        for (int x = 1; x < results.length; x += PIXELS_PER_CHECK) {
            cancellation.check();
            slide(x, Math.min(results.length, x + PIXELS_PER_CHECK));
        }
        changeWindow(results.length - 1, -1);
        return results;
    }

    private void slide(int from, int to) {
        for (int x = from; x < to; x++) {
            for (MaskRun run : runs) {
                int[] row = rows[run.line()];
                int leaving = x - 1 + run.column();
                change(row[leaving], -1);
                change(row[leaving + run.length()], 1);
            }
            results[x] = find();
        }
    }

    private void changeWindow(int x, int amount) {
        for (MaskRun run : runs) {
            for (int cell = 0; cell < run.length(); cell++) {
                change(rows[run.line()][x + run.column() + cell], amount);
            }
        }
    }

    private void change(int sample, int amount) {
        int changed = sample - lowest;
        fine[changed] += amount;
        coarse[changed >> blockBits] += amount;
        below += amount & ((changed - bin) >> 31);
    }

    private int find() {
        int blockSize = 1 << blockBits;
        while (below > rank) {
            boolean skip = (bin & (blockSize - 1)) == 0 && below - coarse[(bin >> blockBits) - 1] > rank;
            bin -= skip ? blockSize : 1;
            below -= skip ? coarse[bin >> blockBits] : fine[bin];
        }
        while (below + fine[bin] <= rank) {
            boolean skip = (bin & (blockSize - 1)) == 0 && below + coarse[bin >> blockBits] <= rank;
            below += skip ? coarse[bin >> blockBits] : fine[bin];
            bin += skip ? blockSize : 1;
        }
        return bin + lowest;
    }
}
