package filtersmith.internal.cuda.schedule;

import filtersmith.internal.cuda.schedule.Task.Source;
import filtersmith.spi.Reduction.Operation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A task's stages, sorted by the number of windows between them and the stored images. Those with none are
 * <em>early</em>, as the stored images are: every read computes them again, and so meets the reader's border in memory.
 */
public final class LevelGraph {
    /** Up to here, the samples of a run share enough of a separable reduction to do without a pass down the columns. */
    private static final int MOST_UNSPLIT_CELLS = 25;
    /** An early image is computed for each cell of a column, which must not take long to compile. */
    private static final int MOST_EARLY_OPERATIONS = 120;
    /** Beyond this, 64-bit columns would not fit the registers, and a convolution is faster in a band. */
    private static final int MOST_WIDE_REACH = 16;

    private final Task task;
    private final int[] depths;
    private final int[] earlyOperations;
    private final boolean keepsAlpha;
    private final List<Level> levels = new ArrayList<>();

    /**
     * What happens between two trips through shared memory.
     *
     * @param stages those that a run computes, ascending, with the early ones whose own pixels they read
     * @param held the stored images whose own pixels they read
     * @param splits the reductions that go down the columns first
     * @param filled the early images that are copied to shared memory, for kernels that read their windows
     * @param kept the stages that later levels read
     * @param outputs indexes among the task's
     * @param reachX the most that a window reaches to either side
     * @param reachY the same, up or down
     */
    public record Level(
            List<Integer> stages,
            List<Source> held,
            List<Split> splits,
            List<Source> filled,
            List<Integer> kept,
            List<Integer> outputs,
            int reachX,
            int reachY) {}

    /** A reduction, by its index in a stage and its input's number in the task, with the channels that are used. */
    public record Split(int stage, int index, int input, ReductionKind kind, int channels) {
        public Scalar accumulator() {
            return kind.runAccumulator(false);
        }

        /** Returns whether cells may be grouped. Floating sums under a small mask keep their usual order. */
        public boolean regroups() {
            return kind.isFold()
                    && (kind.isExtreme()
                            || kind.isIntegerSum()
                            || !kind.input().reach().isSmall());
        }

        public boolean isFloatMean() {
            return kind.source().operation() == Operation.MEAN && kind.input().seen() == Scalar.FLOAT;
        }

        public Reach most() {
            return kind.input().bound();
        }

        public Reach least() {
            return kind.input().reach().equals(Reach.UNKNOWN) ? most().leastOfClass() : most();
        }
    }

    private LevelGraph(Task task) {
        this.task = task;
        List<StageKind> stages = task.stages();
        depths = new int[stages.size()];
        earlyOperations = new int[stages.size()];
        keepsAlpha = stages.stream()
                .anyMatch(stage -> stage.computedChannels() == 4
                        || (stage.traits().namesChannels()
                                && stage.inputs().stream()
                                        .anyMatch(input -> input.format().channels() == 4)));
        int deepest = 0;
        for (int stage = 0; stage < stages.size(); stage++) {
            long operations = stages.get(stage).bodyCost();
            for (int input : task.inputsOf(stage)) {
                Source source = task.sourceOf(input);
                InputKind kind = task.input(input);
                depths[stage] = Math.max(depths[stage], depthOf(source) + (kind.hasNeighbours() ? 1 : 0));
                operations += (long) earlyOperations(source)
                        * (stages.get(stage).traits().namesChannels()
                                ? kind.format().channels()
                                : 1);
            }
            earlyOperations[stage] = (int) Math.min(operations, Short.MAX_VALUE);
            deepest = Math.max(deepest, depths[stage]);
        }
        for (int depth = 1; depth <= deepest; depth++) {
            levels.add(level(depth, depth == deepest));
        }
    }

    /** Returns null unless the task has windows, and all of it can pass through shared memory. */
    static @Nullable LevelGraph of(Task task) {
        // One window and its point operations have schedules whose kernels serve masks of all sizes.
        long windows = task.stages().stream().filter(StageKind::hasNeighbours).count();
        if (windows < (task.isLine() ? 2 : 1) || !task.stages().stream().allMatch(LevelGraph::takes)) {
            return null;
        }
        LevelGraph graph = new LevelGraph(task);
        boolean cheap = IntStream.range(0, task.inputCount())
                .filter(input -> task.input(input).hasNeighbours())
                .mapToObj(task::sourceOf)
                .allMatch(source -> !graph.isEarly(source) || graph.earlyOperations(source) <= MOST_EARLY_OPERATIONS);
        return cheap && !graph.wrapsKept() ? graph : null;
    }

    private static boolean takes(StageKind stage) {
        boolean visitsCells = stage.traits().costPerCell() > 0 || stage.traits().reads() == Integer.MAX_VALUE;
        for (InputKind input : stage.inputs()) {
            if (input.sampler()
                    || input.format().halfSize()
                    || input.bound().equals(Reach.UNKNOWN)
                    || (visitsCells && input.reach().equals(Reach.UNKNOWN))) {
                return false;
            }
        }
        // A thread that faults leaves junk in shared memory, on which an open loop might never end.
        return !stage.measures()
                && !stage.traits().hasOpenLoop()
                && stage.reductions().stream().allMatch(each -> splits(each) ? isShortEnough(each) : each.fitsTile());
    }

    private static boolean isShortEnough(ReductionKind split) {
        Reach reach = split.input().bound();
        return (split.isFold() && split.runAccumulator(false).bytes() == Integer.BYTES)
                || Math.max(reach.farthestX(), reach.farthestY()) <= MOST_WIDE_REACH;
    }

    /** Returns whether a reduction goes down the columns first, in a pass of its own. */
    static boolean splits(ReductionKind reduction) {
        InputKind input = reduction.input();
        return input.reach().cells() > MOST_UNSPLIT_CELLS
                && (reduction.separable() || (reduction.isFold() && input.full()));
    }

    /** A block lacks the pixels at the opposite edge. */
    private boolean wrapsKept() {
        return IntStream.range(0, task.inputCount())
                .anyMatch(input -> task.input(input).wraps() && !isEarly(task.sourceOf(input)));
    }

    private Level level(int depth, boolean last) {
        boolean[] computed = new boolean[depths.length];
        List<Integer> outputs = new ArrayList<>();
        for (int output = 0; output < task.outputs().size(); output++) {
            int stage = task.outputs().get(output);
            if (depths[stage] == depth || (depths[stage] == 0 && last)) {
                outputs.add(output);
                computed[stage] = true;
            }
        }
        Set<Source> held = new LinkedHashSet<>();
        Set<Source> filled = new LinkedHashSet<>();
        Reach reach = Reach.NONE;
        for (int stage = depths.length - 1; stage >= 0; stage--) {
            computed[stage] |= depths[stage] == depth;
            for (int input : computed[stage] ? task.inputsOf(stage) : List.<Integer>of()) {
                Source source = task.sourceOf(input);
                reach = reach.union(task.input(input).bound());
                if (!isEarly(source)) {
                    continue;
                }
                if (readsSheet(input)) {
                    filled.add(source);
                } else if (readsHeld(input) && source.stored()) {
                    held.add(source);
                } else if (readsHeld(input)) {
                    computed[source.number()] = true;
                }
            }
        }
        List<Integer> stages = IntStream.range(0, depths.length)
                .filter(stage -> computed[stage])
                .boxed()
                .toList();
        List<Integer> kept = stages.stream()
                .filter(stage -> depths[stage] == depth && lastDepthOf(stage) > depth)
                .toList();
        return new Level(
                stages,
                List.copyOf(held),
                stages.stream().flatMap(stage -> splitsOf(stage).stream()).toList(),
                List.copyOf(filled),
                kept,
                outputs,
                reach.farthestX(),
                reach.farthestY());
    }

    private List<Split> splitsOf(int number) {
        StageKind stage = task.stages().get(number);
        List<Split> splits = new ArrayList<>();
        for (int index = 0; index < stage.reductions().size(); index++) {
            ReductionKind kind = stage.reductions().get(index);
            if (splits(kind)) {
                int channels = Math.min(kind.input().format().channels(), stage.computedChannels());
                splits.add(new Split(
                        number, index, task.firstInputOf(number) + kind.source().input(), kind, channels));
            }
        }
        return splits;
    }

    public List<Level> levels() {
        return levels;
    }

    /** Returns the number of an image's level, from 1; an early one has 0. */
    int depthOf(Source source) {
        return source.stored() ? 0 : depths[source.number()];
    }

    public boolean isEarly(Source source) {
        return depthOf(source) == 0;
    }

    /** Returns the deepest level that reads a stage. */
    int lastDepthOf(int stage) {
        return task.readersOf(stage).stream()
                .mapToInt(input -> depths[task.stageOf(input)])
                .max()
                .orElse(0);
    }

    /** Returns roughly the operations for a sample of an early image, once the stored ones are loaded. */
    int earlyOperations(Source source) {
        return source.stored() ? 0 : earlyOperations[source.number()];
    }

    /** Returns the stored images that an early one comes from. */
    public Set<Source> storedUnder(Source source) {
        Set<Source> stored = new LinkedHashSet<>();
        Set<Source> met = new LinkedHashSet<>(List.of(source));
        for (int stage = source.stored() ? -1 : source.number(); stage >= 0; stage--) {
            if (met.contains(Source.stage(stage))) {
                task.inputsOf(stage).forEach(input -> met.add(task.sourceOf(input)));
            }
        }
        met.stream().filter(Source::stored).forEach(stored::add);
        return stored;
    }

    /** Returns whether an input's cells are read from shared memory. */
    public boolean readsSheet(int input) {
        Source source = task.sourceOf(input);
        return isEarly(source) ? readsCells(input) : depthOf(source) < depths[task.stageOf(input)];
    }

    /** Returns whether a kernel, or a reduction that is not split, reads more of a window than its own pixel. */
    public boolean readsCells(int input) {
        int number = task.stageOf(input);
        StageKind stage = task.stages().get(number);
        List<ReductionKind> own = stage.reductions().stream()
                .filter(each -> each.source().input() == input - task.firstInputOf(number))
                .toList();
        // Beside a reduction, one read of each input is most likely of its own pixel.
        return task.input(input).hasNeighbours()
                && (own.isEmpty()
                        || !own.stream().allMatch(LevelGraph::splits)
                        || stage.traits().reads() > stage.inputs().size());
    }

    /** Returns whether an input's own pixel is needed in a run's registers, if its other cells are not. */
    public boolean readsHeld(int input) {
        StageKind stage = task.stages().get(task.stageOf(input));
        return !task.input(input).hasNeighbours() || stage.traits().reads() > 0 || (keepsAlpha && stage.hasAlpha());
    }

    /** Returns the channels of an image that are computed and kept. An alpha that only outputs carry is left out. */
    public int channelsOf(Source source) {
        int channels = task.formatOf(source).channels();
        if (!source.stored() && task.readersOf(source).isEmpty()) {
            return task.stages().get(source.number()).computedChannels();
        }
        return channels == 4 && !keepsAlpha ? 3 : channels;
    }

    /** Returns the windows that meet their border in an image's sheet, which can hold only one. */
    public List<Integer> windowsOnSheet(Source source) {
        return task.readersOf(source).stream()
                .filter(input -> task.input(input).hasNeighbours() && readsSheet(input))
                .toList();
    }
}
