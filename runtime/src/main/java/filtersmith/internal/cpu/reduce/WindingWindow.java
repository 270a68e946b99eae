package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds a rank under any mask. The window is a set of bits, one for each place in the tile's order. It winds through
 * the tile, and changes only the cells at its edges.
 */
final class WindingWindow implements SortedTileRank.Sweep {
    /** The cells that a step adds and removes, as offsets from the window's corner before the step. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or shared
    private record Step(int distance, int[] entering, int[] leaving) {}

    private final Mask mask;
    private final int rank;
    private final int width;
    private final int stride;
    private final MaskRun[] runs;
    private final Step right;
    private final Step left;
    private final Step down;
    private final int[] places;
    private final long[] window;

    /** The word in which the last result was found, and the bits that are set before it. */
    private int word;

    private int below;

    WindingWindow(Mask mask, int rank, int width, int samples) {
        this.mask = mask;
        this.rank = rank;
        this.width = width;
        this.stride = width + mask.width() - 1;
        this.runs = MaskRun.of(mask);
        this.right = step(1, 0);
        this.left = step(-1, 0);
        this.down = step(0, 1);
        this.places = new int[samples];
        this.window = new long[samples / Long.SIZE + 1];
    }

    private Step step(int dx, int dy) {
        int distance = dy * stride + dx;
        return new Step(
                distance,
                edge(dx, dy).map(cell -> cell + distance).toArray(),
                edge(-dx, -dy).toArray());
    }

    /** Returns the cells whose neighbour in a direction is off. There are as many in the opposite one. */
    private IntStream edge(int dx, int dy) {
        return Arrays.stream(runs)
                .flatMapToInt(run -> IntStream.range(run.column(), run.column() + run.length())
                        .filter(column -> !mask.isOn(column + dx - mask.anchorX(), run.line() + dy - mask.anchorY()))
                        .map(column -> run.line() * stride + column));
    }

    @Override
    public void start(int[] order, int samples) {
        for (int place = 0; place < samples; place++) {
            places[order[place]] = place;
        }
        Arrays.fill(window, 0);
        for (MaskRun run : runs) {
            for (int cell = 0; cell < run.length(); cell++) {
                int place = places[run.line() * stride + run.column() + cell];
                window[place >> 6] |= 1L << place;
            }
        }
        word = 0;
        below = 0;
    }

    @Override
    public void find(int line, int[] found) {
        Step across = line % 2 == 0 ? right : left;
        int x = line % 2 == 0 ? 0 : width - 1;
        if (line > 0) {
            move(down, (line - 1) * stride + x);
        }
        found[x] = find();
        for (int done = 1; done < width; done++) {
            move(across, line * stride + x);
            x += across.distance;
            found[x] = find();
        }
    }

    private void move(Step step, int corner) {
        int[] entering = step.entering;
        int[] leaving = step.leaving;
        int bound = word << 6;
        int change = 0;
        for (int i = 0; i < entering.length; i++) {
            int added = places[corner + entering[i]];
            int removed = places[corner + leaving[i]];
            window[added >> 6] ^= 1L << added;
            window[removed >> 6] ^= 1L << removed;
            change += ((removed - bound) >> 31) - ((added - bound) >> 31);
        }
        below += change;
    }

    private int find() {
        while (below > rank) {
            below -= Long.bitCount(window[--word]);
        }
        while (below + Long.bitCount(window[word]) <= rank) {
            below += Long.bitCount(window[word++]);
        }
        // Halving finds the bit without a branch to mispredict.
        long bits = window[word];
        int skip = rank - below;
        int bit = 0;
        for (int width = 32; width > 0; width >>= 1) {
            int lower = Long.bitCount((bits >>> bit) & ((1L << width) - 1));
            int isAbove = (lower - 1 - skip) >> 31;
            skip -= lower & isAbove;
            bit += width & isAbove;
        }
        return (word << 6) + bit;
    }
}
