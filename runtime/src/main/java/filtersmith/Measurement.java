package filtersmith;

import java.util.List;

/**
 * The base of the generated class that holds a measuring kernel's results, and has a method for each accumulator. Reading
 * any number frees its device memory, so closing is optional.
 *
 * @param <I> the class of the images that show the results
 */
// A generated record would crash javac 17 whenever the last build's classes are on the class path (JDK-8332297).
public abstract class Measurement<I extends Image> implements AutoCloseable {
    private final List<Measured<I>> parts;

    /** Takes the results in the order of the kernel's accumulators. */
    protected Measurement(List<Measured<I>> parts) {
        this.parts = parts;
    }

    /** Returns an object of this class with the results of another run. */
    protected abstract Measurement<I> with(List<Measured<I>> others);

    /** Returns the result of each accumulator, in the order of the kernel's parameters. */
    public final List<Measured<I>> parts() {
        return parts;
    }

    /** Frees the results, none of which can be read afterwards. */
    @Override
    public final void close() {
        parts.get(0).close();
    }

    /** Names the results without reading them. */
    @Override
    public final String toString() {
        return parts.toString();
    }

    @SuppressWarnings("unchecked") // Each part keeps its class.
    final Measurement<I> withParts(List<?> others) {
        return with(others.stream().map(part -> (Measured<I>) part).toList());
    }
}
