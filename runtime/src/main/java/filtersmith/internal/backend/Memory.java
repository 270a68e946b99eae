package filtersmith.internal.backend;

/** One allocation of a back end. Use after it or its back end is closed throws an IllegalStateException. */
public interface Memory extends AutoCloseable {
    /** Kernels choose their accesses by a view's offset, so all memory starts at a multiple of this. */
    long ALIGNMENT = 256;

    /** The address of memory that no other Memory object can share. */
    long PRIVATE = 0;

    /** The memory of an image that has no pixels. */
    Memory NONE = () -> {};

    default long bytes() {
        return 0;
    }

    /** Returns where the memory starts, if a borrowed pointer could reach it too. It tells overlaps, and no more. */
    default long address() {
        return PRIVATE;
    }

    /** Frees the memory once earlier work is done with it. A second call does nothing. */
    @Override
    void close();
}
