package filtersmith.internal.exec;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.AccumulatorDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A pass, and the parts of a graph's images that it reads and writes.
 *
 * @param frame the pixels of the first step that lie under the output
 * @param written the pixels of the last step that it computes
 */
record PlacedPass(Pass pass, KernelNode first, Area frame, KernelNode last, Area written) implements PlannedPass {
    static PlacedPass of(Group group, List<KernelNode> nodes, Bounds bounds) {
        KernelNode last = nodes.get(nodes.size() - 1);
        Area written = bounds.of(last);
        Area frame = written;
        Alpha alpha = last.alpha();
        Pass.Step[] steps = new Pass.Step[nodes.size()];
        for (int i = nodes.size() - 1; i >= 0; i--) {
            KernelNode node = nodes.get(i);
            int x = node.x() + frame.x();
            int y = node.y() + frame.y();
            View picture = null;
            if (i > 0) {
                KernelNode source = nodes.get(i - 1);
                Area held = bounds.of(source);
                frame = node.samples(0) ? held : frame;
                picture = View.outline(source.shape().of(held)).holding(held, frame);
                // An opaque alpha is opaque in every type.
                alpha = alpha == Alpha.CARRIED && source.alpha() == Alpha.OPAQUE ? Alpha.OPAQUE : alpha;
            }
            steps[i] = new Pass.Step(node, x, y, picture);
        }
        KernelNode first = nodes.get(0);
        int alphaX = written.x() - (first.samples(0) ? 0 : frame.x());
        int alphaY = written.y() - (first.samples(0) ? 0 : frame.y());
        return new PlacedPass(new Pass(group, List.of(steps), alpha, alphaX, alphaY), first, frame, last, written);
    }

    @Override
    public List<Node> sources() {
        return first.inputs();
    }

    @Override
    public String describe() {
        return pass.names() + " -> "
                + (last.measures()
                        ? last.kernel().accumulators().stream()
                                .map(AccumulatorDefinition::name)
                                .collect(Collectors.joining(", "))
                        : last.shape().variant());
    }

    @Override
    public List<View> inputs(@Nullable View[] held) {
        View[] views = new View[first.inputs().size()];
        for (int i = 0; i < views.length; i++) {
            Node source = first.inputs().get(i);
            View view = requireNonNull(held[source.id()]);
            view = first.seesOnlyRegion(i) ? view.clipped() : view;
            Footprint footprint = first.binding().footprint(i);
            if (footprint instanceof Footprint.Whole) {
                views[i] = view;
            } else {
                views[i] = view.region(footprint instanceof Footprint.Halved ? frame.halved() : frame);
            }
        }
        return List.of(views);
    }

    @Override
    public Shape outputShape() {
        return last.measures() ? last.tally().shape() : last.shape().of(written);
    }

    @Override
    public void run(Backend backend, List<View> inputs, View output) {
        if (last.measures()) {
            backend.measure(new Call(pass, inputs, View.outline(last.shape().of(written))), output.memory());
        } else {
            backend.run(new Call(pass, inputs, output));
        }
    }

    @Override
    public void hold(@Nullable View[] held, View output) {
        held[last.id()] =
                last.measures() ? output : output.holding(written, last.shape().area());
    }

    /** Returns this pass with a node in the place of the one that has its id and its shape. */
    PlacedPass with(KernelNode node) {
        List<Pass.Step> steps = new ArrayList<>(pass.steps());
        steps.replaceAll(
                step -> step.node().id() == node.id() ? new Pass.Step(node, step.x(), step.y(), step.picture()) : step);
        Pass other = new Pass(pass.group(), steps, pass.alpha(), pass.alphaX(), pass.alphaY());
        return new PlacedPass(
                other, steps.get(0).node(), frame, steps.get(steps.size() - 1).node(), written);
    }
}
