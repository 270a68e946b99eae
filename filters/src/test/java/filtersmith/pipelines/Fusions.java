package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Wiring;
import filtersmith.internal.graph.Footprint;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Counts the devices that have run each kind of joined pass. A test opens one for each graph. */
final class Fusions {
    enum Kind {
        ANY,
        /** Two steps read one image, or one step reads two computed ones. */
        BRANCHES,
        SEVERAL_OUTPUTS,
        /** A window of several cells reads a computed image. */
        STAGED_WINDOW,
        MEASUREMENT,
        /** A sampler reads a computed image. */
        SAMPLER
    }

    private final Queue<Set<Kind>> seen = new ConcurrentLinkedQueue<>();

    /** Returns a device that does what this one would, and closes it. */
    Device watching(Device device) {
        Set<Kind> own = ConcurrentHashMap.newKeySet();
        seen.add(own);
        Backend real = Backstage.backend(device);
        return Backstage.device((Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, (self, method, arguments) -> {
                    Object first = method.getName().startsWith("run") ? arguments[0] : List.of();
                    for (Object each : first instanceof List<?> several ? several : List.of(first)) {
                        if (each instanceof Call call && call.pass().steps().size() > 1) {
                            note(call, own);
                        }
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    private static void note(Call call, Set<Kind> kinds) {
        Wiring<?> wiring = call.pass().wiring();
        kinds.add(Kind.ANY);
        if (call.outputs().size() > 1) {
            kinds.add(Kind.SEVERAL_OUTPUTS);
        }
        if (call.measures()) {
            kinds.add(Kind.MEASUREMENT);
        }
        for (int step = 0; step < wiring.steps(); step++) {
            Set<Integer> computed = new HashSet<>();
            for (int i = 0; i < wiring.parameters(step); i++) {
                int source = wiring.source(step, i);
                if (!wiring.isInput(source)) {
                    computed.add(source);
                    Footprint footprint =
                            call.pass().steps().get(step).node().binding().footprint(i);
                    if (footprint instanceof Footprint.Around window && !window.isPoint()) {
                        kinds.add(Kind.STAGED_WINDOW);
                    } else if (footprint instanceof Footprint.Whole) {
                        kinds.add(Kind.SAMPLER);
                    }
                }
                if (wiring.readers(source).size() > 1 || computed.size() > 1) {
                    kinds.add(Kind.BRANCHES);
                }
            }
        }
    }

    void assertAtLeast(Map<Kind, Integer> least) {
        Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
        seen.forEach(kinds -> kinds.forEach(kind -> counts.merge(kind, 1, Integer::sum)));
        if (Boolean.getBoolean("pipelines.counts")) {
            System.out.println("Graphs with joined steps: " + counts);
        }
        least.forEach((kind, count) -> assertWithMessage("graphs with %s, among %s", kind, counts)
                .that(counts.getOrDefault(kind, 0))
                .isAtLeast(count));
    }
}
