package filtersmith.internal.cuda.schedule;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Encoding;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Alpha;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The filters that one kernel does, without their numbers and their images' sizes. Each stage after the first has one
 * input, the results of the stage before.
 *
 * @param scheduled the number of the stage that the schedule is chosen for. Those before it are a lead-in: point
 *     operations that are computed wherever it reads its input; see lead_in.cuh
 * @param encoding how the last stage's results are stored
 */
public record Task(List<StageKind> stages, int scheduled, Encoding encoding) {
    /**
     * Point operations before the first window lead into it, unless it fits a tile, of which they are stages. They always
     * lead into a measuring kernel.
     */
    public static Task of(List<StageKind> stages) {
        if (stages.get(stages.size() - 1).measures()) {
            return new Task(List.copyOf(stages), stages.size() - 1, Encoding.PIXELS);
        }
        int window =
                (int) stages.stream().takeWhile(StageKind::isPointOperation).count();
        boolean leadsIn = window > 0 && window < stages.size() && TileShape.choose(alone(stages.get(window))) == null;
        return new Task(List.copyOf(stages), leadsIn ? window : 0, Encoding.PIXELS);
    }

    static Task alone(StageKind stage) {
        return new Task(List.of(stage), 0, Encoding.PIXELS);
    }

    public Task with(Encoding other) {
        return new Task(stages, scheduled, other);
    }

    /** Returns an input by its number in the task: a stored image, or the outline of one that is only computed. */
    public static View inputOf(Call call, int input) {
        int stage = input - call.inputs().size() + 1;
        return stage < 1 ? call.inputs().get(input) : call.input(stage, 0);
    }

    /** Returns the number in the task of a stage's first input. */
    public int firstInputOf(int stage) {
        return stage == 0 ? 0 : stages.get(0).inputs().size() + stage - 1;
    }

    /** Returns the masks that the scheduled stage has in this call. */
    public List<Mask> masksOf(Call call) {
        return call.pass().steps().get(scheduled).node().binding().masks();
    }

    /** Returns the stage that the schedule is chosen for. */
    public StageKind main() {
        return stages.get(scheduled);
    }

    public int lastNumber() {
        return stages.size() - 1;
    }

    public StageKind last() {
        return stages.get(lastNumber());
    }

    /** Returns whether its results are a tally, and its output only the grid for which the last stage runs. */
    public boolean measures() {
        return last().measures();
    }

    List<StageKind> leadIn() {
        return stages.subList(0, scheduled);
    }

    public PixelFormat output() {
        return last().output();
    }

    /** Returns the types that the output's alpha has had before its own, from the stored one on; null if it is opaque. */
    public @Nullable List<Scalar> earlierAlphas() {
        if (last().alpha() == Alpha.NONE || last().alpha() == Alpha.KEPT) {
            return List.of();
        }
        return stages.stream().anyMatch(stage -> stage.alpha() != Alpha.CARRIED)
                ? null
                : stages.stream()
                        .filter(stage -> stage.firstInput().format().type()
                                != stage.output().type())
                        .map(stage -> stage.firstInput().format().sample())
                        .toList();
    }

    /** Returns how far beyond a pixel of the output this stage's results are needed. */
    public Reach reachAfter(int stage) {
        Reach reach = Reach.NONE;
        for (int later = stage + 1; later < stages.size(); later++) {
            reach = reach.plus(stages.get(later).firstInput().reach());
        }
        return reach;
    }

    boolean readsHalfSize() {
        return stages.get(0).inputs().stream().anyMatch(input -> input.format().halfSize());
    }

    boolean hasOpenLoop() {
        return stages.stream().anyMatch(stage -> stage.traits().hasOpenLoop());
    }

    /** Returns whether some stage reads a window of the results of one after the lead-in, which only a tile can do. */
    boolean stagesWindows() {
        return stages.stream().skip(scheduled + 1).anyMatch(stage -> !stage.isPointOperation());
    }

    /** Returns whether every mask's size can be compiled in. */
    boolean masksAreKnown() {
        return main().inputs().stream().noneMatch(input -> input.reach().equals(Reach.UNKNOWN));
    }

    /** Returns roughly the operations that joining adds to the code for a sample that is computed by itself. */
    long addedSampleCost() {
        long main = main().bodyCost() + reductionCost(main());
        long reads = Math.min(main().traits().reads(), Reach.MOST_KNOWN_CELLS);
        return sampleCost(main + reads * leadInCost(), stages.subList(scheduled + 1, stages.size())) - main;
    }

    /** Returns roughly the operations for one sample of the lead-in that is computed by itself. */
    long leadInCost() {
        return scheduled == 0 ? 0 : sampleCost(stages.get(0).bodyCost(), stages.subList(1, scheduled));
    }

    /** Returns whether a sample of the lead-in may depend on the other channels of its pixel. */
    public boolean leadInMixesChannels() {
        Layout result = main().firstInput().format().layout();
        return leadIn().stream()
                .anyMatch(
                        stage -> stage.traits().wholePixels() || stage.output().layout() != result);
    }

    private static long sampleCost(long first, List<StageKind> followers) {
        long total = first;
        for (StageKind stage : followers) {
            InputKind input = stage.firstInput();
            long reads = (long) input.reach().cells()
                    * (stage.readsAllChannels() ? input.format().channels() : 1);
            total = reads * (total + 1) + stage.bodyCost() + reductionCost(stage);
        }
        return total;
    }

    /** A large reduction is done ahead of the samples, or in a loop. */
    private static long reductionCost(StageKind stage) {
        return stage.reductions().stream()
                .filter(reduction -> reduction.input().reach().isSmall())
                .mapToLong(reduction -> reduction.plainCost(1))
                .sum();
    }
}
