package filtersmith.internal.cuda.driver;

import static filtersmith.internal.cuda.driver.Driver.check;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import filtersmith.internal.backend.Memory;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Launches that can be replayed as one. The nodes are added one by one, because capturing a stream would make another
 * library's cudaDeviceSynchronize fail meanwhile. Its caller holds the device's lock.
 */
public final class LaunchGraph {
    static {
        Native.register(LaunchGraph.class, Driver.LIBRARY);
    }

    private final long[] graph = new long[1];
    private final long[] lastNode = new long[1];
    private final long[] executable = new long[1];
    private final Set<Memory> intermediates = new LinkedHashSet<>();
    private int kernels;
    private boolean repeatable = true;

    public LaunchGraph() {
        check(cuGraphCreate(graph, 0));
    }

    /** Adds a kernel behind the others. The driver copies its arguments. */
    void add(Pointer nodeParameters) {
        long[] node = new long[1];
        boolean first = kernels++ == 0;
        check(cuGraphAddKernelNode_v2(node, graph[0], first ? null : lastNode, first ? 0 : 1, nodeParameters));
        lastNode[0] = node[0];
    }

    /** Keeps memory that the kernels use until the graph is closed. */
    public void keep(Memory memory) {
        intermediates.add(memory);
    }

    /** Gives back kept memory for the later kernels, if any fits. */
    public @Nullable Memory reuse(Predicate<Memory> fits) {
        Memory found = intermediates.stream().filter(fits).findFirst().orElse(null);
        intermediates.remove(found);
        return found;
    }

    /** Notes that the work had a part that is no kernel, such as a copy or a wait. */
    public void spoil() {
        repeatable = false;
    }

    /** Returns whether it can be replayed, and would then save launches. */
    public boolean instantiate() {
        if (repeatable && kernels > 1) {
            check(cuGraphInstantiateWithFlags(executable, graph[0], 0));
        }
        return executable[0] != 0;
    }

    public void launch(long stream) {
        check(cuGraphLaunch(executable[0], stream));
    }

    public void close() {
        intermediates.forEach(Memory::close);
        if (executable[0] != 0) {
            check(cuGraphExecDestroy(executable[0]));
        }
        check(cuGraphDestroy(graph[0]));
    }

    private static native int cuGraphCreate(long[] graph, int flags);

    private static native int cuGraphAddKernelNode_v2(
            long[] node, long graph, long @Nullable [] dependencies, long dependencyCount, Pointer parameters);

    private static native int cuGraphInstantiateWithFlags(long[] executable, long graph, long flags);

    private static native int cuGraphLaunch(long executable, long stream);

    private static native int cuGraphExecDestroy(long executable);

    private static native int cuGraphDestroy(long graph);
}
