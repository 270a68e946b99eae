package filtersmith.filters;

import filtersmith.Convergence;
import filtersmith.Image;
import filtersmith.filters.internal.CountChangesFilter;
import filtersmith.filters.internal.MarkChangeFilter;
import java.util.List;

/** The usual tests for {@link filtersmith.Loops#repeatUntil}. They leave out missing samples, and the alpha of AC4. */
public final class Settled {
    private Settled() {}

    /** Returns the test that a round has changed no sample. NaN that stays NaN is no change. */
    public static Convergence<Image> exactly() {
        return within(0);
    }

    /** Returns the test that a round has changed no sample by more than this. */
    public static Convergence<Image> within(double tolerance) {
        MarkChangeFilter changes = MarkChangeFilter.of(Checks.notNegative("tolerance", tolerance));
        return Convergence.of(
                (Image before, Image after) -> CountChangesFilter.of().run(changes.run(List.of(before, after))),
                counted -> counted.changed().allChannels().asLong() == 0);
    }
}
