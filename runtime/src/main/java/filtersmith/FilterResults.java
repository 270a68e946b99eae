package filtersmith;

import java.util.List;

/**
 * The base of the generated classes that hold a kernel's several results, and have a method for each. A graph may take and
 * return them, as it does records.
 *
 * @param <P> what each result is
 */
// A generated record would crash javac 17 whenever the last build's classes are on the class path (JDK-8332297).
public abstract sealed class FilterResults<P> implements AutoCloseable permits Measurement, OutputImages {
    private final List<P> parts;

    FilterResults(List<P> parts) {
        this.parts = parts;
    }

    /** Returns an object of this class with the results of another run. */
    protected abstract FilterResults<P> with(List<P> others);

    /** Returns the results, in the order in which the kernel declares them. */
    public final List<P> parts() {
        return parts;
    }

    /** Frees all the results, none of which can be read afterwards. */
    @Override
    public abstract void close();

    /** Names the results without reading them. */
    @Override
    public final String toString() {
        return parts.toString();
    }

    @SuppressWarnings("unchecked") // Each part keeps its class.
    final FilterResults<P> withParts(List<?> others) {
        return with(others.stream().map(part -> (P) part).toList());
    }
}
