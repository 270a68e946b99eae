package filtersmith.internal.check;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.View;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.GeneratedFilter;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.Pin;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs one filter on a device and on the reference back end, and compares every byte of the destination. */
public final class Comparison {
    private final ImageFilter filter;
    private final FilterDefinition definition;
    private final Device device;
    private final double tolerance;

    public Comparison(ImageFilter filter, Device device, double tolerance) {
        if (!(filter instanceof GeneratedFilter generated)) {
            throw new IllegalArgumentException("Only a generated filter has a kernel method to compare with, and "
                    + filter + " is none. Check its steps one by one.");
        }
        this.filter = filter;
        this.definition = Access.binding(generated).definition();
        this.device = device;
        this.tolerance = tolerance;
    }

    /** Uses all cores, since compiling for a GPU takes most of the time. */
    public void checkAllVariants() {
        List<Layout> layouts = definition.layouts();
        List<PixelType> types = definition.types();
        int compared = IntStream.range(0, types.size() * layouts.size())
                .parallel()
                .map(i -> check(types.get(i / layouts.size()), layouts.get(i % layouts.size()), Scene.standard()))
                .sum();
        if (compared == 0) {
            throw new AssertionError(filter + " faults on every test image, so no pixel could be compared.");
        }
    }

    /** Returns in how many of the scenes the kernel did not fault. */
    public int check(PixelType type, Layout layout, List<Scene> scenes) {
        int compared = 0;
        try (Device reference = Device.reference()) {
            for (Scene scene : scenes) {
                List<Specimen> images = images(type, layout, scene);
                ByteBuffer expected = run(reference, images, scene);
                ByteBuffer actual = run(device, images, scene);
                String difference;
                if (expected != null && actual != null) {
                    difference = images.get(images.size() - 1).difference(expected, actual, tolerance);
                    compared++;
                } else {
                    difference =
                            expected != null ? "it faults, but should not" : actual != null ? "it should fault" : "";
                }
                if (!difference.isEmpty()) {
                    throw new AssertionError(definition.name() + " on " + device + ", " + type.label() + " " + layout
                            + ", " + scene + ": " + difference + ". The filter is " + filter + ".");
                }
            }
        }
        return compared;
    }

    /** Returns the inputs, then the destination. */
    private List<Specimen> images(PixelType type, Layout layout, Scene scene) {
        SplittableRandom random = new SplittableRandom(31L * scene.width() + scene.height());
        List<Specimen> images = new ArrayList<>();
        for (int i = 0; i <= definition.inputs().size(); i++) {
            InputDefinition input =
                    i < definition.inputs().size() ? definition.inputs().get(i) : null;
            Pin pin = input == null ? definition.output() : input.pin();
            int scale = input != null && input.kind() == InputDefinition.Kind.HALF_SIZE_WINDOW ? 2 : 1;
            Specimen image = new Specimen(
                    Objects.requireNonNullElse(pin.type(), type),
                    Objects.requireNonNullElse(pin.layout(), layout),
                    (scene.width() + scale - 1) / scale,
                    (scene.height() + scale - 1) / scale,
                    scene.placement(),
                    i);
            images.add(image.fill(random, tolerance > 0));
        }
        return images;
    }

    /** Returns the destination's bytes, or null if the kernel faults. */
    private @Nullable ByteBuffer run(Device on, List<Specimen> specimens, Scene scene) {
        Backend backend = Access.backend(on);
        List<View> views =
                specimens.stream().map(image -> image.copyTo(backend)).toList();
        List<Image> images = views.stream().map(view -> Access.image(on, view)).toList();
        int last = images.size() - 1;
        try {
            filter.withBorder(scene.border()).run(images.subList(0, last), images.get(last));
            return specimens.get(last).download(backend, views.get(last));
        } catch (KernelFaultException fault) {
            return null;
        } finally {
            views.forEach(view -> view.memory().close());
        }
    }
}
