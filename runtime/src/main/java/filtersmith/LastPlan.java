package filtersmith;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a filter's last plan, which the next call mostly fits. */
final class LastPlan {
    private volatile @Nullable Planned last;

    /** A plan, and how the images lie for which it was made. */
    private record Planned(
            Plan plan,
            Grouping grouping,
            List<View> inputs,
            @Nullable View output) {
        static Planned of(Plan plan, Backend backend, List<View> inputs, @Nullable View output) {
            List<View> places = new ArrayList<>(inputs);
            places.replaceAll(View::withoutMemory);
            return new Planned(plan, backend.grouping(), places, output == null ? null : output.withoutMemory());
        }

        boolean fits(Backend backend, List<View> otherInputs, @Nullable View otherOutput) {
            boolean fits = grouping == backend.grouping()
                    && inputs.size() == otherInputs.size()
                    && (output == null
                            ? otherOutput == null
                            : (otherOutput != null && output.isPlacedLike(otherOutput)));
            for (int i = 0; fits && i < inputs.size(); i++) {
                fits = inputs.get(i).isPlacedLike(otherInputs.get(i));
            }
            return fits;
        }
    }

    /** Plans a filter that always records the same, and so is recorded only for images that lie differently. */
    Plan ofFixed(Backend backend, List<View> inputs, @Nullable View output, Supplier<Recording> record) {
        Planned known = last;
        if (known != null && known.fits(backend, inputs, output)) {
            return known.plan;
        }
        try (Recording recording = record.get()) {
            return of(recording, backend, inputs, output);
        }
    }

    Plan of(Recording recording, Backend backend, List<View> inputs, @Nullable View output) {
        Planned known = last;
        if (known == null
                || !known.fits(backend, inputs, output)
                || !known.plan.flow().repeats(recording.flow())) {
            known = Planned.of(recording.plan(), backend, inputs, output);
            last = known;
        }
        return known.plan;
    }
}
