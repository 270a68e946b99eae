package filtersmith.pipelines;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Merging;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.Tallies;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Wiring;
import filtersmith.internal.backend.heap.HostBackend;
import filtersmith.internal.cpu.CpuBackend;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Primitive;
import filtersmith.internal.graph.Tally;
import java.util.List;

/** Joins all that it can, up to a few steps, and then runs them one by one. It declines some widths. */
final class EagerBackend extends HostBackend {
    private static final Group UNLESS_NARROW = new Group() {
        @Override
        public boolean suits(Pass pass) {
            return pass.stored(0).area().width() != 5;
        }
    };

    private static final Grouping<Integer> EAGER = new Grouping<>() {
        @Override
        public Integer kindOf(KernelNode node) {
            return node.name().length();
        }

        @Override
        public List<List<Integer>> divide(Wiring<Integer> graph) {
            // Which are refused is arbitrary, so that groups are cut in odd places.
            return Merging.byCost(
                    graph, 7, group -> group.steps() > 2 && group.hashCode() % 3 == 0 ? Double.POSITIVE_INFINITY : 1);
        }

        @Override
        public Group groupOf(Wiring<Integer> group) {
            return UNLESS_NARROW;
        }
    };

    private final Backend cpu = new CpuBackend(1);

    @Override
    public String name() {
        return "eager";
    }

    @Override
    public String description() {
        return name();
    }

    @Override
    public Grouping<?> grouping() {
        return EAGER;
    }

    @Override
    protected void compute(Call call) {
        Pass.Step step = call.pass().steps().get(0);
        cpu.run(new Call(Pass.alone(cpu.grouping(), step.node(), step.computed()), call.inputs(), call.outputs()));
    }

    @Override
    protected Tally tallyOf(Call call) {
        compute(call);
        return Tallies.download(cpu, call.tally(), call.output().memory());
    }

    @Override
    protected void computePrimitive(Primitive operation, List<View> inputs, View output) {
        cpu.run(operation, inputs, output);
    }
}
