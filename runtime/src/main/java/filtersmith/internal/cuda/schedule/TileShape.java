package filtersmith.internal.cuda.schedule;

import filtersmith.PixelType;
import filtersmith.internal.backend.Encoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one thread of the tile schedule computes.
 *
 * @param samples the samples of each output row
 * @param flat whether those need not be whole pixels
 */
public record TileShape(int samples, int rows, boolean flat) {
    /** The operations that one thread may unroll to, which decides the time to compile. */
    private static final int MOST_OPERATIONS = 2400;

    /** A fused kernel may take longer, since it is compiled in place of several. */
    private static final int MOST_FUSED_OPERATIONS = 3600;
    /** The 32-bit words that one thread may load, which decides its registers. */
    private static final int MOST_WORDS = 160;

    /** Those that one stage hands to the next are never all in registers at once. */
    private static final int MOST_STAGED_WORDS = 256;
    /** Wider than this, a thread's accesses stop coalescing with its neighbours'. */
    private static final int MOST_ROW_BYTES = 64;

    private static final int MOST_SHARED_SAMPLES = 180;
    private static final int MOST_CELLS_BESIDE_OTHERS = 49;
    private static final int MOST_WORDS_AT_SIDES = 100;
    private static final int MOST_COLOUR_WORDS_AT_SIDES = 40;
    /** Each read of a large window has the border's code in the frame, which is slow to compile. */
    private static final int MOST_FAR_READS = 32;

    private static final int TALL = 9;
    private static final int MOST_ROWS = 8;
    private static final int[] ACCESSES = {16, 8, 4};

    /** Returns the best shape, or null if the task does not fit in registers. */
    static @Nullable TileShape choose(Task task) {
        TileShape best = fitsRegisters(task) ? best(task, false) : null;
        // Steps were joined for a tile of plain pixels, which may be flat and so a third as long.
        boolean needed = best == null && task.encoding().isPlanar() && choose(task.with(Encoding.PIXELS)) != null;
        return needed ? narrowest(task, 4, 1) : best;
    }

    /** Returns the shape for point operations whose results are looked up, however long their code is. */
    static TileShape forLookups(Task task) {
        return Objects.requireNonNull(best(task, true));
    }

    private static @Nullable TileShape best(Task task, boolean looksUp) {
        InputKind tallest = Collections.max(
                task.stages().stream().flatMap(stage -> stage.inputs().stream()).toList(),
                Comparator.comparingInt(input -> input.reach().height()));
        int height = tallest.reach().height();
        boolean oneChannel = tallest.format().channels() == 1;
        // More rows share more loads, which under a tall mask is worth narrower accesses.
        int mostRows = height > TALL || (height >= 7 && oneChannel) ? MOST_ROWS : MOST_ROWS / 2;
        int fewestRows = height > TALL ? mostRows : 1;
        List<TileShape> fitting = new ArrayList<>();
        for (int access : ACCESSES) {
            boolean isLastResort = access == 4;
            for (int rows = mostRows; rows >= (isLastResort ? 1 : fewestRows); rows /= 2) {
                TileShape shape = narrowest(task, access, rows);
                if (shape.fitsWords(task, isLastResort) && (looksUp || shape.compilesQuickly(task))) {
                    fitting.add(shape);
                }
            }
        }
        if (task.isLine() && task.stagedReach().equals(Reach.NONE)) {
            return fitting.stream().findFirst().orElse(null);
        }
        // Early stages also compute the halo of later ones, which a low tile would do again and again.
        for (int access : ACCESSES) {
            TileShape tall = narrowest(task, access, MOST_ROWS);
            if (task.stagedReach().height() > 1 && tall.fitsWords(task, false) && tall.compilesQuickly(task)) {
                fitting.add(tall);
            }
        }
        return fitting.stream()
                .min(Comparator.comparingDouble(shape -> TileCost.time(task, shape)))
                .orElse(null);
    }

    /** Returns whether all stages could work on cells in registers, given enough of those. */
    static boolean fitsRegisters(Task task) {
        boolean halvesStaged = IntStream.range(0, task.inputCount())
                .anyMatch(i ->
                        !task.sourceOf(i).stored() && task.input(i).format().halfSize());
        return task.scheduled() == 0
                && task.stages().stream().noneMatch(StageKind::measures)
                && task.masksAreKnown()
                && task.stages().stream().allMatch(TileShape::fitsRegisters)
                && !halvesStaged
                && (task.isLine()
                        || IntStream.range(0, task.inputCount()).noneMatch(i -> fillsRegisters(task.input(i))))
                && (!task.readsHalfSize() || task.stagedReach().equals(Reach.NONE));
    }

    /** The unpacked cells of such a window leave no room for another branch. */
    private static boolean fillsRegisters(InputKind input) {
        return input.format().type().isInteger() && input.reach().cells() > MOST_CELLS_BESIDE_OTHERS;
    }

    static boolean fitsRegisters(StageKind stage) {
        boolean isLarge = stage.traits().reads() > MOST_FAR_READS
                && stage.inputs().stream().anyMatch(input -> !input.reach().isSmall());
        return !isLarge
                && stage.inputs().stream()
                        .noneMatch(input -> input.sampler()
                                || (input.computed() && input.reach().cells() > 1))
                && stage.reductions().stream().allMatch(ReductionKind::fitsTile);
    }

    /**
     * Returns whether aligned tiles go right up to the left and right edges, which spares the frame its costliest part. The
     * price is that the whole window is in registers at once.
     */
    boolean reachesSides(Task task) {
        int most = task.output().channels() == 1 ? MOST_WORDS_AT_SIDES : MOST_COLOUR_WORDS_AT_SIDES;
        return task.stagedReach().width() == 1
                && task.main().inputs().stream().anyMatch(input -> input.reach().width() > 1)
                && loadedWords(task) <= most;
    }

    /** Returns the 32-bit words that one thread loads. */
    long loadedWords(Task task) {
        return task.stored().stream().mapToLong(source -> words(task, source)).sum();
    }

    /** Returns the most words that windows have yet to read at any one stage. */
    long heldWords(Task task) {
        long[] held = new long[task.stages().size()];
        for (Task.Source source : WalkShape.sourcesOf(task)) {
            List<Integer> readers = task.readersOf(source);
            int last = task.stageOf(readers.get(readers.size() - 1));
            for (int stage = source.stored() ? 0 : source.number() + 1; stage <= last; stage++) {
                held[stage] += source.stored() || !task.windowsOn(source).equals(Reach.NONE) ? words(task, source) : 0;
            }
        }
        return Arrays.stream(held).max().orElseThrow();
    }

    private long words(Task task, Task.Source source) {
        Reach reach = task.reachOf(source);
        PixelFormat format = task.formatOf(source);
        long halo = (reach.width() - 1L) * format.pixelBytes();
        return (rowBytes(task, format) + halo + 3) / 4 * (rows + reach.height() - 1);
    }

    /** Returns the narrowest tile in which every stored image has whole words, and the last output whole accesses. */
    static TileShape narrowest(Task task, int access, int rows) {
        PixelFormat output = task.output();
        boolean flat = output.channels() == 3
                && !task.encoding().isPlanar()
                && task.stages().stream().allMatch(TileShape::isBlindToPixels);
        for (int samples = flat ? 1 : output.channels(); ; samples *= 2) {
            TileShape shape = new TileShape(samples, rows, flat);
            boolean whole = samples * output.type().bytes() % access == 0;
            for (PixelFormat format : storedFormats(task)) {
                int bytes = shape.rowBytes(task, format);
                whole &= bytes > 0 && bytes % 4 == 0;
            }
            if (whole) {
                return shape;
            }
        }
    }

    /** Returns the formats of what is loaded, and of the outputs before the last. */
    private static List<PixelFormat> storedFormats(Task task) {
        return Stream.concat(
                        task.stored().stream().map(task::formatOf),
                        IntStream.range(0, task.outputs().size() - 1).mapToObj(task::outputFormat))
                .toList();
    }

    private static boolean isBlindToPixels(StageKind stage) {
        return !stage.traits().wholePixels()
                && stage.output().channels() == 3
                && stage.inputs().stream()
                        .allMatch(input -> input.format().channels() == 3
                                && !input.format().halfSize());
    }

    /** Returns the samples of an image that lie under one row of the tile. */
    int samplesOf(Task task, PixelFormat format) {
        return flat ? samples : samples / task.output().channels() / format.scale() * format.channels();
    }

    /** Returns the bytes of an image that lie under one row of the tile. */
    int rowBytes(Task task, PixelFormat format) {
        return samplesOf(task, format) * format.type().bytes();
    }

    boolean coalesces(Task task) {
        return storedFormats(task).stream().allMatch(format -> rowBytes(task, format) <= MOST_ROW_BYTES);
    }

    private boolean fitsWords(Task task, boolean isLastResort) {
        if ((!isLastResort && !coalesces(task)) || (task.readsHalfSize() && rows % 2 != 0)) {
            return false;
        }
        for (int stage = 0; stage < task.stages().size(); stage++) {
            Task.Source source = Task.Source.stage(stage);
            if (!task.windowsOn(source).equals(Reach.NONE) && words(task, source) > MOST_STAGED_WORDS) {
                return false;
            }
        }
        for (Task.Source source : task.stored()) {
            // What several windows share stays in registers from the first to the last, unpacked.
            long windows = task.readersOf(source).stream()
                    .filter(i -> task.input(i).hasNeighbours())
                    .count();
            int perWord =
                    Math.max(1, Integer.BYTES / task.formatOf(source).type().bytes());
            if (windows > 1 && task.stages().size() > 1 && words(task, source) * perWord > MOST_SHARED_SAMPLES) {
                return false;
            }
        }
        // Bytes need more registers again once they are unpacked.
        boolean loadsBytes =
                task.stored().stream().anyMatch(source -> task.formatOf(source).type() == PixelType.U8);
        int mostWords = loadsBytes ? MOST_WORDS * 4 / 5 : MOST_WORDS;
        return loadedWords(task) <= mostWords;
    }

    private boolean compilesQuickly(Task task) {
        return TileCost.operations(task, this) <= (task.stages().size() == 1 ? MOST_OPERATIONS : MOST_FUSED_OPERATIONS);
    }
}
