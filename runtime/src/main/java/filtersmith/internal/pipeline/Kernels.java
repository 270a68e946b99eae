package filtersmith.internal.pipeline;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.Binding;
import filtersmith.internal.Call;
import filtersmith.internal.Dispatcher;
import filtersmith.internal.Fusion;
import filtersmith.internal.Operands;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import filtersmith.spi.FilterDefinition;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Consecutive generated filters, which a back end may fuse. */
final class Kernels implements Segment {
    private final List<Binding> bindings;
    private final Map<Variant, List<Fusion>> fusions = new ConcurrentHashMap<>();

    /** All that a division into passes depends on. The first and last image decide the variants between them. */
    private record Variant(Class<?> backend, List<PixelType> types, List<Layout> layouts, int alphaInput) {}

    Kernels(List<Binding> bindings) {
        this.bindings = bindings;
    }

    @Override
    public View outline(List<View> inputs, @Nullable View output) {
        return calls(inputs, output, Shift.NONE).get(bindings.size() - 1).output();
    }

    @Override
    public List<String> plan(Backend backend, List<View> inputs) {
        return passes(backend, inputs, null, Shift.NONE).stream()
                .map(pass -> pass.filterNames() + " -> "
                        + Views.variant(pass.output().type(), pass.output().layout()))
                .toList();
    }

    @Override
    public Image run(List<? extends Image> inputs, @Nullable Image output, boolean temporary, Shift shift) {
        FilterDefinition definition = bindings.get(0).definition();
        Image[] images = Operands.inputs(definition, inputs);
        Device device = (output == null ? images[0] : output).device();
        Backend backend = Access.backend(device);
        try {
            List<View> views = Operands.views(definition, images, device);
            List<Call> passes = passes(backend, views, output == null ? null : Access.view(output), shift);
            View result = Dispatcher.execute(backend, passes.get(0), temporary || passes.size() > 1);
            for (int i = 1; i < passes.size(); i++) {
                View earlier = result;
                try {
                    Call pass = passes.get(i).on(List.of(earlier), passes.get(i).output());
                    result = Dispatcher.execute(backend, pass, temporary || i < passes.size() - 1);
                } finally {
                    earlier.memory().close();
                }
            }
            return output == null ? Access.adopt(device, result) : output;
        } finally {
            Reference.reachabilityFence(images);
            Reference.reachabilityFence(output);
        }
    }

    /** Checks everything, and returns a call for each kernel, with outlines for the images between them. */
    List<Call> passes(Backend backend, List<View> inputs, @Nullable View output, Shift shift) {
        List<Call> calls = calls(inputs, output, shift);
        if (calls.size() == 1) {
            return calls;
        }
        List<Call> passes = new ArrayList<>();
        int first = 0;
        for (Fusion fusion : fusions.computeIfAbsent(variantOf(backend, calls), unused -> backend.fuse(calls))) {
            passes.add(join(fusion, calls.subList(first, first + fusion.steps())));
            first += fusion.steps();
        }
        return passes;
    }

    private List<Call> calls(List<View> inputs, @Nullable View output, Shift shift) {
        List<Call> calls = new ArrayList<>(bindings.size());
        int last = bindings.size() - 1;
        calls.add(Dispatcher.resolve(bindings.get(0), inputs, last == 0 ? output : null)
                .shifted(shift.firstX(), shift.firstY()));
        for (int i = 1; i <= last; i++) {
            Call earlier = calls.get(i - 1);
            try {
                calls.add(Dispatcher.resolve(bindings.get(i), List.of(earlier.output()), i == last ? output : null)
                        .shifted(shift.laterX(), shift.laterY()));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "In this chain, " + earlier.filterNames() + " gives a " + Views.describe(earlier.output())
                                + " image. " + e.getMessage(),
                        e);
            }
        }
        return calls;
    }

    private static Variant variantOf(Backend backend, List<Call> calls) {
        List<PixelType> types = new ArrayList<>();
        List<Layout> layouts = new ArrayList<>();
        List<View> ends = new ArrayList<>(calls.get(0).inputs());
        ends.add(calls.get(calls.size() - 1).output());
        for (View view : ends) {
            types.add(view.type());
            layouts.add(view.layout());
        }
        return new Variant(backend.getClass(), types, layouts, calls.get(0).alphaInput());
    }

    private static Call join(Fusion fusion, List<Call> calls) {
        Call first = calls.get(0);
        if (calls.size() == 1) {
            return first;
        }
        boolean allLendAlpha = true;
        for (Call call : calls) {
            allLendAlpha &= call.alphaInput() == 0;
        }
        return new Call(
                first.binding(),
                first.kernel(),
                first.inputs(),
                calls.get(calls.size() - 1).output(),
                first.x(),
                first.y(),
                allLendAlpha ? 0 : Call.KEEP_ALPHA,
                new Call.Fused(fusion, calls.subList(1, calls.size())));
    }
}
