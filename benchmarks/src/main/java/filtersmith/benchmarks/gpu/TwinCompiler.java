package filtersmith.benchmarks.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles twins on all cores, with the NVRTC that an open CUDA device has loaded, and keeps the cubins on disk. */
final class TwinCompiler {
    private static final Path CACHE = Path.of("benchmarks", "target", "twins");

    interface Functions extends Library {
        int nvrtcVersion(int[] major, int[] minor);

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

    private final Functions nvrtc = load();
    /** The driver finishes the code for a GPU that this NVRTC does not know. */
    private final boolean needsPtx;

    private final String[] options;
    private final String setting;

    TwinCompiler(int architecture) {
        int[] count = new int[1];
        check(nvrtc.nvrtcGetNumSupportedArchs(count));
        int[] known = new int[count[0]];
        check(nvrtc.nvrtcGetSupportedArchs(known));
        int target =
                IntStream.of(known).filter(each -> each <= architecture).max().orElse(architecture);
        needsPtx = target != architecture;
        options = new String[] {
            "--std=c++17", "--fmad=false", "--gpu-architecture=" + (needsPtx ? "compute_" : "sm_") + target
        };
        int[] major = new int[1];
        int[] minor = new int[1];
        check(nvrtc.nvrtcVersion(major, minor));
        setting = major[0] + "." + minor[0] + String.join(" ", options);
    }

    private static Functions load() {
        try {
            return Native.load("libnvrtc.so.13", Functions.class);
        } catch (UnsatisfiedLinkError older) {
            return Native.load("libnvrtc.so.12", Functions.class);
        }
    }

    /** Returns when each source has its cubin, or its failure. No other thread may use NVRTC meanwhile. */
    List<CompletableFuture<byte[]>> compile(List<String> sources) {
        long missing =
                sources.stream().filter(source -> !Files.exists(entry(source))).count();
        int count = (int) Math.max(1, Math.min(missing, Runtime.getRuntime().availableProcessors()));
        ExecutorService threads = Executors.newFixedThreadPool(count);
        Phaser introduced = new Phaser(count);
        for (int i = 0; missing > 0 && i < count; i++) {
            threads.execute(() -> {
                try {
                    introduceThread();
                } finally {
                    introduced.arriveAndAwaitAdvance();
                }
            });
        }
        List<CompletableFuture<byte[]>> cubins = sources.stream()
                .map(source -> CompletableFuture.supplyAsync(() -> cached(source), threads))
                .toList();
        threads.shutdown();
        cubins.forEach(cubin -> cubin.exceptionally(failure -> new byte[0]).join());
        return cubins;
    }

    /** A thread's first compilation changes a table that NVRTC's other compilations read without a lock. */
    private synchronized void introduceThread() {
        cubin("// " + System.nanoTime());
    }

    private Path entry(String source) {
        return CACHE.resolve(UUID.nameUUIDFromBytes((setting + source).getBytes(UTF_8)) + ".cubin");
    }

    private byte[] cached(String source) {
        Path entry = entry(source);
        try {
            if (!Files.exists(entry)) {
                byte[] cubin = cubin(source);
                Path draft = Files.createTempFile(Files.createDirectories(CACHE), "draft", "");
                Files.move(Files.write(draft, cubin), entry, StandardCopyOption.ATOMIC_MOVE);
            }
            return Files.readAllBytes(entry);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot keep a twin in " + CACHE.toAbsolutePath(), e);
        }
    }

    private byte[] cubin(String source) {
        PointerByReference handle = new PointerByReference();
        check(nvrtc.nvrtcCreateProgram(handle, source, "twin.cu", 0, null, null));
        try {
            Pointer program = handle.getValue();
            long[] size = new long[1];
            if (nvrtc.nvrtcCompileProgram(program, options.length, options) != 0) {
                check(nvrtc.nvrtcGetProgramLogSize(program, size));
                byte[] log = new byte[(int) size[0]];
                check(nvrtc.nvrtcGetProgramLog(program, log));
                throw new IllegalStateException("A twin does not compile:\n" + Native.toString(log));
            }
            check(needsPtx ? nvrtc.nvrtcGetPTXSize(program, size) : nvrtc.nvrtcGetCUBINSize(program, size));
            byte[] cubin = new byte[(int) size[0]];
            check(needsPtx ? nvrtc.nvrtcGetPTX(program, cubin) : nvrtc.nvrtcGetCUBIN(program, cubin));
            return cubin;
        } finally {
            nvrtc.nvrtcDestroyProgram(handle);
        }
    }

    private static void check(int result) {
        if (result != 0) {
            throw new IllegalStateException("NVRTC failed with the code " + result + ".");
        }
    }
}
