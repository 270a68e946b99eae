package filtersmith.internal.backend;

import filtersmith.internal.graph.Primitive;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds pixels and runs kernels. Any thread may call it, and work takes effect in the order of the calls. Callers have
 * checked sizes, variants and overlap; a back end checks only that it and the memory are still open.
 */
public interface Backend extends AutoCloseable {
    /** Returns a short name, such as {@code cuda:0}. */
    String name();

    /** Returns the hardware, in words. */
    String description();

    /** Returns the step that this back end prefers for rows of this length. */
    long stepFor(long rowBytes);

    /** Allocates memory whose first byte is aligned for any access. Unless it is zeroed, its content is arbitrary. */
    Memory allocate(long bytes, boolean zeroed);

    /** Allocates memory of arbitrary content that will soon be closed, and that no other thread sees. */
    default Memory allocateTemporary(long bytes) {
        return allocate(bytes, false);
    }

    /** Returns roughly how much more could be allocated. */
    long freeBytes();

    /**
     * Copies rows from a heap or direct buffer, starting at its position, which does not move. The buffer may be reused
     * once this returns.
     */
    void upload(ByteBuffer source, long sourceStep, Rows destination);

    /** Waits for earlier work, then copies rows to a buffer, starting at its position, which does not move. */
    void download(Rows source, ByteBuffer destination, long destinationStep);

    /** Copies rows of one size between two places of this back end that do not overlap. */
    void copy(Rows source, Rows destination);

    /**
     * Runs a kernel. No output overlaps an input or another output. It writes every cell of a tally, whatever that held.
     */
    void run(Call call);

    /** Runs a primitive on inputs that have nothing beyond their regions, and that do not overlap the output. */
    void run(Primitive operation, List<View> inputs, View output);

    /** Runs kernels in any order. No output overlaps another image of any of them. */
    default void runAll(List<Call> calls) {
        calls.forEach(this::run);
    }

    /**
     * Compiles what some work will need, several kernels at once. The images need no memory, but lie as they will.
     *
     * @param calls each list will go to {@link #runAll}, or its one call to {@link #run(Call)}
     */
    default void prepare(List<List<Call>> calls, List<PrimitiveCall> primitives) {}

    /** Returns how it joins filters into kernels. */
    default Grouping<?> grouping() {
        return Grouping.APART;
    }

    /** Returns its further abilities, unless it works on the Java heap. */
    default @Nullable Accelerator accelerator() {
        return null;
    }

    /** Waits for earlier work. */
    void synchronize();

    /** Frees all memory. A second call does nothing. */
    @Override
    void close();
}
