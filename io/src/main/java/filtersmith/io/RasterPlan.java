package filtersmith.io;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.streaming.OpenPass;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How far some work on rasters got without reading samples: to a pass that must be made first, or to its result. The passes are left to
 * the caller, who may spread them over machines. Those that plan the same work with the same files and answers get the same plan.
 *
 * @param <T> the work's result
 */
public final class RasterPlan<T> {
    /** Work that gives its settings to {@link PageFilter#apply(List, Streaming, Consumer)} or {@link RasterSamples}. */
    @FunctionalInterface
    public interface Streamed<T> {
        /** Returns the result. It must let unchecked exceptions through, since one ends it at a pass. */
        T within(Streaming streaming) throws IOException;
    }

    private final @Nullable T result;
    private final @Nullable OpenPass pass;

    private RasterPlan(@Nullable T result, @Nullable OpenPass pass) {
        this.result = result;
        this.pass = pass;
    }

    /**
     * Does the work as far as it goes without a further pass.
     *
     * @param answers those to the passes of earlier plans, in their order
     */
    public static <T> RasterPlan<T> of(Streaming streaming, List<byte[]> answers, Streamed<T> work) throws IOException {
        try {
            return new RasterPlan<>(work.within(streaming.withAnswers(answers.iterator())), null);
        } catch (OpenPass next) {
            return new RasterPlan<>(null, next);
        }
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

    /** Returns the result. A raster's samples are computed as they are read or written. */
    public T result() {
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
