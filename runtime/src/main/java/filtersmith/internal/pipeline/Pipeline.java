package filtersmith.internal.pipeline;

import static java.util.Objects.requireNonNull;

import filtersmith.Chain;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.internal.Access;
import filtersmith.internal.Binding;
import filtersmith.internal.Memory;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filters in a row, each of which reads the result of the one before. */
public final class Pipeline {
    private final List<Step> steps;
    private final List<Segment> segments = new ArrayList<>();

    Pipeline(List<Step> steps) {
        this.steps = steps;
        List<Binding> generated = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            Binding binding = steps.get(i).binding();
            if (binding == null) {
                segments.add(new OtherFilter(steps.get(i)));
                continue;
            }
            generated.add(binding);
            if (i + 1 == steps.size() || steps.get(i + 1).binding() == null) {
                segments.add(new Kernels(List.copyOf(generated)));
                generated.clear();
            }
        }
    }

    /** Refuses steps through which no image could pass. */
    public static Pipeline of(List<ImageFilter> filters) {
        List<Step> steps = filters.stream().map(Step::of).toList();
        Compatibility.check(steps);
        return new Pipeline(steps);
    }

    /** Returns a filter, or the steps of a chain. */
    public static List<ImageFilter> stepsOf(ImageFilter filter) {
        return filter instanceof Chain chain ? chain.steps() : List.of(filter);
    }

    List<Step> steps() {
        return steps;
    }

    /** Returns the output, which is allocated if it is null. */
    public Image run(List<? extends Image> inputs, @Nullable Image output) {
        return run(inputs, output, Shift.NONE);
    }

    Image run(List<? extends Image> inputs, @Nullable Image output, Shift shift) {
        int last = segments.size() - 1;
        if (last == 0) {
            return segments.get(0).run(inputs, output, false, shift);
        }
        List<View> views = viewsOf(inputs);
        if (output != null) {
            requireOn(inputs.get(0).device(), output);
        }
        outline(views, output == null ? null : Access.view(output));
        Image result = segments.get(0).run(inputs, null, true, shift);
        // A user's own filter may hand back the image that it was given, or a region of it.
        Image owner = inputs.contains(result) ? null : result;
        try {
            for (int i = 1; i <= last; i++) {
                Image earlier = result;
                Memory read = Access.view(earlier).memory();
                result = segments.get(i).run(List.of(earlier), i == last ? output : null, i < last, shift.afterFirst());
                if (Access.view(result).memory() != read) {
                    close(owner);
                    owner = result;
                }
            }
            if (result == owner) {
                owner = null;
                return result;
            }
            return output != null ? output : copyOf(result);
        } finally {
            close(owner);
        }
    }

    private static void close(@Nullable Image image) {
        if (image != null) {
            image.close();
        }
    }

    private static Image copyOf(Image image) {
        Image copy = Image.allocate(image.type(), image.layout(), image.width(), image.height(), image.device());
        image.copyTo(copy);
        return copy;
    }

    /** Checks the images as far as the steps are known, and returns an outline of the result if all are. */
    @Nullable
    View outline(List<View> inputs, @Nullable View output) {
        View result = null;
        for (int i = 0; i < segments.size() && (i == 0 || result != null); i++) {
            result = segments.get(i)
                    .outline(result == null ? inputs : List.of(result), i == segments.size() - 1 ? output : null);
        }
        return result;
    }

    /** Filters each input into the output of the same index. */
    public void runEach(List<? extends Image> inputs, List<? extends Image> outputs) {
        Image[] from = requireNonNull(inputs, "inputs").toArray(new Image[0]);
        Image[] to = requireNonNull(outputs, "outputs").toArray(new Image[0]);
        if (from.length != to.length) {
            throw new IllegalArgumentException("There are " + from.length + " inputs, but " + to.length
                    + " outputs. Give one output for each input.");
        }
        if (segments.size() == 1 && segments.get(0) instanceof Kernels kernels && ManyImages.run(kernels, from, to)) {
            return;
        }
        for (int i = 0; i < from.length; i++) {
            checkPair(i, requireNonNull(from[i], "input"), requireNonNull(to[i], "output"));
        }
        for (int i = 0; i < from.length; i++) {
            run(List.of(from[i]), to[i]);
        }
    }

    private void checkPair(int index, Image input, Image output) {
        try {
            outline(List.of(Access.view(input)), Access.view(output));
            // An unknown filter by itself, such as a tiled one, may take its images from any devices.
            if (steps.size() > 1 || steps.get(0).isKnown()) {
                requireOn(input.device(), output);
            }
        } catch (IllegalArgumentException e) {
            throw ManyImages.ofImage(index, e);
        }
    }

    public String plan(List<? extends Image> inputs) {
        List<View> views = viewsOf(inputs);
        Device device = inputs.get(0).device();
        StringBuilder text = new StringBuilder(Views.describe(views.get(0)) + " on " + device + ":");
        int passes = 0;
        for (Segment segment : segments) {
            for (String pass : segment.plan(Access.backend(device), views)) {
                text.append("\n  ").append(++passes).append(". ").append(pass);
            }
            View result = segment.outline(views, null);
            if (result == null) {
                return text
                        + (segment == segments.get(segments.size() - 1) ? "" : "\n  The rest depends on its result.");
            }
            views = List.of(result);
        }
        return text.toString();
    }

    static List<View> viewsOf(List<? extends Image> images) {
        if (requireNonNull(images, "inputs").isEmpty()) {
            throw new IllegalArgumentException("A filter needs an input image, but was given none.");
        }
        return images.stream()
                .map(image -> Access.view(requireNonNull(image, "input")))
                .toList();
    }

    private static void requireOn(Device device, Image output) {
        if (output.device() != device) {
            throw new IllegalArgumentException(
                    "A filter needs all its images on one Device object, but its input is on "
                            + device + " and its output on a different one, " + output.device()
                            + ". Move one with copyTo(Image).");
        }
    }
}
