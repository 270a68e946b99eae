package filtersmith.internal.cuda.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import filtersmith.DeviceException;
import filtersmith.internal.cuda.driver.NativeBindings;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.ToIntBiFunction;

/** NVIDIA's run-time compiler. It works without a GPU, and on several threads at once. */
public final class Nvrtc {
    /** Java never fuses a multiplication with an addition. Asking for line information crashes NVRTC 12.0 and 12.1. */
    private static final List<String> OPTIONS = List.of("--std=c++17", "--fmad=false", "--disable-warnings");

    private static final CompilerThreads THREADS =
            new CompilerThreads(Runtime.getRuntime().availableProcessors());

    private static final String FAULT_MARK = "fs-fault";

    static {
        // An ending process destroys NVRTC's globals, on which a compilation that is still under way would crash.
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(THREADS::stop, "filtersmith-nvrtc-stop"));
        } catch (IllegalStateException alreadyEnding) {
            // Then this is some hook's own work, for which the JVM waits.
        }
    }

    private final NvrtcLibrary library;
    private final String location;
    private final int major;
    private final int minor;
    private final int[] architectures;

    /** Kept so that they stay loaded. */
    @SuppressWarnings("unused")
    private final List<NativeLibrary> builtins;

    private Nvrtc(String location) {
        this.location = location;
        builtins = loadBuiltinsBeside(new File(location));
        library = Native.load(location, NvrtcLibrary.class, Map.of(Library.OPTION_STRING_ENCODING, "UTF-8"));
        int[] majorOut = new int[1];
        int[] minorOut = new int[1];
        check(library.nvrtcVersion(majorOut, minorOut));
        major = majorOut[0];
        minor = minorOut[0];
        int[] count = new int[1];
        check(library.nvrtcGetNumSupportedArchs(count));
        architectures = new int[count[0]];
        check(library.nvrtcGetSupportedArchs(architectures));
    }

    /** NVRTC opens this library by its bare name, which fails in a folder that is not on the library path. */
    private static List<NativeLibrary> loadBuiltinsBeside(File library) {
        File folder = library.getParentFile();
        File[] files = folder == null
                ? null
                : folder.listFiles((unused, name) ->
                        name.matches("libnvrtc-builtins\\.so\\.\\d+\\.\\d+|nvrtc-builtins64_\\d+\\.dll"));
        return files == null
                ? List.of()
                : Arrays.stream(files)
                        .map(file -> NativeLibrary.getInstance(file.getPath()))
                        .toList();
    }

    /** Loads any supported version. */
    public static Nvrtc load() {
        return load(NvrtcSearch.NEWEST_MAJOR);
    }

    /** Loads a version whose code a driver for this CUDA release can run. */
    public static Nvrtc load(int driverMajor) {
        NativeBindings.loadJna();
        int newestMajor = Math.min(driverMajor, NvrtcSearch.NEWEST_MAJOR);
        return load(NvrtcSearch.of(System.getProperty("filtersmith.nvrtc"), System::getenv, newestMajor), newestMajor);
    }

    static Nvrtc load(NvrtcSearch search, int newestMajor) {
        LinkageError last = null;
        for (String candidate : search.candidates()) {
            try {
                Nvrtc nvrtc = new Nvrtc(candidate);
                if (nvrtc.major >= NvrtcSearch.OLDEST_MAJOR && nvrtc.major <= newestMajor) {
                    return nvrtc;
                }
            } catch (LinkageError e) {
                last = e;
            }
        }
        throw new DeviceException(search.advice(newestMajor), last);
    }

    public String version() {
        return major + "." + minor;
    }

    public String location() {
        return location;
    }

    /** Returns the newest architecture that both this NVRTC and such a GPU know. */
    public int targetFor(int architecture) {
        return Arrays.stream(architectures)
                .filter(known -> known <= architecture)
                .max()
                .orElse(architecture);
    }

    /** Returns the options for a GPU such as 90; one that this NVRTC does not know gets PTX for the driver to finish. */
    List<String> options(int architecture) {
        int target = targetFor(architecture);
        List<String> options = new ArrayList<>(OPTIONS);
        options.add("--gpu-architecture=" + (target == architecture ? "sm_" : "compute_") + target);
        return options;
    }

    /** Compiles for a compute capability, given as 75 or 90. */
    public CompiledKernel compile(String source, int architecture) {
        List<String> options = options(architecture);
        try {
            return THREADS.run(
                    location, () -> compileHere(emptyProgram(), options), () -> compileHere(source, options));
        } catch (CompletionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new DeviceException(String.valueOf(cause.getMessage()), cause);
        }
    }

    /** Each differs, because NVRTC would answer a repeat from its own cache, and so not meet the thread. */
    private static String emptyProgram() {
        return "// " + System.nanoTime();
    }

    private CompiledKernel compileHere(String source, List<String> options) {
        PointerByReference handle = new PointerByReference();
        check(library.nvrtcCreateProgram(handle, source, "kernel.cu", 0, null, null));
        try {
            Pointer program = handle.getValue();
            int result = library.nvrtcCompileProgram(program, options.size(), options.toArray(String[]::new));
            if (result != 0) {
                byte[] log = fetch(program, library::nvrtcGetProgramLogSize, library::nvrtcGetProgramLog);
                throw new DeviceException("NVRTC " + version() + " could not compile a filter ("
                        + library.nvrtcGetErrorString(result) + "). Device.cpu() can still run it.\n"
                        + new String(log, UTF_8).trim());
            }
            byte[] ptx = fetch(program, library::nvrtcGetPTXSize, library::nvrtcGetPTX);
            byte[] cubin = fetch(program, library::nvrtcGetCUBINSize, library::nvrtcGetCUBIN);
            // With no PTX to search, any check may be left.
            boolean canFault = ptx.length <= 1 || new String(ptx, UTF_8).contains(FAULT_MARK);
            return new CompiledKernel(cubin.length > 0 ? cubin : ptx, canFault);
        } finally {
            library.nvrtcDestroyProgram(handle);
        }
    }

    private byte[] fetch(
            Pointer program, ToIntBiFunction<Pointer, long[]> measure, ToIntBiFunction<Pointer, byte[]> copy) {
        long[] size = new long[1];
        check(measure.applyAsInt(program, size));
        byte[] bytes = new byte[Math.toIntExact(size[0])];
        if (bytes.length > 0) {
            check(copy.applyAsInt(program, bytes));
        }
        return bytes;
    }

    private void check(int result) {
        if (result != 0) {
            throw new DeviceException("NVRTC failed with " + library.nvrtcGetErrorString(result) + ".");
        }
    }
}
