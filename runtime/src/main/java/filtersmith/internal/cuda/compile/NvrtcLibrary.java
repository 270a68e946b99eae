package filtersmith.internal.cuda.compile;

import com.sun.jna.Library;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import org.jspecify.annotations.Nullable;

/** NVRTC's C functions. JCuda's own binding links against version 12 and cannot load beside CUDA 13. */
interface NvrtcLibrary extends Library {
    int nvrtcVersion(int[] major, int[] minor);

    String nvrtcGetErrorString(int result);

    int nvrtcGetNumSupportedArchs(int[] count);

    int nvrtcGetSupportedArchs(int[] architectures);

    int nvrtcCreateProgram(
            PointerByReference program,
            String source,
            String name,
            int headerCount,
            @Nullable Pointer headers,
            @Nullable Pointer headerNames);

    int nvrtcCompileProgram(Pointer program, int optionCount, String[] options);

    int nvrtcGetProgramLogSize(Pointer program, long[] size);

    int nvrtcGetProgramLog(Pointer program, byte[] log);

    int nvrtcGetPTXSize(Pointer program, long[] size);

    int nvrtcGetPTX(Pointer program, byte[] ptx);

    int nvrtcGetCUBINSize(Pointer program, long[] size);

    int nvrtcGetCUBIN(Pointer program, byte[] cubin);

    int nvrtcDestroyProgram(PointerByReference program);
}
