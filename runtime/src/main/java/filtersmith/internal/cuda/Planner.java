package filtersmith.internal.cuda;

import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.schedule.AccumulatorKind;
import filtersmith.internal.cuda.schedule.Fusion;
import filtersmith.internal.cuda.schedule.Schedule;
import filtersmith.internal.cuda.schedule.StageKind;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.List;

/** Joins filters into kernels, and chooses a schedule for each. It needs no GPU. */
public final class Planner implements Grouping {
    public static final Planner INSTANCE = new Planner();

    /** All that a node adds to its filter's arguments. */
    private record Variants(Alpha alpha, boolean tiled, boolean vast, List<Object> typesAndLayouts) {}

    /** Saves hashing a kind at every call. */
    private record HashedKind(int hash, StageKind stage) {
        @Override
        public int hashCode() {
            return hash;
        }
    }

    private Planner() {}

    @Override
    public Object kindOf(KernelNode node) {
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
    public List<Group> divide(List<KernelNode> line) {
        List<StageKind> stages =
                line.stream().map(node -> ((HashedKind) kindOf(node)).stage()).toList();
        return Fusion.divide(stages, CudaGroup::argumentBytes).stream()
                .<Group>map(task -> new CudaGroup(Schedule.candidates(task)))
                .toList();
    }
}
