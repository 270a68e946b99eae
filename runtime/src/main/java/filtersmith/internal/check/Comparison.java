package filtersmith.internal.check;

import filtersmith.Device;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.FilterDefinition;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Runs one filter on a device and on the reference back end, and compares every byte of the destination. */
public final class Comparison {
    private final ImageFilter filter;
    private final FilterDefinition definition;
    private final Device device;
    private final double tolerance;

    public Comparison(ImageFilter filter, Device device, double tolerance) {
        this.filter = filter;
        this.definition = Trial.definitionOf(filter);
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
                Trial trial = new Trial(filter, type, layout, scene, tolerance > 0);
                ByteBuffer expected = trial.run(reference);
                ByteBuffer actual = trial.run(device);
                String difference;
                if (expected != null && actual != null) {
                    difference = trial.destination().difference(expected, actual, tolerance);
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
}
