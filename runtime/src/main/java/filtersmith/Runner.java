package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Lineage;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a filter that the library knows: records it, plans it, and gives the plan the caller's pixels. It keeps the last
 * plan, which the next call mostly fits. A {@code fixed} filter always records the same, and then need not be recorded.
 */
final class Runner {
    private final ImageFilter filter;
    private final boolean fixed;
    private final LastPlan last;

    Runner(ImageFilter filter, boolean fixed) {
        this(filter, fixed, new LastPlan());
    }

    Runner(ImageFilter filter, boolean fixed, LastPlan last) {
        this.filter = filter;
        this.fixed = fixed;
        this.last = last;
    }

    /** Returns the runner of a filter that records as this one's does, and so shares its last plan. */
    Runner namedAs(ImageFilter other) {
        return new Runner(other, fixed, last);
    }

    /** Filters into a new image or, within a graph's method, notes the call. */
    Image run(List<? extends Image> inputs) {
        Recording recording = Recording.current();
        return recording != null ? recording.through(filter, inputs, null) : execute(inputs, null);
    }

    void run(List<? extends Image> inputs, Image output) {
        execute(inputs, requireNonNull(output, "output"));
    }

    private Image execute(List<? extends Image> inputs, @Nullable Image output) {
        try {
            List<View> views = viewsOf(filter, inputs, output);
            Device device = inputs.get(0).device();
            View destination = output == null ? null : output.writableView();
            List<View> outputs = output == null ? List.of() : output.openViews();
            if (fixed) {
                return execute(fixedPlan(device, views, outputs), device, views, output);
            }
            try (Recording recording = Recording.of(filter, device, views, destination)) {
                Plan plan = planOf(recording, device.backend(), views, outputs);
                if (output == null) {
                    return Image.owning(device, recording.runIntoNew(plan).get(0));
                }
                recording.runInto(plan, outputs.get(0));
                return output;
            }
        } finally {
            Reference.reachabilityFence(inputs);
            Reference.reachabilityFence(output);
        }
    }

    /** Returns the runner of a filter that always records the same. */
    static @Nullable Runner ifFixed(ImageFilter filter) {
        Runner runner = filter instanceof GeneratedFilter generated
                ? generated.runner()
                : filter instanceof Chain chain ? chain.runner() : null;
        return runner != null && runner.fixed ? runner : null;
    }

    /** Plans a fixed filter, which captures no images. */
    Plan fixedPlan(Device device, List<View> inputs, List<View> outputs) {
        return last.ofFixed(
                device.backend(),
                inputs,
                outputs,
                () -> Recording.of(filter, device, inputs, outputs.isEmpty() ? null : outputs.get(0)));
    }

    Plan planOf(Recording recording, Backend backend, List<View> inputs, List<View> outputs) {
        return last.of(recording, backend, inputs, outputs);
    }

    private static Image execute(Plan plan, Device device, List<View> inputs, @Nullable Image output) {
        if (output == null) {
            return Image.owning(
                    device, plan.runIntoNew(device.backend(), inputs, false).get(0));
        }
        plan.runInto(device.backend(), inputs, output.openViews());
        return output;
    }

    /** Returns the pixels of the inputs, having checked that all the images share a device. */
    static List<View> viewsOf(Object filter, List<? extends Image> inputs, @Nullable Image output) {
        List<View> views = viewsOf(filter, inputs);
        checkOneDevice(filter, inputs, output);
        return views;
    }

    /** Does the same for a plan that is only described, so that the inputs may be outlines. */
    static List<View> placesOf(Object filter, List<? extends Image> inputs) {
        checkInputs(filter, inputs);
        List<View> views = inputs.stream().map(Image::placedView).toList();
        checkOneDevice(filter, inputs, null);
        return views;
    }

    private static void checkOneDevice(Object filter, List<? extends Image> inputs, @Nullable Image output) {
        Device device = inputs.get(0).device();
        for (int i = 1; i <= inputs.size(); i++) {
            Image other = i < inputs.size() ? inputs.get(i) : output;
            if (other != null && other.device() != device) {
                String name = i == inputs.size()
                        ? "its output"
                        : filter instanceof KernelFilter named
                                ? "'" + named.definition().inputs().get(i).name() + "'"
                                : "input " + i;
                throw new IllegalArgumentException(nameOf(filter) + " needs all its images on one Device object, but "
                        + name + " is on " + other.device() + " and its first input on a different one, " + device
                        + ". Move one with copyTo(Image).");
            }
        }
    }

    /** Returns the pixels of inputs on any devices. Keep the list reachable while they are in use. */
    static List<View> viewsOf(Object filter, List<? extends Image> inputs) {
        checkInputs(filter, inputs);
        if (inputs.size() == 1) {
            return requireNonNull(inputs.get(0), "input").openViews();
        }
        View[] views = new View[inputs.size()];
        for (int i = 0; i < views.length; i++) {
            views[i] = requireNonNull(inputs.get(i), "input").openView();
        }
        return List.of(views);
    }

    static void checkInputs(Object filter, List<? extends Image> inputs) {
        if (filter instanceof KernelFilter generated) {
            generated.checkInputs(inputs);
        } else if (requireNonNull(inputs, "inputs").isEmpty()) {
            throw new IllegalArgumentException(nameOf(filter) + " needs an input image, but was given none.");
        }
    }

    /** Takes images with or without pixels. */
    static Optional<Affine> toInput(ImageFilter filter, List<? extends Image> inputs) {
        checkInputs(filter, inputs);
        if (!Recording.knows(filter)) {
            return Optional.empty();
        }
        List<View> outlines =
                inputs.stream().map(input -> View.outline(input.shape())).toList();
        try (Recording recording = Recording.of(filter, inputs.get(0).device(), outlines, null)) {
            return Lineage.toInput(recording.flow());
        }
    }

    static String nameOf(Object filter) {
        return filter instanceof KernelFilter generated
                ? generated.definition().name()
                : filter instanceof Chain ? "A chain" : filter.toString();
    }

    static String titleOf(Image first) {
        return first.shape() + " on " + first.device();
    }

    /** Returns the text that {@code plan} shows. */
    static String describe(Image first, List<String> passes) {
        StringBuilder text = new StringBuilder(titleOf(first) + ":");
        for (int i = 0; i < passes.size(); i++) {
            text.append("\n  ").append(i + 1).append(". ").append(passes.get(i));
        }
        return text.toString();
    }
}
