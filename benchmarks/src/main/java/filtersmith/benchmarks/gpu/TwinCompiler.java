package filtersmith.benchmarks.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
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

/**
 * Compiles twins on all cores, with the NVRTC that an open CUDA device has loaded, and keeps the cubins on disk. The
 * runtime offers no compiler of plain CUDA, so this calls NVRTC's functions by name.
 */
final class TwinCompiler {
    private static final Path CACHE = Path.of("benchmarks", "target", "twins");

    private final NativeLibrary nvrtc = load();
    /** The driver finishes the code for a GPU that this NVRTC does not know. */
    private final boolean needsPtx;

    private final String[] options;
    private final String setting;

    TwinCompiler(int architecture) {
        int[] count = new int[1];
        check(call("GetNumSupportedArchs", count));
        int[] known = new int[count[0]];
        check(call("GetSupportedArchs", known));
        int target =
                IntStream.of(known).filter(each -> each <= architecture).max().orElse(architecture);
        needsPtx = target != architecture;
        options = new String[] {
            "--std=c++17", "--fmad=false", "--gpu-architecture=" + (needsPtx ? "compute_" : "sm_") + target
        };
        int[] major = new int[1];
        int[] minor = new int[1];
        check(call("Version", major, minor));
        setting = major[0] + "." + minor[0] + String.join(" ", options);
    }

    private static NativeLibrary load() {
        try {
            return NativeLibrary.getInstance("libnvrtc.so.13");
        } catch (UnsatisfiedLinkError older) {
            return NativeLibrary.getInstance("libnvrtc.so.12");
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
        check(call("CreateProgram", handle, source, "twin.cu", 0, null, null));
        try {
            Pointer program = handle.getValue();
            if (call("CompileProgram", program, options.length, options) != 0) {
                throw new IllegalStateException(
                        "A twin does not compile:\n" + Native.toString(output(program, "ProgramLog")));
            }
            return output(program, needsPtx ? "PTX" : "CUBIN");
        } finally {
            call("DestroyProgram", handle);
        }
    }

    private byte[] output(Pointer program, String name) {
        long[] size = new long[1];
        check(call("Get" + name + "Size", program, size));
        byte[] bytes = new byte[(int) size[0]];
        check(call("Get" + name, program, bytes));
        return bytes;
    }

    private int call(String function, @Nullable Object... arguments) {
        return nvrtc.getFunction("nvrtc" + function).invokeInt(arguments);
    }

    private static void check(int result) {
        if (result != 0) {
            throw new IllegalStateException("NVRTC failed with the code " + result + ".");
        }
    }
}
