package filtersmith.internal.exec;

import filtersmith.Layout;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.Overlap;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs plans of one result each on the same inputs, as if all read before any wrote. */
public final class Siblings {
    private Siblings() {}

    public static void runInto(Backend backend, List<Plan> plans, List<View> inputs, List<View> destinations) {
        Map<Integer, View> aside = new HashMap<>();
        try {
            Cancellation.current().run(() -> {
                for (int i = 0; i < plans.size(); i++) {
                    View target = destinations.get(i);
                    if (anyReads(plans.subList(i + 1, plans.size()), inputs, target)) {
                        target = Views.allocateTemporary(backend, target.shape());
                        aside.put(i, target);
                        if (target.layout() == Layout.AC4) {
                            // The plan may keep the destination's alpha.
                            backend.copy(destinations.get(i).rows(), target.rows());
                        }
                    }
                    plans.get(i).runInto(backend, inputs, target);
                }
            });
            aside.forEach((i, result) ->
                    backend.copy(result.rows(), destinations.get(i).rows()));
        } finally {
            aside.values().forEach(result -> result.memory().close());
        }
    }

    private static boolean anyReads(List<Plan> plans, List<View> inputs, View pixels) {
        return plans.stream()
                .flatMap(plan -> IntStream.range(0, inputs.size()).mapToObj(i -> plan.reads(inputs, i)))
                .anyMatch(read -> read.filter(rows -> Overlap.between(rows, pixels.rows()))
                        .isPresent());
    }
}
