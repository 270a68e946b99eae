package filtersmith.internal;

/** One allocation of a back end. Use after it or its back end is closed throws an IllegalStateException. */
public interface Memory extends AutoCloseable {
    long bytes();

    /** Frees the memory once earlier work is done with it. A second call does nothing. */
    @Override
    void close();
}
