package filtersmith.benchmarks.gpu;

import com.sun.jna.Function;
import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.JCudaDriver;

/**
 * Calls real NPP as cheaply as Java can, through JNA's direct mapping. It needs Linux on x86-64, where every argument of
 * NPP's fills one 64-bit slot and the context follows on the stack, so that one signature serves all functions.
 */
final class NativeNpp {
    private static final List<String> LIBRARIES =
            List.of("nppif", "nppim", "nppicc", "nppial", "nppidei", "nppig", "nppist");
    private static final int REGISTER_SLOTS = 6;
    private static final int SLOTS = 20;

    private final long[] context;
    private final String release;

    NativeNpp(long stream) {
        CUdevice device = new CUdevice();
        JCudaDriver.cuDeviceGet(device, 0);
        context = new long[] {
            stream,
            new NppForm.Pair(0, attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT))
                    .packed(),
            attributes(
                    device,
                    CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR,
                    CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
            attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
            attributes(
                    device,
                    CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR,
                    CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
            1 // the stream does not block
        };
        release = System.getProperty("npp.release", "13");
    }

    private static int attribute(CUdevice device, int attribute) {
        int[] value = new int[1];
        JCudaDriver.cuDeviceGetAttribute(value, attribute, device);
        return value[0];
    }

    private static long attributes(CUdevice device, int first, int second) {
        return new NppForm.Pair(attribute(device, first), attribute(device, second)).packed();
    }

    /** Makes {@link #call} stand for this function until the next selection, and returns whether NPP has it. */
    boolean select(String function) {
        String symbol = function + "_Ctx";
        Optional<String> file = libraryOf(symbol);
        if (file.isPresent()) {
            FunctionMapper mapper = (library, method) -> symbol;
            Native.unregister(Selected.class);
            Native.register(
                    Selected.class,
                    NativeLibrary.getInstance(file.get(), Map.of(Library.OPTION_FUNCTION_MAPPER, mapper)));
        }
        return file.isPresent();
    }

    /** Returns a function to be invoked with {@link #slots}, for calls that take turns with others. */
    Function function(String function) {
        String symbol = function + "_Ctx";
        return NativeLibrary.getInstance(libraryOf(symbol).orElseThrow()).getFunction(symbol);
    }

    private Optional<String> libraryOf(String symbol) {
        return LIBRARIES.stream()
                .map(name -> "lib" + name + ".so." + release)
                .filter(file -> has(file, symbol))
                .findFirst();
    }

    private static boolean has(String file, String symbol) {
        try {
            NativeLibrary.getInstance(file).getFunction(symbol);
            return true;
        } catch (UnsatisfiedLinkError notHere) {
            return false;
        }
    }

    /** Returns the arguments followed by the stream's context. */
    long[] slots(long... arguments) {
        long[] slots = Arrays.copyOf(arguments, SLOTS);
        System.arraycopy(context, 0, slots, Math.max(REGISTER_SLOTS, arguments.length), context.length);
        return slots;
    }

    /** Returns a call of the selected function, which gives NPP's status. */
    IntSupplier call(long... arguments) {
        return call(0f, 0f, arguments);
    }

    /** Returns a call with two float arguments, which have registers of their own wherever they stand. */
    IntSupplier call(float first, float second, long[] arguments) {
        long[] a = slots(arguments);
        return () -> Selected.call(
                a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13], a[14], a[15],
                a[16], a[17], a[18], a[19], first, second);
    }

    private static final class Selected {
        @SuppressWarnings("TooManyParameters")
        static native int call(
                long a,
                long b,
                long c,
                long d,
                long e,
                long f,
                long g,
                long h,
                long i,
                long j,
                long k,
                long l,
                long m,
                long n,
                long o,
                long p,
                long q,
                long r,
                long s,
                long t,
                float first,
                float second);
    }
}
