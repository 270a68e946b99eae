package filtersmith.internal.exec;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One trip through memory in a plan: a group of kernels, or a primitive. */
sealed interface PlannedPass extends Trip permits PlacedPass, PrimitivePass {
    /** Returns the names of what it runs, in order. */
    List<String> names();

    /** Returns what it reads, given by id a view of each node that starts at its region's corner. */
    List<View> inputs(@Nullable View[] held);

    /** Takes for each target the area that the bounds ask for, or room for its tally. */
    void run(Backend backend, List<View> inputs, List<View> outputs);
}
