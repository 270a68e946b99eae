package filtersmith;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.check.Scene;
import filtersmith.internal.graph.Binding;
import java.util.List;
import java.util.function.Consumer;

/** Lets the tests of every module see what lies behind the public classes. */
public final class Backstage {
    private Backstage() {}

    public static Device device(Backend backend) {
        return new Device(backend, "");
    }

    /** Returns a device that runs nothing, and passes on the calls that a GPU would get. */
    public static Device dryDevice(Consumer<Call> listener) {
        return device(new DryBackend(listener));
    }

    public static Backend backend(Device device) {
        return device.backend();
    }

    public static View view(Image image) {
        return image.openView();
    }

    public static Binding binding(GeneratedFilter filter) {
        return filter.binding();
    }

    /** Checks one variant as {@link FilterCheck} does, and returns in how many of the scenes no kernel faulted. */
    public static int compare(
            ImageFilter filter, Device device, double tolerance, PixelType type, Layout layout, List<Scene> scenes) {
        return new Comparison(filter, device, tolerance).check(type, layout, scenes);
    }

    /** Returns a region that may reach beyond the image's own, within its parent. */
    public static Image around(Image image, int x, int y, int width, int height) {
        return image.alias(image.openView().region(x, y, width, height));
    }
}
