package filtersmith.internal.cpu.fusion;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Wiring;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Gives each step of a group the call that it would get alone, so that it counts and rounds as it then would. */
final class StepCalls {
    private final Call call;
    private final Wiring<?> wiring;
    private final List<Pass> passes;

    StepCalls(Call call) {
        this.call = call;
        this.wiring = call.pass().wiring();
        this.passes = call.pass().steps().stream()
                .map(step -> Pass.alone(Grouping.APART, step.node(), step.computed()))
                .toList();
    }

    /** Takes what stands for the memory of each step's result. */
    Call of(int index, IntFunction<Memory> memories) {
        Pass alone = passes.get(index);
        List<View> inputs = new ArrayList<>();
        for (int i = 0; i < wiring.parameters(index); i++) {
            inputs.add(alone.place(i, held(index, i, memories)));
        }
        View output = wiring.isOutput(index)
                ? call.outputs().get(wiring.outputs().indexOf(index))
                : View.outline(shapeOf(index));
        return new Call(alone, inputs, output);
    }

    /** Returns the image that a step's area would be. */
    Shape shapeOf(int index) {
        Pass.Step step = call.pass().steps().get(index);
        return step.node().shape().of(step.area());
    }

    private View held(int index, int parameter, IntFunction<Memory> memories) {
        int source = wiring.source(index, parameter);
        if (wiring.isInput(source)) {
            return call.held(index, parameter);
        }
        int producer = wiring.stepOf(source);
        Pass.Step step = call.pass().steps().get(producer);
        Shape shape = shapeOf(producer);
        return View.whole(memories.apply(producer), 0, shape.rowBytes(), shape)
                .holding(step.computed(), step.node().shape().area());
    }
}
