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
    private static int exchangeBytes(List<AccumulatorKind> kinds, int threads) {
        int singles = kinds.stream()
                .filter(each -> !each.isBinned())
                .mapToInt(AccumulatorKind::channels)
                .sum();
        return singles * threads / WARP * TOTAL_BYTES;
    }

    private static int binBytes(AccumulatorKind kind) {
        return padded(kind.channels() * kind.capacity() * kind.slotBytes());
    }

    /** Returns whether a block has a slot for every bin of these accumulators, and finishes them in one launch. */
    static boolean holdsAll(List<AccumulatorKind> kinds, int threads) {
        return kinds.stream()
                        .noneMatch(kind -> kind.twoRounds()
                                || kind.capacity() == AccumulatorKind.MANY
                                || kind.channels() * kind.capacity() > MOST_SETTLED * threads)
                && exchangeBytes(kinds, threads)
                                + kinds.stream().mapToInt(SharedTally::binBytes).sum()
                        <= MOST_BYTES / 2;
    }

    static SharedTally brief(Task task, int threads) {
        return of(task, threads, Math.min(MOST_BYTES, BRIEF_BYTES + exchangeBytes(task.accumulators(), threads)));
    }

    /** Gives bins what the exchange leaves of a budget. Those that need least choose first, and leave the rest. */
    static SharedTally of(Task task, int threads, int budget) {
        List<AccumulatorKind> kinds = task.accumulators();
        List<Integer> order = IntStream.range(0, kinds.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> binBytes(kinds.get(i))))
                .toList();
        int needed = kinds.stream().mapToInt(SharedTally::binBytes).sum();
        int room = budget - exchangeBytes(kinds, threads);
        int copies = Integer.highestOneBit(Math.max(1, Math.min(WARP, room / Math.max(1, needed))));
        Part[] parts = new Part[kinds.size()];
        int offset = 0;
        for (int done = 0; done < order.size(); done++) {
            AccumulatorKind kind = kinds.get(order.get(done));
            int share = needed <= room ? room : ((budget - offset) / (order.size() - done)) & -TOTAL_BYTES;
            Part part = kind.isBinned()
                    ? table(kind, threads, offset, share, copies)
                    : new Part(offset, kind.channels() * threads / WARP * TOTAL_BYTES, 0, 0, false, false);
            parts[order.get(done)] = part;
            offset += part.bytes;
        }
        if (offset > MOST_BYTES) {
            throw new IllegalArgumentException(task.last().name() + " has too many accumulators for a GPU, with "
                    + kinds.size() + " for each of " + task.last().computedChannels()
                    + " channels. Use one with bins in place of many without.");
        }
        return new SharedTally(threads, List.of(parts), offset);
    }

    private static Part table(AccumulatorKind kind, int threads, int offset, int share, int copies) {
        int bins = kind.channels() * kind.capacity();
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
