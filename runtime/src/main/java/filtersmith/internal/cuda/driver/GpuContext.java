package filtersmith.internal.cuda.driver;

import static filtersmith.internal.cuda.driver.Driver.check;

import java.util.ArrayList;
import java.util.List;
import jcuda.driver.CUcontext;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** One GPU's primary context and memory pool. It is never released. */
public final class GpuContext {
    private final GpuModel model;
    private final CUcontext context = new CUcontext();
    private final @Nullable MemoryPool pool;

    public GpuContext(GpuModel model) {
        this.model = model;
        check(() -> JCudaDriver.cuDevicePrimaryCtxRetain(context, GpuModel.handle(model.ordinal())));
        makeCurrent();
        pool = model.hasMemoryPools() ? new MemoryPool(model) : null;
    }

    public GpuModel model() {
        return model;
    }

    /** Returns the one pool of all streams, so that what one has freed serves the others. Some drivers have none. */
    @Nullable
    MemoryPool pool() {
        return pool;
    }

    long handle() {
        return new Driver.Handle(context).value();
    }

    /** Every entry into the driver starts here, since any thread may call. */
    public void makeCurrent() {
        check(() -> JCudaDriver.cuCtxSetCurrent(context));
    }

    /** Loads a cubin or PTX, and returns the handles of these functions. */
    public List<Long> load(byte[] code, List<String> entries) {
        makeCurrent();
        CUmodule module = new CUmodule();
        check(() -> JCudaDriver.cuModuleLoadData(module, code));
        List<Long> functions = new ArrayList<>();
        for (String entry : entries) {
            CUfunction function = new CUfunction();
            check(() -> JCudaDriver.cuModuleGetFunction(function, module, entry));
            functions.add(new Driver.Handle(function).value());
        }
        return List.copyOf(functions);
    }
}
