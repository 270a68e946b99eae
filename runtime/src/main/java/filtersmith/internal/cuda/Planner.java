package filtersmith.internal.cuda;

import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Wiring;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.schedule.AccumulatorKind;
import filtersmith.internal.cuda.schedule.Fusion;
import filtersmith.internal.cuda.schedule.Schedule;
import filtersmith.internal.cuda.schedule.StageKind;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.List;

/** Joins filters into kernels, and chooses a schedule for each. It needs no GPU. */
public final class Planner implements Grouping<Planner.HashedKind> {
    public static final Planner INSTANCE = new Planner();

    /** All that a node adds to its filter's arguments. */
    private record Variants(Alpha alpha, boolean tiled, boolean vast, List<Object> typesAndLayouts) {}

    /** Saves hashing a kind at every call. */
    public record HashedKind(int hash, StageKind stage) {
        @Override
        public int hashCode() {
            return hash;
        }
    }

    private Planner() {}

    @Override
    public HashedKind kindOf(KernelNode node) {
        List<Object> parts = new ArrayList<>();
        for (int i = 0; i <= node.inputs().size(); i++) {
            Shape shape = i == 0 ? node.shape() : node.inputs().get(i - 1).shape();
            parts.add(shape.type());
            parts.add(shape.layout());
        }
        return node.binding().derived(new Variants(node.alpha(), node.tiled(), AccumulatorKind.isVast(node), parts), HashedKind.class, () -> {
            StageKind stage = StageKind.of(node);
            return new HashedKind(stage.hashCode(), stage);
        });
    }

    @Override
    public List<List<Integer>> divide(Wiring<HashedKind> graph) {
        List<List<Integer>> groups = new ArrayList<>();
        for (List<Integer> line : linesOf(graph)) {
            int first = 0;
            for (Task task : Fusion.divide(stagesOf(graph.part(line)), CudaGroup::argumentBytes)) {
                groups.add(line.subList(first, first + task.stages().size()));
                first += task.stages().size();
            }
        }
        return groups;
    }

    /** Within a line, each step reads only the one before, and is its only reader. */
    private static List<List<Integer>> linesOf(Wiring<HashedKind> graph) {
        List<List<Integer>> lines = new ArrayList<>();
        int[] lineOf = new int[graph.steps()];
        for (int step = 0; step < lineOf.length; step++) {
            int source = graph.stepOf(graph.source(step, 0));
            boolean follows = graph.parameters(step) == 1
                    && source >= 0
                    && !graph.isOutput(source)
                    && graph.readers(graph.valueOf(source)).size() == 1
                    && graph.part(List.of(source, step)).inputs() == graph.parameters(source);
            lineOf[step] = follows ? lineOf[source] : lines.size();
            if (!follows) {
                lines.add(new ArrayList<>());
            }
            lines.get(lineOf[step]).add(step);
        }
        return lines;
    }

    @Override
    public Group groupOf(Wiring<HashedKind> group) {
        return new CudaGroup(Schedule.candidates(Task.of(stagesOf(group))));
    }

    private static List<StageKind> stagesOf(Wiring<HashedKind> line) {
        return line.kinds().stream().map(HashedKind::stage).toList();
    }
}
