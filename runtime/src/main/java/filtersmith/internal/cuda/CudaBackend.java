package filtersmith.internal.cuda;

import filtersmith.DeviceException;
import filtersmith.internal.Backend;

/** Opens NVIDIA GPUs. */
public final class CudaBackend {
    private CudaBackend() {}

    @SuppressWarnings("DoNotCallSuggester")
    public static Backend open(int ordinal) {
        throw new DeviceException("This build has no CUDA back end. Use Device.cpu().");
    }
}
