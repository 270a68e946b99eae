package filtersmith.internal.pipeline;

import filtersmith.Image;
import filtersmith.internal.Backend;
import filtersmith.internal.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consecutive steps that are run in one way. An output of null is still to be allocated. */
interface Segment {
    /** Checks the images, and returns an outline of the result, or null if only running it tells. */
    @Nullable
    View outline(List<View> inputs, @Nullable View output);

    /** Returns a line for each pass. */
    List<String> plan(Backend backend, List<View> inputs);

    /** Returns the output. If that is {@code temporary}, it may come from a pool. */
    Image run(List<? extends Image> inputs, @Nullable Image output, boolean temporary, Shift shift);
}
