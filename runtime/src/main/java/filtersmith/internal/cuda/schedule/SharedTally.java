package filtersmith.internal.cuda.schedule;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How the accumulators of a kernel divide a block's shared memory; see accumulators.cuh and bins.cuh.
 *
 * @param threads those of a block
 * @param parts one for each accumulator
 */
public record SharedTally(int threads, List<Part> parts, int bytes) {
    /** What every GPU gives a block without being asked. */
    static final int MOST_BYTES = 48 << 10;

    /** For a block of a few thousand pixels, which clears and hands on all its slots. */
    private static final int BRIEF_BYTES = 8 << 10;

    private static final int WARP = 32;
    private static final int TOTAL_BYTES = 16;
    private static final int TAG_BYTES = 4;

    /** The last block settles no more bins than this for each of its threads. */
    private static final int MOST_SETTLED = 6;

    /**
     * The memory of one accumulator.
     *
     * @param slots the bins that it holds, over all channels; 0 if it has none
     * @param copies of each slot
     * @param tagged whether the bins are more than the slots, and must claim them
     * @param settlesApart whether a kernel of its own writes its bins into the tally
     */
    public record Part(int offset, int bytes, int slots, int copies, boolean tagged, boolean settlesApart) {}

    /** Returns the bytes in which the warps of a block exchange what has no bins. */
    private static int exchangeBytes(StageKind stage, int threads) {
        long singles =
                stage.accumulators().stream().filter(each -> !each.isBinned()).count();
        return (int) singles * stage.computedChannels() * threads / WARP * TOTAL_BYTES;
    }

    static SharedTally brief(StageKind stage, int threads) {
        return of(stage, threads, Math.min(MOST_BYTES, BRIEF_BYTES + exchangeBytes(stage, threads)));
    }

    /** Gives bins what the exchange leaves of a budget. Those that need least choose first, and leave the rest. */
    static SharedTally of(StageKind stage, int threads, int budget) {
        List<AccumulatorKind> kinds = stage.accumulators();
        int channels = stage.computedChannels();
        List<Integer> order = IntStream.range(0, kinds.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        i -> kinds.get(i).capacity() * kinds.get(i).slotBytes()))
                .toList();
        int needed = kinds.stream()
                .mapToInt(kind -> padded(channels * kind.capacity() * kind.slotBytes()))
                .sum();
        int room = budget - exchangeBytes(stage, threads);
        int copies = Integer.highestOneBit(Math.max(1, Math.min(WARP, room / Math.max(1, needed))));
        Part[] parts = new Part[kinds.size()];
        int offset = 0;
        for (int done = 0; done < order.size(); done++) {
            AccumulatorKind kind = kinds.get(order.get(done));
            int share = needed <= room ? room : ((budget - offset) / (order.size() - done)) & -TOTAL_BYTES;
            Part part = kind.isBinned()
                    ? table(kind, channels, threads, offset, share, copies)
                    : new Part(offset, channels * threads / WARP * TOTAL_BYTES, 0, 0, false, false);
            parts[order.get(done)] = part;
            offset += part.bytes;
        }
        if (offset > MOST_BYTES) {
            throw new IllegalArgumentException(
                    stage.name() + " has too many accumulators for a GPU, with " + kinds.size() + " for each of "
                            + channels + " channels. Use one with bins in place of many without.");
        }
        return new SharedTally(threads, List.of(parts), offset);
    }

    private static Part table(AccumulatorKind kind, int channels, int threads, int offset, int share, int copies) {
        int bins = channels * kind.capacity();
        boolean tagged = kind.capacity() == AccumulatorKind.MANY || bins * kind.slotBytes() > share;
        int slotBytes = kind.slotBytes() + (tagged ? TAG_BYTES : 0);
        int slots = tagged ? Integer.highestOneBit(Math.max(1, share / slotBytes)) : bins;
        // More copies than fill the banks once would part no more lanes.
        int kept = tagged ? 1 : Math.min(copies, WARP * Integer.BYTES / kind.slotBytes());
        int bytes = padded(slots * kept * slotBytes);
        return new Part(
                offset, bytes, slots, kept, tagged, tagged || kind.twoRounds() || slots > MOST_SETTLED * threads);
    }

    private static int padded(int bytes) {
        return bytes + (-bytes & (TOTAL_BYTES - 1));
    }
}
