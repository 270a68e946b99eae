package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.check.Scene;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one filter on a device and on the reference back end, and compares every byte of the results. */
final class Comparison {
    /** An {@link ImageFilter} or a {@link MeasuringFilter}. */
    private final Object filter;

    private final Device device;
    private final double tolerance;
    private @Nullable IllegalArgumentException refusal;

    /** A variant, and the scenes whose sizes the filter takes. */
    private record Cases(PixelType type, Layout layout, List<Scene> scenes) {}

    Comparison(Object filter, Device device, double tolerance) {
        this.filter = requireNonNull(filter, "filter");
        this.device = device;
        this.tolerance = tolerance;
    }

    /** Uses all cores, since compiling for a GPU takes most of the time. */
    void checkAllVariants() {
        List<Cases> all = casesAmong(Scene.standard());
        if (all.isEmpty()) {
            all = casesAmong(Scene.large());
        }
        if (all.isEmpty()) {
            throw new IllegalArgumentException(
                    filter + " takes none of the test images, whose inputs all have one size, from 1x1 up. "
                            + requireNonNull(refusal).getMessage(),
                    refusal);
        }
        int compared;
        try {
            compared = all.parallelStream()
                    .mapToInt(cases -> check(cases.type, cases.layout, cases.scenes))
                    .sum();
        } catch (AssertionError e) {
            // What another thread threw comes wrapped in a copy without its message.
            throw e.getCause() instanceof AssertionError original ? original : e;
        }
        if (compared == 0) {
            throw new AssertionError(filter + " faults on every test image, so no pixel could be compared.");
        }
        checkFootprints(all.get(0));
    }

    private List<Cases> casesAmong(List<Scene> scenes) {
        // Where types are pinned or declared, several variants come to the same images.
        Map<List<Shape>, Cases> distinct = new LinkedHashMap<>();
        for (PixelType type : PixelType.values()) {
            for (Layout layout : Layout.values()) {
                List<Scene> taken = new ArrayList<>();
                List<Shape> shapes = new ArrayList<>();
                for (Scene scene : scenes) {
                    try {
                        shapes.addAll(Probes.shapesOf(filter, type, layout, scene));
                        taken.add(scene);
                    } catch (IllegalArgumentException unfit) {
                        refusal = refusal == null ? unfit : refusal;
                    }
                }
                if (!taken.isEmpty()) {
                    distinct.putIfAbsent(shapes, new Cases(type, layout, taken));
                }
            }
        }
        return List.copyOf(distinct.values());
    }

    /** A footprint is the same in every variant. */
    private void checkFootprints(Cases cases) {
        try (Device reference = Device.reference()) {
            for (Scene scene : cases.scenes) {
                Trial trial = new Trial(filter, cases.type, cases.layout, scene, true);
                KernelFaultException fault = trial.faultInTiles(reference).orElse(null);
                if (fault != null && trial.run(reference) != null) {
                    throw new AssertionError("In tiles of " + scene + ", " + fault.getMessage(), fault);
                }
            }
        }
    }

    /** Returns in how many of the scenes no kernel faulted. */
    int check(PixelType type, Layout layout, List<Scene> scenes) {
        int compared = 0;
        try (Device reference = Device.reference()) {
            for (Scene scene : scenes) {
                Trial trial = new Trial(filter, type, layout, scene, tolerance > 0);
                Trial.Outcome expected = trial.run(reference);
                Trial.Outcome actual = trial.run(device);
                String difference;
                if (expected != null && actual != null) {
                    difference = trial.difference(expected, actual, tolerance);
                    compared++;
                } else {
                    // A fused kernel never computes a sample that no later step reads, nor one output what another
                    // needs.
                    boolean missed = actual != null
                            && filter instanceof KernelFilter lone
                            && !lone.definition().isOneOfSeveral();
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
