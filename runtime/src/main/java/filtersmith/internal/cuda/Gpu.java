package filtersmith.internal.cuda;

import filtersmith.internal.cuda.compile.CompiledKernel;
import filtersmith.internal.cuda.compile.KernelCache;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.driver.Driver;
import filtersmith.internal.cuda.driver.GpuContext;
import filtersmith.internal.cuda.driver.GpuModel;
import filtersmith.internal.cuda.emit.KernelSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One GPU's context, compiler and loaded kernels, which all its devices share. They stay for the life of the process,
 * because making them again would cost each new device a tenth of a second or more.
 */
final class Gpu {
    private static final int HOPPER = 90;
    private static final Map<Integer, Gpu> OPEN = new HashMap<>();

    private final GpuContext context;
    private final Nvrtc nvrtc;
    private final KernelCache cache = KernelCache.open();
    private final Map<KernelSource, Slot> kernels = new ConcurrentHashMap<>();

    /**
     * The entry points of one source, in its order.
     *
     * @param awaitsEarlier whether they wait for the kernels before them by themselves
     */
    record Loaded(List<Long> functions, boolean canFault, boolean awaitsEarlier) {}

    private Gpu(int ordinal) {
        Driver driver = Driver.open(Rehearsal::start);
        GpuModel model = GpuModel.of(driver, ordinal);
        model.requireRecent();
        nvrtc = Nvrtc.load(driver.major());
        context = new GpuContext(model);
    }

    static synchronized Gpu open(int ordinal) {
        return OPEN.computeIfAbsent(ordinal, Gpu::new);
    }

    GpuContext context() {
        return context;
    }

    Loaded load(KernelSource source) {
        Slot slot = kernels.get(source);
        return (slot != null ? slot : kernels.computeIfAbsent(source, unused -> new Slot())).load(source);
    }

    boolean hasLoaded(KernelSource source) {
        Slot slot = kernels.get(source);
        return slot != null && slot.loaded != null;
    }

    /** Locks one source, so that threads compile different kernels at once and the same kernel once. */
    private final class Slot {
        private volatile @Nullable Loaded loaded;

        Loaded load(KernelSource source) {
            Loaded known = loaded;
            return known != null ? known : loadOnce(source);
        }

        private synchronized Loaded loadOnce(KernelSource source) {
            Loaded known = loaded;
            if (known != null) {
                return known;
            }
            int architecture = context.model().architecture();
            CompiledKernel kernel = cache.get(nvrtc, source.text(), architecture);
            known = new Loaded(
                    context.load(kernel.code(), source.entries()),
                    kernel.canFault(),
                    nvrtc.targetFor(architecture) >= HOPPER);
            loaded = known;
            return known;
        }
    }
}
