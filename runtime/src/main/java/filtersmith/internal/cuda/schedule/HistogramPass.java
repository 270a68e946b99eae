package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import java.util.stream.IntStream;

/**
 * Selects a sample by its rank, under a mask of any size; see ranks.cuh and histograms.cuh.
 *
 * @param paired whether 16 bits hold a count, so that a histogram serves two columns
 */
public record HistogramPass(boolean paired, int sampleBytes) implements RunShape.Method {
    public static final int RANK_THREADS = 512;
    public static final int WARP = 32;
    public static final int WARPS = 4;

    private static final int BINS = 256;
    private static final int CHANGES_AT_ONCE = 8;

    /** A tile's samples are padded to a multiple of this. */
    private static final int RANKED_AT_ONCE = 4 * RANK_THREADS;

    /** A tile is about as large as the mask, which balances its halo against the size of its bins. */
    private static final int TILE_STEP = 64;

    private static final int LONGEST_TILE_SIDE = 512;

    private static final double CHANGE = 19;
    private static final double SEARCH = 1100;
    private static final double RANKING = 1500;
    private static final double SORTED_BYTE = 350;
    private static final double PLACE_IN_BIN = 40;

    static HistogramPass of(ReductionKind reduction, Mask mask) {
        return new HistogramPass(
                mask.count() <= 0xffff, reduction.input().format().type().bytes());
    }

    /** Returns the columns of results that one block has. */
    public int blockColumns() {
        return paired ? 2 * WARP : WARP;
    }

    /** Returns the results of a tile along a side of the mask that is this long. */
    public static int tileSide(int maskSide) {
        return Math.min(LONGEST_TILE_SIDE, ceilDiv(maskSide, TILE_STEP) * TILE_STEP);
    }

    private static int pitch(Mask mask) {
        return tileSide(mask.width()) + mask.width() - 1;
    }

    private static long samples(Mask mask) {
        return (long) pitch(mask) * (tileSide(mask.height()) + mask.height() - 1);
    }

    /** Returns the memory for a tile's bins and lists. Filling a histogram reads a little beyond the last bin. */
    public long tileBytes(Mask mask) {
        int entryBytes = sampleBytes == 1 ? 0 : 2 * Math.max(Integer.BYTES, sampleBytes);
        return (long) ceilDiv(samples(mask) + CHANGES_AT_ONCE, RANKED_AT_ONCE) * RANKED_AT_ONCE * (1 + 2 * entryBytes);
    }

    /** Returns the offset and the addend of each cell whose count changes as the mask goes down a row. */
    public int[] changes(Mask mask) {
        IntStream.Builder list = IntStream.builder();
        int count = 0;
        for (int row = 0; row <= mask.height(); row++) {
            int dy = row - mask.anchorY();
            int before = 0;
            for (int column = 0; column <= mask.width(); column++) {
                int dx = column - mask.anchorX();
                int change = (mask.isOn(dx, dy - 1) ? 1 : 0) - (mask.isOn(dx, dy) ? 1 : 0);
                int addend = change + (paired ? before << Short.SIZE : 0);
                if (addend != 0) {
                    list.add(row * pitch(mask) + column).add(addend);
                    count++;
                }
                before = change;
            }
        }
        for (; count % CHANGES_AT_ONCE != 0; count++) {
            list.add(0).add(0);
        }
        return list.build().toArray();
    }

    @Override
    public double cost(Mask mask) {
        double changes = mask.width() * (2 + (double) mask.height() / tileSide(mask.height()));
        double counting = (changes * CHANGE + 2 * SEARCH) * WARP / blockColumns();
        double ranking =
                RANKING + SORTED_BYTE * sampleBytes * samplesForEachResult(mask) + PLACE_IN_BIN * samples(mask) / BINS;
        return counting + (sampleBytes == 1 ? 0 : ranking);
    }

    /** A sort takes no lead-in, since a thread that faulted in one would leave the lists in disorder. */
    @Override
    public double readsOfEachSample(Mask mask) {
        return sampleBytes == 1 ? samplesForEachResult(mask) : Double.POSITIVE_INFINITY;
    }

    private static double samplesForEachResult(Mask mask) {
        return (double) samples(mask) / tileSide(mask.width()) / tileSide(mask.height());
    }
}
