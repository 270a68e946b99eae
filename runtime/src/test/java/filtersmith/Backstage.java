package filtersmith;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.check.Scene;
import filtersmith.internal.graph.Binding;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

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

    /** Returns a dry device that also says that it is a GPU, though it has no stream or addresses. */
    public static Device dryGpu(Consumer<Call> listener) {
        Object unable = Proxy.newProxyInstance(
                Accelerator.class.getClassLoader(), new Class<?>[] {Accelerator.class}, (self, method, arguments) -> {
                    throw new UnsupportedOperationException(method.getName());
                });
        return device(new DryBackend(listener, (Accelerator) unable));
    }

    public static Backend backend(Device device) {
        return device.backend();
    }

    public static View view(Image image) {
        return image.openView();
    }

    public static Binding binding(KernelFilter filter) {
        return filter.binding();
    }

    /** Checks one variant as {@link FilterCheck} does, and returns in how many of the scenes no kernel faulted. */
    public static int compare(
            Object filter, Device device, double tolerance, PixelType type, Layout layout, List<Scene> scenes) {
        return new Comparison(filter, device, tolerance).check(type, layout, scenes);
    }

    public static <I, O> TiledGraph<I, O> withLongestSide(TiledGraph<I, O> tiled, int side) {
        return tiled.withLongestSide(side);
    }

    /** Returns a region that may reach beyond the image's own, within its parent. */
    public static Image around(Image image, int x, int y, int width, int height) {
        return image.alias(image.openView().region(x, y, width, height));
    }

    /**
     * Returns the standard scenes with the n-th placement alone, since on a GPU each costs a kernel of its own. With
     * {@code -Dfiltersmith.test.everyVariant=true}, it returns them as they are.
     */
    public static List<Scene> scenesOfOnePlacement(int n) {
        List<Scene.Placement> placements = List.of(Scene.Placement.values());
        Scene.Placement placement = placements.get(Math.floorMod(n, placements.size()));
        return Boolean.getBoolean("filtersmith.test.everyVariant")
                ? Scene.standard()
                : Scene.standard().stream()
                        .map(scene -> new Scene(scene.width(), scene.height(), placement, scene.border()))
                        .toList();
    }

    /** Checks every variant, each with one placement in turn. */
    public static void compareEachVariant(KernelFilter filter, Device device, double tolerance) {
        List<PixelType> types = filter.definition().types();
        List<Layout> layouts = filter.definition().layouts();
        IntStream.range(0, types.size() * layouts.size()).parallel().forEach(i -> {
            List<Scene> scenes =
                    scenesOfOnePlacement(i + filter.definition().name().hashCode());
            assertThat(compare(
                            filter,
                            device,
                            tolerance,
                            types.get(i / layouts.size()),
                            layouts.get(i % layouts.size()),
                            scenes))
                    .isEqualTo(scenes.size());
        });
    }
}
