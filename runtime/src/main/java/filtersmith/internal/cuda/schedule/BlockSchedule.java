package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import java.util.ArrayList;
import java.util.List;

/**
 * Windows in shared memory; see blocks.cuh.
 *
 * @param converts whether cells have the type that the kernel sees, or else the pixels' own, of which more fit
 * @param parts the blocks that share an area: one, or one for each channel, whose cells then take less room
 */
public record BlockSchedule(Task task, StepShape shape, boolean converts, int parts) implements Schedule {
    public static final int SIDE = 32;

    /** More pixels share more reads, while their samples fit the registers. */
    private static final int MOST_PIXELS = 8;

    private static final int MOST_OPERATIONS = 4000;

    /** Leaves each thread 128 registers. The compiler would take all, to load a whole window ahead. */
    private static final int FEWEST_THREADS = 512;

    /** Every GPU gives a block 48 KB, and a batch keeps its arguments there too. */
    private static final int MOST_SHARED_BYTES = 44 << 10;

    private static final int FILL = 12;
    private static final int PLACE = 30;

    /** Returns none if the task has no window to share. All but the first serve masks that are too large for it. */
    static List<BlockSchedule> of(Task task) {
        StageKind main = task.main();
        if (!main.hasNeighbours() || task.scheduled() > 0) {
            return List.of();
        }
        List<BlockSchedule> all = new ArrayList<>();
        for (int parts : main.calls() > 1 && !task.measures() && keepsChannelsApart(task)
                ? List.of(1, main.calls())
                : List.of(1)) {
            boolean wide = main.calls() > parts
                    || (main.kernel().channels() > 1 && main.firstInput().seen() == Scalar.DOUBLE);
            StepShape shape = StepShape.choose(
                    task, main.calls() / parts, wide ? MOST_PIXELS / 2 : MOST_PIXELS, MOST_OPERATIONS, true);
            all.add(new BlockSchedule(task, shape, true, parts));
            if (main.inputs().stream()
                    .anyMatch(input -> input.hasNeighbours()
                            && input.seen() != input.format().sample())) {
                all.add(new BlockSchedule(task, shape, false, parts));
            }
        }
        return all;
    }

    /** Returns whether each channel of the output comes from its own alone, which every input has. */
    private static boolean keepsChannelsApart(Task task) {
        int channels = task.main().calls();
        return task.stages().stream()
                        .allMatch(stage -> !stage.traits().namesChannels()
                                && stage.output().layout() == task.output().layout()
                                && stage.hasAlpha() == task.last().hasAlpha())
                && task.stages().stream().skip(1).noneMatch(StageKind::readsAllChannels)
                && task.main().inputs().stream()
                        .allMatch(input ->
                                input.format().channels() == 1 || input.format().channels() >= channels);
    }

    /** Returns for how many blocks a multiprocessor must have registers. */
    public int fewestBlocks() {
        return FEWEST_THREADS / shape.threads();
    }

    public Scalar cell(InputKind input) {
        return converts ? input.seen() : input.format().sample();
    }

    /** Returns the type to reduce in: that of the cells, where it is exact, since converting back is slow. */
    public Scalar accumulator(ReductionKind reduction) {
        SumRange range = reduction.range();
        boolean exact = reduction.isExtreme()
                || (reduction.isFold()
                        && range != null
                        && range != SumRange.UNSIGNED_30
                        && range.compareTo(SumRange.SIGNED_25) <= 0);
        InputKind input = reduction.input();
        return converts && exact && input.seen() != Scalar.INT ? input.seen() : reduction.accumulator();
    }

    /** Returns how many channels of an input the kernel may read. */
    public int planes(InputKind input) {
        return task.main().traits().namesChannels()
                ? input.format().channels()
                : Math.min(input.format().channels(), shape.channels());
    }

    /** Returns how a measuring kernel uses the start of shared memory. */
    public SharedTally tally() {
        return SharedTally.brief(task, shape.threads());
    }

    public long sharedBytes(List<Mask> masks) {
        long bytes = task.measures() ? tally().bytes() : 0;
        for (int i = 0; i < masks.size(); i++) {
            InputKind input = task.main().inputs().get(i);
            if (input.hasNeighbours()) {
                int size = cell(input).bytes();
                int unit = size == 1 ? 32 : size == 2 ? 2 : 1;
                long pitch = (long) (ceilDiv(SIDE + masks.get(i).width() - 1, unit) | 1) * unit;
                bytes += (planes(input) * pitch * (SIDE + masks.get(i).height() - 1) * size + 15) / 16 * 16;
            }
        }
        return bytes;
    }

    @Override
    public Cost cost() {
        double filled = 0;
        for (InputKind input : task.main().inputs()) {
            double side = Math.sqrt(SampleCost.cells(input));
            boolean known = !input.reach().equals(Reach.UNKNOWN);
            double area = (SIDE + (known ? input.reach().width() : side))
                    * (SIDE + (known ? input.reach().height() : side));
            filled += input.hasNeighbours() ? area / (SIDE * SIDE) * planes(input) : 0;
        }
        double computed = SampleCost.inStep(task, converts ? 1 : 2, Math.min(3, shape.pixels()));
        // Channels that are apart share nothing, and each walks all the image's bytes.
        double all = parts == 1 ? computed : computed / SampleCost.unshared(task.main());
        return Cost.of(task, all + parts * (FILL * filled + PLACE));
    }

    @Override
    public boolean suits(Call call) {
        return sharedBytes(task.masksOf(call)) + shape.scratchBytes() <= MOST_SHARED_BYTES
                && !(speculates(call) && task.hasOpenLoop());
    }

    @Override
    public boolean speculates(Call call) {
        return call.output().width() < shape.pixels();
    }

    @Override
    public Alignment alignmentOf(Call call) {
        return Alignment.NONE_ALIGNED;
    }
}
