package filtersmith.internal.cuda.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one thread of the tile schedule computes.
 *
 * @param samples the samples of each output row
 * @param flat whether those need not be whole pixels
 */
record TileShape(int samples, int rows, boolean flat) {
    /** The operations that one thread may unroll to, which decides the time to compile. */
    private static final int MOST_OPERATIONS = Integer.getInteger("tune.ops", 2400);

    /** The 32-bit words that one thread may load, which decides its registers. */
    private static final int MOST_WORDS = Integer.getInteger("tune.words", 160);

    /** Wider than this, a thread's accesses stop coalescing with its neighbours'. */
    private static final int MOST_ROW_BYTES = 64;

    private static final int STORE_COST = 3;

    /** The bytes of an access to the output, and the rows; the best first. */
    private static final List<int[]> CANDIDATES = List.of(
            new int[] {16, Integer.getInteger("tune.rows", 4)},
            new int[] {16, 2},
            new int[] {16, 1},
            new int[] {8, 2},
            new int[] {8, 1},
            new int[] {4, 2},
            new int[] {4, 1});

    /** Returns the best shape, or null if the task does not fit in registers. */
    static @Nullable TileShape choose(Task task) {
        if (!task.masksAreKnown()
                || task.inputs().stream().anyMatch(input -> input.sampler() || input.computed())
                || !task.reducers().stream()
                        .allMatch(
                                reducer -> reducer.fitsTile() && reducer.input().small())) {
            return null;
        }
        for (int[] candidate : CANDIDATES) {
            TileShape shape = narrowest(task, candidate[0], candidate[1]);
            if (shape.fits(task, candidate[0] == 4)) {
                return shape;
            }
        }
        return null;
    }

    /** Returns the narrowest tile in which every image has whole words, and the output whole accesses. */
    private static TileShape narrowest(Task task, int access, int rows) {
        Format output = task.output();
        boolean flat = !task.kernel().traits().wholePixels()
                && output.channels() == 3
                && task.inputs().stream()
                        .allMatch(input -> input.format().channels() == 3
                                && !input.format().halfSize());
        for (int samples = flat ? 1 : output.channels(); ; samples *= 2) {
            TileShape shape = new TileShape(samples, rows, flat);
            boolean whole = samples * output.type().bytes() % access == 0;
            for (Task.Input input : task.inputs()) {
                int bytes = shape.rowBytes(task, input.format());
                whole &= bytes > 0 && bytes % 4 == 0;
            }
            if (whole) {
                return shape;
            }
        }
    }

    /** Returns the bytes of an image that lie under one row of the tile. */
    int rowBytes(Task task, Format format) {
        if (flat) {
            return samples * format.type().bytes();
        }
        return samples / task.output().channels() / (format.halfSize() ? 2 : 1) * format.pixelBytes();
    }

    private boolean fits(Task task, boolean isLastResort) {
        long words = 0;
        for (Task.Input input : task.inputs()) {
            Format format = input.format();
            int bytes = rowBytes(task, format);
            if ((bytes > MOST_ROW_BYTES && !isLastResort) || (format.halfSize() && rows % 2 != 0)) {
                return false;
            }
            long halo = (input.mask().width() - 1L) * format.pixelBytes();
            words += (bytes + halo + 3) / 4 * (rows + input.mask().height() - 1);
        }
        long cost = task.bodyCost() + STORE_COST;
        for (Reducer reducer : task.reducers()) {
            cost += reducer.tileCost(samples);
        }
        return words <= MOST_WORDS && cost * samples * rows <= MOST_OPERATIONS;
    }
}
