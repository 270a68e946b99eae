package filtersmith.io;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.streaming.OpenPass;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far {@link PageFilter#plan} got without reading samples: to a pass that must be made first, or to the result. Machines that plan
 * with the same files, filter and answers get the same plan.
 */
public final class RasterPlan {
    private final @Nullable Raster result;
    private final @Nullable OpenPass pass;

    RasterPlan(@Nullable Raster result, @Nullable OpenPass pass) {
        this.result = result;
        this.pass = pass;
    }

    /** Returns the size of the area that the next pass goes over, unless the result is ready. */
    public Optional<Size> pass() {
        return Optional.ofNullable(pass).map(OpenPass::area);
    }

    /** Makes the pass over a part of its area. */
    public byte[] answer(Region part) throws IOException {
        return FileProblem.checked(() -> open().answer(part));
    }

    /** Returns the answer for two parts together. That for the whole area goes to the next plan. */
    public byte[] merge(byte[] one, byte[] other) {
        return open().merge(one, other);
    }

    /** Returns the result, whose samples are computed as they are read or written. */
    public Raster result() {
        if (result == null) {
            throw new IllegalStateException("A pass is still to be made. Plan again with its answer.");
        }
        return result;
    }

    private OpenPass open() {
        if (pass == null) {
            throw new IllegalStateException("No pass is left. Take the result.");
        }
        return pass;
    }
}
