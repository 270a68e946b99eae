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
import org.jspecify.annotations.Nullable;

/** One variant of a filter with the seeded images of one scene, ready to run on any device. */
final class Trial {
    private final ImageFilter filter;
    /** The inputs, then the destination. */
    private final List<Specimen> specimens = new ArrayList<>();

    /** With {@code tame}, floating inputs leave a sum's rounding error in proportion to its result. */
    Trial(ImageFilter filter, PixelType type, Layout layout, Scene scene, boolean tame) {
        this.filter = filter.withBorder(scene.border());
        FilterDefinition definition = definitionOf(filter);
        SplittableRandom random = new SplittableRandom(31L * scene.width() + scene.height());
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
            specimens.add(image.fill(random, tame));
        }
    }

    static FilterDefinition definitionOf(ImageFilter filter) {
        if (!(filter instanceof GeneratedFilter generated)) {
            throw new IllegalArgumentException("Only a generated filter has a kernel method to compare with, and "
                    + filter + " is none. Check its steps one by one.");
        }
        return Access.binding(generated).definition();
    }

    Specimen destination() {
        return specimens.get(specimens.size() - 1);
    }

    /** Returns the destination's bytes, or null if the kernel faults. */
    @Nullable
    ByteBuffer run(Device device) {
        Backend backend = Access.backend(device);
        List<View> views =
                specimens.stream().map(image -> image.copyTo(backend)).toList();
        List<Image> images =
                views.stream().map(view -> Access.image(device, view)).toList();
        int last = images.size() - 1;
        try {
            filter.run(images.subList(0, last), images.get(last));
            return destination().download(backend, views.get(last));
        } catch (KernelFaultException fault) {
            return null;
        } finally {
            views.forEach(view -> view.memory().close());
        }
    }
}
