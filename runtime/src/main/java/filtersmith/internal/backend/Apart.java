package filtersmith.internal.backend;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.KernelNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a call step by step, through temporary images. It defines what a call of several steps means. */
public final class Apart {
    private final Backend backend;
    private final Call call;
    private final Wiring<?> wiring;
    /** By value, each from its node's own corner. */
    private final Map<Integer, View> held = new HashMap<>();

    private final Map<Integer, Memory> temporaries = new HashMap<>();

    private Apart(Backend backend, Call call) {
        this.backend = backend;
        this.call = call;
        wiring = call.pass().wiring();
    }

    public static void run(Backend backend, Call call) {
        Apart apart = new Apart(backend, call);
        try {
            int outputs = 0;
            for (int step = 0; step < apart.wiring.steps(); step++) {
                apart.run(step, apart.wiring.isOutput(step) ? call.outputs().get(outputs++) : apart.temporary(step));
            }
        } finally {
            apart.temporaries.values().forEach(Memory::close);
        }
    }

    private View temporary(int index) {
        Pass.Step step = call.pass().steps().get(index);
        View view = Views.allocateTemporary(backend, step.node().shape().of(step.area()));
        temporaries.put(wiring.valueOf(index), view.memory());
        return view;
    }

    private void run(int index, View output) {
        Pass.Step step = call.pass().steps().get(index);
        KernelNode node = step.node();
        Pass alone = Pass.alone(backend.grouping(), node, step.computed());
        List<View> inputs = new ArrayList<>();
        for (int i = 0; i < wiring.parameters(index); i++) {
            int source = wiring.source(index, i);
            View view = wiring.isInput(source) ? call.held(index, i) : requireNonNull(held.get(source));
            inputs.add(alone.place(i, view));
        }
        backend.run(new Call(alone, inputs, output));
        held.put(
                wiring.valueOf(index),
                output.clipped().holding(step.computed(), node.shape().area()));
        for (int i = 0; i < wiring.parameters(index); i++) {
            List<Integer> readers = wiring.readers(wiring.source(index, i));
            if (readers.get(readers.size() - 1) == index) {
                temporaries.getOrDefault(wiring.source(index, i), Memory.NONE).close();
            }
        }
    }
}
