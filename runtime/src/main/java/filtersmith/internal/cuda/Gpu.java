package filtersmith.internal.cuda;

import static filtersmith.internal.cuda.Driver.check;

import filtersmith.internal.cuda.compile.CompiledKernel;
import filtersmith.internal.cuda.compile.KernelCache;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.plan.KernelSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.CUcontext;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/**
 * One GPU's primary context, memory pool and loaded kernels, which all its devices share. They stay for the life of the process,
 * because making them again would cost each new device a tenth of a second or more.
 */
final class Gpu {
    private static final int HOPPER = 90;
    private static final Map<Integer, Gpu> OPEN = new HashMap<>();

    private final GpuModel model;
    private final Nvrtc nvrtc;
    private final KernelCache cache = KernelCache.open();
    private final CUcontext context = new CUcontext();
    private final @Nullable MemoryPool pool;
    private final Map<KernelSource, Slot> kernels = new ConcurrentHashMap<>();

    /**
     * The entry points of one source, in its order.
     *
     * @param awaitsEarlier whether they wait for the kernels before them by themselves
     */
    record Loaded(List<Long> functions, boolean canFault, boolean awaitsEarlier) {}

    private Gpu(int ordinal) {
        Driver driver = Driver.open(Rehearsal::start);
        model = GpuModel.of(driver, ordinal);
        model.requireRecent();
        nvrtc = Nvrtc.load(driver.major());
        check(() -> JCudaDriver.cuDevicePrimaryCtxRetain(context, GpuModel.handle(ordinal)));
        makeCurrent();
        pool = model.hasMemoryPools() ? new MemoryPool(model) : null;
    }

    static synchronized Gpu open(int ordinal) {
        return OPEN.computeIfAbsent(ordinal, Gpu::new);
    }

    GpuModel model() {
        return model;
    }

    /** Returns the one pool of all streams, so that what one has freed serves the others. Some drivers have none. */
    @Nullable
    MemoryPool pool() {
        return pool;
    }

    long contextHandle() {
        return new Driver.Handle(context).value();
    }

    /** Every entry into the driver starts here, since any thread may call. */
    void makeCurrent() {
        check(() -> JCudaDriver.cuCtxSetCurrent(context));
    }

    Loaded load(KernelSource source) {
        Slot slot = kernels.get(source);
        return (slot != null ? slot : kernels.computeIfAbsent(source, unused -> new Slot())).load(source);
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
            CompiledKernel kernel = cache.get(nvrtc, source.text(), model.architecture());
            makeCurrent();
            CUmodule module = new CUmodule();
            check(() -> JCudaDriver.cuModuleLoadData(module, kernel.code()));
            List<Long> functions = new ArrayList<>();
            for (String entry : source.entries()) {
                CUfunction function = new CUfunction();
                check(() -> JCudaDriver.cuModuleGetFunction(function, module, entry));
                functions.add(new Driver.Handle(function).value());
            }
            known = new Loaded(
                    List.copyOf(functions), kernel.canFault(), nvrtc.targetFor(model.architecture()) >= HOPPER);
            loaded = known;
            return known;
        }
    }
}
