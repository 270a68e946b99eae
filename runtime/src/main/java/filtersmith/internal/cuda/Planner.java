package filtersmith.internal.cuda;

import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Merging;
import filtersmith.internal.backend.Wiring;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.schedule.AccumulatorKind;
import filtersmith.internal.cuda.schedule.Fusion;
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
    private record Variants(Alpha alpha, boolean tiled, boolean vast, int shrinking, List<Object> typesAndLayouts) {}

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
        return node.binding()
                .derived(
                        new Variants(
                                node.alpha(),
                                node.tiled(),
                                AccumulatorKind.isVast(node),
                                StageKind.shrinkingOf(node),
                                parts),
                        HashedKind.class,
                        () -> {
                            StageKind stage = StageKind.of(node);
                            return new HashedKind(stage.hashCode(), stage);
                        });
    }

    @Override
    public List<List<Integer>> divide(Wiring<HashedKind> graph) {
        return Merging.byCost(
                graph, Fusion.MOST_STAGES, group -> Fusion.microseconds(taskOf(group), CudaGroup::argumentBytes));
    }

    @Override
    public Group groupOf(Wiring<HashedKind> group) {
        return new CudaGroup(taskOf(group));
    }

    private static Task taskOf(Wiring<HashedKind> group) {
        List<Task.Source> sources = new ArrayList<>();
        for (int step = 0; step < group.steps(); step++) {
            for (int parameter = 0; parameter < group.parameters(step); parameter++) {
                int value = group.source(step, parameter);
                sources.add(
                        group.isInput(value) ? new Task.Source(true, value) : Task.Source.stage(group.stepOf(value)));
            }
        }
        return Task.of(group.kinds().stream().map(HashedKind::stage).toList(), sources, group.outputs());
    }
}
