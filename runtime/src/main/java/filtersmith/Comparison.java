package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.check.Scene;
import filtersmith.internal.graph.Shape;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** Runs one filter on a device and on the reference back end, and compares every byte of the destinations. */
final class Comparison {
    private final ImageFilter filter;
    private final Device device;
    private final double tolerance;

    Comparison(ImageFilter filter, Device device, double tolerance) {
        this.filter = requireNonNull(filter, "filter");
        this.device = device;
        this.tolerance = tolerance;
    }

    /** Uses all cores, since compiling for a GPU takes most of the time. */
    void checkAllVariants() {
        // Where types are pinned or declared, several variants come to the same images.
        Map<List<Shape>, IntSupplier> checks = new LinkedHashMap<>();
        IllegalArgumentException refusal = null;
        for (PixelType type : PixelType.values()) {
            for (Layout layout : Layout.values()) {
                try {
                    checks.putIfAbsent(
                            new Trial(filter, type, layout, Scene.standard().get(2), true).shapes(),
                            () -> check(type, layout, Scene.standard()));
                } catch (IllegalArgumentException noVariant) {
                    refusal = refusal == null ? noVariant : refusal;
                }
            }
        }
        if (checks.isEmpty()) {
            throw new IllegalArgumentException(
                    filter + " takes none of the test images, whose inputs all have one size, from 1x1 up. "
                            + requireNonNull(refusal).getMessage(),
                    refusal);
        }
        if (checks.values().parallelStream().mapToInt(IntSupplier::getAsInt).sum() == 0) {
            throw new AssertionError(filter + " faults on every test image, so no pixel could be compared.");
        }
    }

    /** Returns in how many of the scenes no kernel faulted. */
    int check(PixelType type, Layout layout, List<Scene> scenes) {
        int compared = 0;
        try (Device reference = Device.reference()) {
            for (Scene scene : scenes) {
                Trial trial = new Trial(filter, type, layout, scene, tolerance > 0);
                List<ByteBuffer> expected = trial.run(reference);
                List<ByteBuffer> actual = trial.run(device);
                String difference;
                if (expected != null && actual != null) {
                    difference = trial.difference(expected, actual, tolerance);
                    compared++;
                } else {
                    // A fused kernel never computes a sample that no later step reads.
                    boolean missed = actual != null && filter instanceof GeneratedFilter;
                    difference = expected != null ? "it faults, but should not" : missed ? "it should fault" : "";
                }
                if (!difference.isEmpty()) {
                    throw new AssertionError(Runner.nameOf(filter) + " on " + device + ", " + type.label() + " "
                            + layout + ", " + scene + ": " + difference + ". The filter is " + filter + ".");
                }
            }
        }
        return compared;
    }
}
