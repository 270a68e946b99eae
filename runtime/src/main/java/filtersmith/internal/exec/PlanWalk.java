package filtersmith.internal.exec;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.PrimitiveCall;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.graph.Loop;
import filtersmith.internal.graph.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Goes through the passes of a plan as a run would, with no pixels. */
final class PlanWalk {
    private PlanWalk() {}

    /** Has the back end compile all that a run will ask of it. Results with no destination go into new images. */
    static void prepare(Plan plan, Backend backend, List<View> inputs, List<View> destinations) {
        List<List<Call>> calls = new ArrayList<>(plan.passCount());
        List<PrimitiveCall> primitives = new ArrayList<>(0);
        walk(
                plan,
                inputs,
                node -> {
                    int index = plan.resultIndexOf(node);
                    boolean given = index >= 0 && !destinations.isEmpty() && plan.isComputedAsWanted(node);
                    return given && !plan.spoils(inputs, destinations.get(index), plan.passCount() - 1)
                            ? destinations.get(index)
                            : Views.unallocated(backend, plan.storedShape(node));
                },
                call -> calls.add(List.of(call)),
                call -> {
                    if (call.operation() instanceof Loop.Result result) {
                        prepare(Plan.of(backend, result.loop().round()), backend, call.inputs(), List.of());
                    } else {
                        primitives.add(call);
                    }
                });
        backend.prepare(calls, primitives);
    }

    /** Passes on what a run would ask of its back end, given the image into which each node is written. */
    static void walk(
            Plan plan,
            List<View> inputs,
            Function<Node, View> place,
            Consumer<Call> calls,
            Consumer<PrimitiveCall> primitives) {
        Buffers buffers = new Buffers(plan.flow(), inputs);
        for (PlannedPass pass : plan.passes()) {
            List<View> outputs = new ArrayList<>(pass.targets().size());
            for (Node target : pass.targets()) {
                outputs.add(place.apply(target));
                buffers.hold(target, plan.bounds().of(target), outputs.get(outputs.size() - 1));
            }
            if (pass instanceof PlacedPass placed) {
                calls.accept(placed.call(placed.inputs(buffers.views), outputs));
            } else if (pass instanceof PrimitivePass primitive) {
                primitives.accept(new PrimitiveCall(
                        primitive.nodes().get(0).operation(), pass.inputs(buffers.views), outputs.get(0)));
            }
        }
    }
}
