package filtersmith.internal.cuda.schedule;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Encoding;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Area;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The graph of filters that one kernel does, without their numbers and their images' sizes. Each stage comes after those
 * that it reads. Inputs are numbered through all the stages, one for each parameter.
 */
public final class Task {
    private final List<StageKind> stages;
    private final List<Source> sources;
    private final List<Integer> outputs;
    private final int scheduled;
    private final Encoding encoding;

    /** By stage, and once more for the end. */
    private final int[] firstInputs;

    /** By input. */
    private final int[] owners;

    private final Map<Source, List<Integer>> readers = new LinkedHashMap<>();
    private final List<Source> stored;
    private final Reach[] reachAfter;

    /** How many stages there are before the first that does not only read the one before it, once. */
    private final int straightStages;

    /** Where an input comes from: one of a call's inputs, or a stage. */
    public record Source(boolean stored, int number) {
        public static Source stage(int number) {
            return new Source(false, number);
        }
    }

    private Task(
            List<StageKind> stages, List<Source> sources, List<Integer> outputs, int scheduled, Encoding encoding) {
        this.stages = List.copyOf(stages);
        this.sources = List.copyOf(sources);
        this.outputs = List.copyOf(outputs);
        this.scheduled = scheduled;
        this.encoding = encoding;
        firstInputs = new int[stages.size() + 1];
        owners = new int[sources.size()];
        int straight = 1;
        for (int stage = 0; stage < stages.size(); stage++) {
            int first = firstInputs[stage];
            int end = first + stages.get(stage).inputs().size();
            firstInputs[stage + 1] = end;
            Arrays.fill(owners, first, end, stage);
            straight +=
                    straight == stage && sources.subList(first, end).equals(List.of(Source.stage(stage - 1))) ? 1 : 0;
        }
        straightStages = straight;
        for (int i = 0; i < owners.length; i++) {
            readers.computeIfAbsent(sources.get(i), unused -> new ArrayList<>()).add(i);
        }
        stored = readers.keySet().stream().filter(Source::stored).toList();
        reachAfter = new Reach[stages.size()];
        for (int stage = stages.size() - 1; stage >= 0; stage--) {
            reachAfter[stage] = reachOf(Source.stage(stage));
        }
    }

    /**
     * A line of point operations before the first window leads into it, unless that fits a tile, of which they are
     * stages. They always lead into a measuring kernel.
     *
     * @param sources by input
     * @param outputs the stages that are stored, ascending
     */
    public static Task of(List<StageKind> stages, List<Source> sources, List<Integer> outputs) {
        Task task = new Task(stages, sources, outputs, 0, Encoding.PIXELS);
        if (task.measures()) {
            return task.isLine() ? task.scheduling(task.lastNumber()) : task;
        }
        int window =
                (int) stages.stream().takeWhile(StageKind::isPointOperation).count();
        boolean leadsIn =
                window > 0 && window < task.straightStages && TileShape.choose(alone(stages.get(window))) == null;
        return leadsIn ? task.scheduling(window) : task;
    }

    static Task alone(StageKind stage) {
        List<Source> sources = IntStream.range(0, stage.inputs().size())
                .mapToObj(i -> new Source(true, i))
                .toList();
        return new Task(List.of(stage), sources, List.of(0), 0, Encoding.PIXELS);
    }

    public Task with(Encoding other) {
        return new Task(stages, sources, outputs, scheduled, other);
    }

    public Task scheduling(int stage) {
        return stage == scheduled ? this : new Task(stages, sources, outputs, stage, encoding);
    }

    /** Returns an input by its number in the task: a stored image, or the outline of one that is only computed. */
    public static View inputOf(Call call, int input) {
        int stage = 0;
        int parameter = input;
        while (parameter >= call.pass().wiring().parameters(stage)) {
            parameter -= call.pass().wiring().parameters(stage++);
        }
        return call.input(stage, parameter);
    }

    /**
     * Returns whether kernels can count a pass's pixels. They take a lone output for the frame, which starts before it
     * if the output starts in the middle of a half-size input's pixel.
     */
    public static boolean canPlace(Pass pass) {
        Area first = pass.stored(0).area();
        return pass.outputs().size() > 1 || (first.left() == 0 && first.top() == 0);
    }

    /** Returns the pixels that hold all of a call's outputs. Every coordinate in a kernel counts from their corner. */
    public static Area frameOf(Call call) {
        Area frame = call.pass().steps().get(call.pass().steps().size() - 1).frame();
        return call.outputs().size() == 1
                ? call.output().shape().area()
                : new Area(0, 0, frame.width(), frame.height());
    }

    /** Returns the pixels of that frame that an output holds. */
    public static Area areaOf(Call call, int output) {
        return call.outputs().size() == 1
                ? call.output().shape().area()
                : call.pass()
                        .steps()
                        .get(call.pass().outputs().get(output).step())
                        .area();
    }

    public List<StageKind> stages() {
        return stages;
    }

    /** Returns the stages that are stored, ascending. The last stage is one of them. */
    public List<Integer> outputs() {
        return outputs;
    }

    /**
     * Returns the number of the stage that the schedule is chosen for. Those before it are a lead-in: point operations
     * that are computed wherever it reads its input; see lead_in.cuh.
     */
    public int scheduled() {
        return scheduled;
    }

    /** Returns how the results are stored. */
    public Encoding encoding() {
        return encoding;
    }

    /** Returns whether there is one output, and each stage after the first reads only the one before, once. */
    boolean isLine() {
        return outputs.size() == 1 && straightStages == stages.size();
    }

    public int inputCount() {
        return owners.length;
    }

    public int firstInputOf(int stage) {
        return firstInputs[stage];
    }

    public List<Integer> inputsOf(int stage) {
        return IntStream.range(firstInputs[stage], firstInputs[stage + 1])
                .boxed()
                .toList();
    }

    public int stageOf(int input) {
        return owners[input];
    }

    public InputKind input(int input) {
        return stages.get(owners[input]).inputs().get(input - firstInputs[owners[input]]);
    }

    public Source sourceOf(int input) {
        return sources.get(input);
    }

    /** Returns the images that are read from memory. */
    public List<Source> stored() {
        return stored;
    }

    /** Returns the inputs that read an image, ascending. */
    public List<Integer> readersOf(Source source) {
        return readers.getOrDefault(source, List.of());
    }

    public List<Integer> readersOf(int stage) {
        return readersOf(Source.stage(stage));
    }

    public PixelFormat formatOf(Source source) {
        return source.stored()
                ? input(readersOf(source).get(0)).format()
                : stages.get(source.number()).output();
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

    /** Returns the accumulators of all stages, which are numbered in this order. */
    public List<AccumulatorKind> accumulators() {
        return stages.stream().flatMap(stage -> stage.accumulators().stream()).toList();
    }

    public int firstAccumulatorOf(int stage) {
        return stages.stream()
                .limit(stage)
                .mapToInt(each -> each.accumulators().size())
                .sum();
    }

    /** Returns whether the lead-in has windows or branches, so that it is computed a patch at a time; see patches.cuh. */
    public boolean leadsInByPatches() {
        return scheduled > 0
                && (straightStages <= scheduled || !leadIn().stream().allMatch(StageKind::isPointOperation));
    }

    /** Returns the stages before the scheduled one as a task of their own, in which all keep their numbers. */
    public Task leadInAlone() {
        return new Task(
                leadIn(), sources.subList(0, firstInputs[scheduled]), List.of(scheduled - 1), 0, Encoding.PIXELS);
    }

    /** Returns roughly the operations for one sample of a stage, with all that it reads computed anew. */
    long costAlone(int stage) {
        return sampleCost(0, stages.get(0).bodyCost() + reductionCost(stages.get(0)), stage + 1, StageKind::bodyCost);
    }

    List<StageKind> leadIn() {
        return stages.subList(0, scheduled);
    }

    /** Returns the format of the last stage's results. */
    public PixelFormat output() {
        return last().output();
    }

    PixelFormat outputFormat(int output) {
        return stages.get(outputs.get(output)).output();
    }

    /** Returns the types that a stage's alpha has had before its own, from the stored one on; null if it is opaque. */
    public @Nullable List<Scalar> earlierAlphas(int number) {
        StageKind stage = stages.get(number);
        if (stage.alpha() != Alpha.CARRIED) {
            return stage.alpha() == Alpha.OPAQUE ? null : List.of();
        }
        Source source = sources.get(firstInputs[number]);
        List<Scalar> earlier = source.stored() ? List.of() : earlierAlphas(source.number());
        PixelFormat input = stage.firstInput().format();
        if (earlier == null || input.type() == stage.output().type()) {
            return earlier;
        }
        List<Scalar> types = new ArrayList<>(earlier);
        types.add(input.sample());
        return types;
    }

    /** Returns how far beyond a pixel of the frame this stage's results are needed. */
    public Reach reachAfter(int stage) {
        return reachAfter[stage];
    }

    /** Returns how far beyond it an input is read. */
    public Reach reachThrough(int input) {
        return reachAfter[owners[input]].plus(input(input).reach());
    }

    /** Returns the same for any image. */
    public Reach reachOf(Source source) {
        Reach reach = Reach.NONE;
        for (int input : readersOf(source)) {
            reach = reach.union(reachThrough(input));
        }
        return reach;
    }

    /** Returns how far the windows on an image reach from their own pixels. */
    public Reach windowsOn(Source source) {
        Reach reach = Reach.NONE;
        for (int input : readersOf(source)) {
            reach = reach.union(input(input).reach());
        }
        return reach;
    }

    /** Returns how far beyond a pixel of the frame any stage's results are needed. */
    Reach stagedReach() {
        return Arrays.stream(reachAfter).reduce(Reach.NONE, Reach::union);
    }

    /** Returns whether a window of some stage's results goes on at the opposite edge. */
    boolean wrapsStaged() {
        return IntStream.range(0, inputCount()).anyMatch(i -> !sources.get(i).stored() && input(i).wraps());
    }

    boolean readsHalfSize() {
        return stored.stream().anyMatch(source -> formatOf(source).halfSize());
    }

    boolean hasOpenLoop() {
        return stages.stream().anyMatch(stage -> stage.traits().hasOpenLoop());
    }

    /** Returns whether some stage after the scheduled one has a window. */
    boolean stagesWindows() {
        return stages.stream().skip(scheduled + 1).anyMatch(stage -> !stage.isPointOperation());
    }

    /** Returns whether every mask's size can be compiled in. */
    boolean masksAreKnown() {
        return IntStream.range(0, inputCount()).noneMatch(i -> input(i).reach().equals(Reach.UNKNOWN));
    }

    /** Returns roughly the operations that joining adds to the code for a sample that is computed by itself. */
    long addedSampleCost() {
        return added(StageKind::bodyCost);
    }

    /** Returns roughly the instructions that it adds to the sample's time. */
    long addedSampleWork() {
        return added(StageKind::work);
    }

    private long added(ToIntFunction<StageKind> body) {
        long main = body.applyAsInt(main()) + reductionCost(main());
        long reads = Math.min(main().traits().reads(), Reach.MOST_KNOWN_CELLS);
        return sampleCost(scheduled, main + reads * leadInCost(body), stages.size(), body) - main;
    }

    /** Returns roughly the operations for one sample of a lead-in that is a line of point operations. */
    long leadInCost() {
        return leadInCost(StageKind::bodyCost);
    }

    long leadInCost(ToIntFunction<StageKind> body) {
        return scheduled == 0 || leadsInByPatches()
                ? 0
                : sampleCost(0, body.applyAsInt(stages.get(0)), scheduled, body);
    }

    /** Returns whether a sample of the lead-in may depend on the other channels of its pixel. */
    public boolean leadInMixesChannels() {
        Layout result = main().firstInput().format().layout();
        return leadIn().stream()
                .anyMatch(
                        stage -> stage.traits().wholePixels() || stage.output().layout() != result);
    }

    /** Given the operations for a sample of one stage, returns those for the stage before {@code end}. */
    private long sampleCost(int first, long ofFirst, int end, ToIntFunction<StageKind> body) {
        // Many windows in a row would overflow a long.
        double[] totals = new double[end];
        totals[first] = (double) ofFirst;
        for (int number = first + 1; number < end; number++) {
            StageKind stage = stages.get(number);
            totals[number] = (double) (body.applyAsInt(stage) + reductionCost(stage));
            for (int i = firstInputs[number]; i < firstInputs[number + 1]; i++) {
                InputKind input = input(i);
                double reads = (double) input.reach().cells()
                        * (stage.readsAllChannels(input) ? input.format().channels() : 1);
                Source source = sources.get(i);
                totals[number] += reads * (1 + (source.stored() ? 0 : totals[source.number()]));
            }
        }
        return (long) Math.min(totals[end - 1], Integer.MAX_VALUE);
    }

    /** A large reduction is done ahead of the samples, or in a loop. */
    private static long reductionCost(StageKind stage) {
        return stage.reductions().stream()
                .filter(reduction -> reduction.input().reach().isSmall())
                .mapToLong(reduction -> reduction.plainCost(1))
                .sum();
    }
}
