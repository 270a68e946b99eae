package filtersmith.internal.cuda.plan;

import filtersmith.Layout;
import filtersmith.internal.backend.Group;
import filtersmith.internal.graph.KernelNode;
import java.util.ArrayList;
import java.util.List;

/** Consecutive filters in one kernel, and the choice of which to join. */
public final class FusedKernel implements Group {
    private static final int MOST_STAGES = 8;
    private static final int MOST_REDUCERS = 4;
    /** Half of a kernel's parameter, since schedules add weights of their own. */
    private static final int MOST_ARGUMENT_BYTES = Launcher.MOST_ARGUMENT_BYTES / 2;
    /** The operations that joining may add to the code for a single sample, which decides the time to compile. */
    private static final int MOST_ADDED_OPERATIONS = 1600;

    private final int steps;
    private final Schedule schedule;

    private FusedKernel(Task task) {
        steps = task.all().size();
        schedule = Planner.choose(task);
    }

    /** Divides nodes, each of which reads only the result of the one before, into kernels. */
    public static List<Group> divide(List<KernelNode> nodes) {
        List<Group> kernels = new ArrayList<>();
        for (int first = 0, end = 1; first < nodes.size(); first = end++) {
            while (end < nodes.size() && joins(nodes.subList(first, end + 1))) {
                end++;
            }
            kernels.add(new FusedKernel(Task.of(nodes.subList(first, end))));
        }
        return kernels;
    }

    @Override
    public int steps() {
        return steps;
    }

    Schedule schedule() {
        return schedule;
    }

    /** Returns whether the last node should join the others, which are already joined. */
    private static boolean joins(List<KernelNode> nodes) {
        int last = nodes.size() - 1;
        Task joined = Task.of(nodes);
        if (!isPossible(joined) || argumentBytes(nodes) > MOST_ARGUMENT_BYTES) {
            return false;
        }
        if (joined.leadIn().size() == last) {
            return LeadInCost.pays(joined);
        }
        Task earlier = Task.of(nodes.subList(0, last));
        Task next = Task.of(nodes.subList(last, last + 1));
        TileShape earlierShape = TileShape.choose(earlier);
        TileShape nextShape = TileShape.choose(next);
        if (earlierShape == null) {
            return joined.last().isPointOperation() && !repeatsWork(joined);
        }
        TileShape shape = TileShape.choose(joined);
        if (shape == null || nextShape == null) {
            return false;
        }
        double apart = TileCost.time(earlier, earlierShape) + TileCost.time(next, nextShape);
        return TileCost.time(joined, shape) <= allowance(earlier, joined.last()) * apart;
    }

    /** Corrects the estimates by what the chains benchmark measures. */
    private static double allowance(Task earlier, Stage next) {
        if (next.isPointOperation() || earlier.stages().stream().allMatch(Stage::isPointOperation)) {
            // Estimates of point operations run high, since they count what a thread computes only once.
            return 1.65;
        }
        // Narrow samples leave little traffic to save, and the costly frame around the tiles is as many bytes wide.
        return switch (earlier.output().type()) {
            case U8 -> 0.6;
            case U16, S16 -> 0.72;
            case F32, F64 -> 1;
        };
    }

    private static boolean isPossible(Task task) {
        Stage next = task.last();
        Task.Input input = next.firstInput();
        boolean endsLeadIn = task.followers().isEmpty();
        boolean canRead = !input.format().halfSize() && (endsLeadIn || (!input.sampler() && input.small()));
        // A kernel's result cannot become the alpha that the destination only copies.
        boolean computesAlpha = next.hasAlpha() && input.format().layout() == Layout.C4;
        boolean samplesAlpha = !endsLeadIn
                && task.first().hasAlpha()
                && task.first().firstInput().sampler();
        List<Stage> all = task.all();
        boolean halfSize =
                all.get(0).inputs().stream().anyMatch(any -> any.format().halfSize());
        // A thread that faults in a lead-in leaves others with junk, on which a loop might never end.
        boolean mayHang = !task.leadIn().isEmpty()
                && RunSchedule.suits(task)
                && task.stages().stream()
                        .anyMatch(stage -> stage.kernel().traits().hasOpenLoop());
        return canRead
                && !mayHang
                && !computesAlpha
                && !samplesAlpha
                && (next.isPointOperation() || !halfSize)
                && all.size() <= MOST_STAGES
                && all.stream().mapToInt(stage -> stage.reducers().size()).sum() <= MOST_REDUCERS
                && task.addedSampleCost() <= MOST_ADDED_OPERATIONS;
    }

    /** Outside a tile, every channel of the result would read the first stage's cells for all channels again. */
    private static boolean repeatsWork(Task task) {
        boolean onlyReduces =
                RunSchedule.suits(task) && task.first().kernel().traits().reads() == 0;
        return !onlyReduces && task.last().readsAllChannels() && task.output().channels() > 1;
    }

    private static int argumentBytes(List<KernelNode> nodes) {
        return nodes.stream()
                .mapToInt(node ->
                        new Arguments(Task.of(List.of(node)), true).struct().size())
                .sum();
    }
}
