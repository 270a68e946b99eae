package filtersmith.internal.cuda.compile;

/**
 * What the driver loads.
 *
 * @param code a cubin, or PTX with its closing zero for a GPU that is newer than NVRTC
 * @param canFault whether the compiler had to keep one of the kernel's checks
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and nobody writes to it
public record CompiledKernel(byte[] code, boolean canFault) {}
