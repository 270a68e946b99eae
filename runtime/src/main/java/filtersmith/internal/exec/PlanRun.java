package filtersmith.internal.exec;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.copy.ImageCopies;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.List;

/** Runs a plan once. It takes each intermediate from a pool, and gives it back after its last reader. */
final class PlanRun implements AutoCloseable {
    private final Plan plan;
    private final Backend backend;
    private final List<View> inputs;
    private final Buffers buffers;

    /** Says where a pass writes one of the results. */
    private interface Placement {
        View of(Node result, int pass);
    }

    private PlanRun(Plan plan, Backend backend, List<View> inputs) {
        this.plan = plan;
        this.backend = backend;
        this.inputs = inputs;
        buffers = new Buffers(plan.flow(), inputs);
    }

    static void into(Plan plan, Backend backend, List<View> inputs, List<View> destinations) {
        try (PlanRun run = new PlanRun(plan, backend, inputs)) {
            run.into(destinations);
        }
    }

    static List<View> intoNew(Plan plan, Backend backend, List<View> inputs, boolean temporary) {
        try (PlanRun run = new PlanRun(plan, backend, inputs)) {
            return run.intoNew(temporary);
        }
    }

    private void into(List<View> destinations) {
        List<Node> results = plan.flow().results();
        // By result: where it is written, if that is shaped like its destination.
        View[] written = new View[results.size()];
        runPasses((result, pass) -> {
            if (!plan.isComputedAsWanted(result)) {
                return allocate(result, true);
            }
            int index = plan.resultIndexOf(result);
            written[index] = safePlace(result, pass, destinations.get(index));
            return written[index];
        });
        for (int i = 0; i < written.length; i++) {
            if (written[i] == null) {
                ImageCopies.copy(backend, buffers.of(results.get(i), plan.wanted()), backend, destinations.get(i));
            } else if (!written[i].equals(destinations.get(i))) {
                backend.copy(written[i].rows(), destinations.get(i).rows());
            }
        }
    }

    /**
     * Returns a destination, or a place aside if it overlaps an input that is yet to be read. On the heap any input counts,
     * since an interrupt may stop a pass halfway, which must not cost the caller an input.
     */
    private View safePlace(Node result, int pass, View destination) {
        if (!plan.spoils(inputs, destination, backend.accelerator() == null ? 0 : pass)) {
            return destination;
        }
        View aside = Views.allocateAside(backend, destination);
        buffers.own(result, aside.memory());
        if (result instanceof KernelNode kernel && kernel.alpha() == Alpha.KEPT) {
            backend.copy(destination.rows(), aside.rows());
        }
        return aside;
    }

    private List<View> intoNew(boolean temporary) {
        runPasses(
                (result, pass) -> allocate(result, temporary || result.measures() || !plan.isComputedAsWanted(result)));
        List<View> results = new ArrayList<>(plan.flow().results().size());
        try {
            for (Node result : plan.flow().results()) {
                View view = buffers.of(result, plan.wanted());
                if (plan.isComputedAsWanted(result) && buffers.release(result)) {
                    results.add(view);
                } else {
                    // It is an input, is returned twice, or was computed with neighbours that a later window read.
                    results.add(Views.allocate(backend, view.shape(), false));
                    backend.copy(view.rows(), results.get(results.size() - 1).rows());
                }
            }
            return results;
        } catch (RuntimeException | Error e) {
            results.forEach(result -> result.memory().close());
            throw e;
        }
    }

    private void runPasses(Placement results) {
        for (int index = 0; index < plan.passCount(); index++) {
            PlannedPass pass = plan.passes().get(index);
            List<Node> targets = pass.targets();
            View[] outputs = new View[targets.size()];
            for (int i = 0; i < outputs.length; i++) {
                Node target = targets.get(i);
                boolean isResult = plan.resultIndexOf(target) >= 0;
                outputs[i] = isResult ? results.of(target, index) : allocate(target, true);
                buffers.hold(target, plan.bounds().of(target), outputs[i]);
            }
            pass.run(backend, pass.inputs(buffers.views), List.of(outputs));
            List<Node> sources = pass.sources();
            for (int i = 0; i < sources.size(); i++) {
                if (plan.diesAt(sources.get(i), index)) {
                    buffers.free(sources.get(i));
                }
            }
        }
    }

    private View allocate(Node node, boolean temporary) {
        Shape shape = plan.storedShape(node);
        View view = temporary ? Views.allocateTemporary(backend, shape) : Views.allocate(backend, shape, false);
        buffers.own(node, view.memory());
        return view;
    }

    @Override
    public void close() {
        buffers.close();
    }
}
