package filtersmith;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a filter's last plan, which the next call mostly fits. A call into new images has no outputs. */
final class LastPlan {
    private static final ClassValue<LastPlan> OF_KIND = new ClassValue<>() {
        @Override
        protected LastPlan computeValue(Class<?> kind) {
            return new LastPlan();
        }
    };

    /** Serves the first call, which for a filter that is made anew each time is the only one. */
    private final @Nullable LastPlan ofKind;

    private volatile @Nullable Planned last;

    /** A plan, and how the images lie for which it was made. */
    private record Planned(Plan plan, Grouping<?> grouping, List<View> inputs, List<View> outputs) {
        static Planned of(Plan plan, Backend backend, List<View> inputs, List<View> outputs) {
            return new Planned(plan, backend.grouping(), placesOf(inputs), placesOf(outputs));
        }

        private static List<View> placesOf(List<View> views) {
            List<View> places = new ArrayList<>(views);
            places.replaceAll(View::withoutMemory);
            return places;
        }

        boolean fits(Backend backend, List<View> otherInputs, List<View> otherOutputs) {
            return grouping == backend.grouping()
                    && arePlacedAlike(inputs, otherInputs)
                    && arePlacedAlike(outputs, otherOutputs);
        }

        private static boolean arePlacedAlike(List<View> some, List<View> others) {
            boolean alike = some.size() == others.size();
            for (int i = 0; alike && i < some.size(); i++) {
                alike = some.get(i).isPlacedLike(others.get(i));
            }
            return alike;
        }
    }

    LastPlan() {
        ofKind = null;
    }

    /** Starts from the plan that the last filter or graph's method of this class started with, if that fits. */
    LastPlan(Class<?> kind) {
        ofKind = OF_KIND.get(kind);
    }

    /** Plans a filter that always records the same, and so is recorded only for images that lie differently. */
    Plan ofFixed(Backend backend, List<View> inputs, List<View> outputs, Supplier<Recording> record) {
        Planned known = last;
        if (known != null && known.fits(backend, inputs, outputs)) {
            return known.plan;
        }
        try (Recording recording = record.get()) {
            return of(recording, backend, inputs, outputs);
        }
    }

    Plan of(Recording recording, Backend backend, List<View> inputs, List<View> outputs) {
        Planned known = last;
        if (known == null && ofKind != null) {
            Plan first = ofKind.of(recording, backend, inputs, outputs);
            last = Planned.of(first, backend, inputs, outputs);
            return first;
        }
        Optional<Plan> adapted = Optional.empty();
        if (known != null && known.fits(backend, inputs, outputs)) {
            if (known.plan.flow().repeats(recording.flow())) {
                return known.plan;
            }
            adapted = known.plan.withValuesOf(recording.flow(), known.grouping);
        }
        Plan plan = adapted.orElseGet(recording::plan);
        last = Planned.of(plan, backend, inputs, outputs);
        return plan;
    }
}
