package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.InputNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import java.util.List;
import java.util.function.Supplier;

/** Compiles the kernels that a later call will need, and runs nothing. */
final class Ahead {
    private Ahead() {}

    static void compile(ImageFilter filter, Shape input, Device device) {
        Backend backend = requireNonNull(device, "device").backend();
        compile(filter, device, List.of(Views.unallocated(backend, input)));
    }

    static void compile(ImageFilter filter, List<? extends Image> inputs) {
        List<View> views = Runner.viewsOf(filter, inputs, null);
        compile(filter, inputs.get(0).device(), views);
    }

    private static void compile(ImageFilter filter, Device device, List<View> inputs) {
        ImageFilter first = Chain.firstSegmentOf(filter);
        if (Recording.knows(first)) {
            compile(
                    () -> first instanceof Graph<?, ?> graph
                            ? Recording.ofBundle(graph, graph::applyTo, device, inputs)
                            : Recording.of(first, device, inputs, null),
                    device);
        }
    }

    /** A graph that looks back has other kernels on its first frame than on those after it. */
    static void compile(Supplier<Recording> record, Device device) {
        try (FrameSequence sequence = FrameSequence.start()) {
            if (sequence.next(() -> compileFrame(record, device))) {
                sequence.next(() -> compileFrame(record, device));
            }
        }
    }

    private static boolean compileFrame(Supplier<Recording> record, Device device) {
        try (Recording recording = record.get()) {
            compile(recording, device.backend());
            if (recording.looksBack()) {
                recording.past().leaveBlanks(device);
            }
            return recording.looksBack();
        }
    }

    private static void compile(Recording recording, Backend backend) {
        Dataflow flow = recording.flow();
        List<View> inputs = recording.placesOfInputs();
        recording.plan().compile(backend, inputs);
        Node result = flow.results().get(0);
        if (flow.results().size() == 1 && !result.measures() && result.shape().layout() == Layout.AC4) {
            // A call into an existing image keeps its alpha, which takes another last kernel.
            InputNode target = Recording.target(View.outline(result.shape()));
            Plan.of(backend, flow.moved(inputs.get(0).domain(), target)).compile(backend, inputs);
        }
    }
}
