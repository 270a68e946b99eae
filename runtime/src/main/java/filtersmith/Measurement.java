package filtersmith;

import java.util.List;

/**
 * The results of a measuring kernel, one for each accumulator. Reading any number frees their device memory, so closing is
 * optional.
 *
 * @param <I> the class of the images that show the results
 */
public abstract non-sealed class Measurement<I extends Image> extends FilterResults<Measured<I>> {
    /** Takes the results in the order of the kernel's accumulators. */
    protected Measurement(List<Measured<I>> parts) {
        super(parts);
    }

    @Override
    public final void close() {
        parts().get(0).close();
    }
}
