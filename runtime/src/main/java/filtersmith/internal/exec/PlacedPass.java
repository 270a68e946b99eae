package filtersmith.internal.exec;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pass of kernels, and the nodes that its inputs and outputs are. */
record PlacedPass(Pass pass, List<Node> sources, List<Node> targets, boolean measures) implements PlannedPass {
    static PlacedPass of(Pass pass) {
        List<Node> sources = new ArrayList<>(pass.wiring().inputs());
        for (int input = 0; input < pass.wiring().inputs(); input++) {
            sources.add(pass.source(input));
        }
        List<Node> targets = new ArrayList<>(pass.outputs().size());
        boolean measures = false;
        for (int output = 0; output < pass.outputs().size(); output++) {
            targets.add(pass.stored(output).node());
            measures |= pass.stored(output).node().measures();
        }
        return new PlacedPass(pass, sources, targets, measures);
    }

    @Override
    public List<String> names() {
        return pass.steps().stream().map(step -> step.node().name()).toList();
    }

    @Override
    public List<View> inputs(@Nullable View[] held) {
        View[] views = new View[sources.size()];
        for (int i = 0; i < views.length; i++) {
            views[i] = pass.place(i, requireNonNull(held[sources.get(i).id()]));
        }
        return List.of(views);
    }

    @Override
    public void run(Backend backend, List<View> inputs, List<View> outputs) {
        backend.run(call(inputs, outputs));
    }

    Call call(List<View> inputs, List<View> outputs) {
        if (!measures) {
            return new Call(pass, inputs, outputs);
        }
        List<View> grids = new ArrayList<>(outputs);
        for (int i = 0; i < grids.size(); i++) {
            if (targets.get(i).measures()) {
                grids.set(
                        i,
                        View.grid(
                                targets.get(i).shape().of(pass.stored(i).area()),
                                outputs.get(i).memory()));
            }
        }
        return new Call(pass, inputs, grids);
    }

    /** Returns this pass with the nodes of a graph that differs only in its numbers. */
    PlacedPass withNodesOf(Dataflow flow) {
        List<Pass.Step> steps = new ArrayList<>(pass.steps());
        steps.replaceAll(step -> new Pass.Step(
                (KernelNode) flow.nodes().get(step.node().id()),
                step.frame(),
                step.area(),
                step.x(),
                step.y(),
                step.pictures()));
        return new PlacedPass(new Pass(pass.group(), pass.wiring(), steps, pass.outputs()), sources, targets, measures);
    }
}
