package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a thread of the strip schedule measures at a time.
 *
 * @param held whether it loads its windows into registers, in wide accesses; otherwise each read goes through the cache
 * @param unrolled whether the kernel's code is repeated for each sample
 * @param threads those of a block
 */
public record PatchShape(int pixels, int rows, boolean held, boolean unrolled, int threads) {
    /** The operations that a patch may unroll to, which decides the time to compile. */
    private static final int MOST_OPERATIONS = 2400;

    /** This many loads in flight keep the memory busy. */
    private static final int MOST_POINT_WORDS = 32;

    private static final int MOST_WINDOW_WORDS = 100;
    private static final int MOST_ROWS = 4;

    // A graph's kernel is compiled in place of several, and early stages repeat their halo for each patch.
    private static final int MOST_GRAPH_OPERATIONS = 3600;
    private static final int MOST_GRAPH_WORDS = 72;
    private static final int MOST_GRAPH_KEPT = 48;
    private static final int MOST_GRAPH_ROWS = 8;

    /** Fewer would leave a multiprocessor waiting for each patch's loads. */
    private static final int GRAPH_THREADS = 512;

    private static final int[] ACCESSES = {16, 8, 4};

    /** Longer bodies than this need registers of their own. */
    private static final int MOST_LIGHT_OPERATIONS = 100;

    private static final int REGISTERS = 1 << 16;
    private static final int BASE_REGISTERS = 20;
    private static final int MOST_THREADS = 1024;
    private static final int FEWEST_THREADS = 256;

    /** Returns the largest patch that fits in registers, or null if none does. */
    static @Nullable PatchShape inRegisters(Task task) {
        StageKind main = task.main();
        List<InputKind> windows =
                main.inputs().stream().filter(input -> !input.sampler()).toList();
        if (windows.isEmpty()
                || !windows.stream().allMatch(PatchShape::canHold)
                || !main.reductions().stream().allMatch(ReductionKind::fitsTile)) {
            return null;
        }
        int mostWords = main.hasNeighbours() ? MOST_WINDOW_WORDS : MOST_POINT_WORDS;
        for (int access : ACCESSES) {
            int pixels = fewestPixels(windows, access);
            for (int rows = MOST_ROWS; rows > 0; rows /= 2) {
                int words = words(windows, pixels, rows);
                if (words <= mostWords && operations(task, pixels) * pixels * rows <= MOST_OPERATIONS) {
                    return new PatchShape(pixels, rows, true, true, threads(task, words));
                }
            }
        }
        return null;
    }

    /** Returns the fastest patch for all stages of a graph, or null if none fits in registers. */
    static @Nullable PatchShape ofGraph(Task task) {
        boolean fits = task.outputs().stream()
                        .allMatch(output -> task.stages().get(output).measures())
                && IntStream.range(0, task.inputCount()).mapToObj(task::input).allMatch(PatchShape::canHold)
                && task.stages().stream().allMatch(TileShape::fitsRegisters)
                && !TileCost.loops(task)
                && keptRegisters(task) <= MOST_GRAPH_KEPT
                && StripCost.ofFramePixel(task) <= LineSchedules.MOST_ADDED_OPERATIONS;
        if (!fits) {
            return null;
        }
        List<InputKind> loaded = task.stored().stream()
                .map(source -> task.input(task.readersOf(source).get(0)))
                .toList();
        List<PatchShape> fitting = new ArrayList<>();
        for (int access : ACCESSES) {
            int pixels = fewestPixels(loaded, access);
            for (int rows = MOST_GRAPH_ROWS; rows > 0; rows /= 2) {
                TileShape tile = new TileShape(pixels * task.output().channels(), rows, false);
                int words = (int) tile.loadedWords(task);
                int threads = Math.max(GRAPH_THREADS, threads(task, words));
                boolean isSmall = pixels * rows <= 1 << AccumulatorKind.PATCH_BITS
                        && words <= (hasNeighbours(task) ? MOST_GRAPH_WORDS : MOST_POINT_WORDS)
                        && TileCost.operations(task, tile) + StripCost.ofAdds(task) * pixels * rows
                                <= MOST_GRAPH_OPERATIONS;
                if (isSmall && (task.outputs().size() == 1 || SharedTally.holdsAll(task.accumulators(), threads))) {
                    fitting.add(new PatchShape(pixels, rows, true, true, threads));
                }
            }
        }
        return fitting.stream()
                .min(Comparator.comparingDouble(shape -> StripCost.time(task, shape)))
                .orElse(null);
    }

    private static int keptRegisters(Task task) {
        return task.accumulators().stream()
                .mapToInt(kind -> kind.registers() * kind.channels())
                .sum();
    }

    private static boolean hasNeighbours(Task task) {
        return task.stages().stream().anyMatch(StageKind::hasNeighbours);
    }

    /** Returns a column of pixels, which suits any kernel. */
    static PatchShape inMemory(Task task) {
        long operations = operations(task, 1)
                + task.main().computedChannels() * (long) task.main().traits().reads();
        int rows = MOST_ROWS;
        while (rows > 1 && (operations * rows > MOST_OPERATIONS / MOST_ROWS || task.hasOpenLoop())) {
            rows /= 2;
        }
        return new PatchShape(1, rows, false, operations(task, 1) <= MOST_OPERATIONS, FEWEST_THREADS);
    }

    private static boolean canHold(InputKind input) {
        return input.reach().isSmall() && !input.format().halfSize() && !(input.computed() && input.hasNeighbours());
    }

    /** Returns how many pixels give every window whole words, and the widest whole accesses. */
    private static int fewestPixels(List<InputKind> windows, int access) {
        int widest = windows.stream()
                .mapToInt(input -> input.format().pixelBytes())
                .max()
                .orElseThrow();
        int finest = windows.stream()
                .mapToInt(input -> Integer.lowestOneBit(input.format().pixelBytes()))
                .min()
                .orElseThrow();
        return Math.max(1, Math.max(access / Integer.lowestOneBit(widest), Integer.BYTES / finest));
    }

    private static int words(List<InputKind> windows, int pixels, int rows) {
        int words = 0;
        for (InputKind input : windows) {
            long bytes = (pixels + input.reach().width() - 1L) * input.format().pixelBytes();
            words += ceilDiv(bytes, Integer.BYTES) * (rows + input.reach().height() - 1);
        }
        return words;
    }

    /** Returns roughly the operations for one of a row's pixels. */
    private static long operations(Task task, int pixels) {
        StageKind main = task.main();
        long operations = main.bodyCost() + task.leadInCost() + main.addCost();
        for (ReductionKind reduction : main.reductions()) {
            operations += reduction.input().reach().isSmall()
                    ? reduction.plainCost(pixels * main.output().channels())
                    : 0;
        }
        return operations * main.computedChannels();
    }

    /** Returns as many threads as have registers on one multiprocessor, since each block costs the same to finish. */
    private static int threads(Task task, int words) {
        int kept = keptRegisters(task);
        boolean light = task.stages().stream().mapToInt(StageKind::bodyCost).sum() <= MOST_LIGHT_OPERATIONS
                && !hasNeighbours(task);
        int registers = BASE_REGISTERS + kept + (light ? words : 2 * words + BASE_REGISTERS);
        return Math.max(FEWEST_THREADS, Math.min(MOST_THREADS, Integer.highestOneBit(REGISTERS / registers)));
    }

    /** Returns how many blocks a multiprocessor should get. Smaller ones take turns, which evens out their times. */
    int blocksForEach() {
        return held ? MOST_THREADS / threads : 2 * MOST_THREADS / threads;
    }
}
