package filtersmith.npp;

import static org.junit.jupiter.api.Assumptions.abort;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Structure;
import filtersmith.Device;
import filtersmith.Image8uC1;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;

/** NVIDIA's own libraries, called with the arguments of {@link Nppi}. */
final class RealNpp {
    private static RealNpp loaded;

    private final NativeLibrary filters = NativeLibrary.getInstance("libnppif.so.13");
    private final NativeLibrary morphology = NativeLibrary.getInstance("libnppim.so.13");
    private final NativeLibrary colours = NativeLibrary.getInstance("libnppicc.so.13");

    /** An NppiSize or an NppiPoint. */
    @Structure.FieldOrder({"first", "second"})
    public static final class Pair extends Structure implements Structure.ByValue {
        public int first;
        public int second;
    }

    /** An NppStreamContext. */
    @Structure.FieldOrder({
        "stream",
        "device",
        "sms",
        "threadsPerSm",
        "threadsPerBlock",
        "shared",
        "major",
        "minor",
        "flags",
        "reserved"
    })
    public static final class Context extends Structure implements Structure.ByValue {
        public long stream;
        public int device;
        public int sms;
        public int threadsPerSm;
        public int threadsPerBlock;
        public long shared;
        public int major;
        public int minor;
        public int flags;
        public int reserved;
    }

    /** Returns the one instance, whose lock keeps the calls of tests that run side by side apart. */
    static synchronized RealNpp loadOrSkip() {
        try {
            if (loaded == null) {
                loaded = new RealNpp();
            }
            return loaded;
        } catch (UnsatisfiedLinkError e) {
            return abort("NPP 13 is not on the library path: " + e.getMessage());
        }
    }

    /** Queues a 3x3 dilation or erosion on the images' own stream, and returns NPP's status. */
    int filter3x3(String operation, Image8uC1 from, Image8uC1 to) {
        Context context = context();
        context.stream = from.device().stream();
        context.flags = CUstream_flags.CU_STREAM_NON_BLOCKING;
        Pair size = pair(from.width(), from.height());
        Object[] arguments = {
            from.address(),
            (int) from.step(),
            size,
            pair(0, 0),
            to.address(),
            (int) to.step(),
            size,
            NppiBorderType.NPP_BORDER_REPLICATE.code(),
            context
        };
        return morphology
                .getFunction("nppi" + operation + "3x3Border_8u_C1R_Ctx")
                .invokeInt(arguments);
    }

    /** Runs one call to its end, alone: NPP keeps some coefficients in globals on the GPU. */
    synchronized int run(Device device, NppSignature function, Object[] arguments) {
        device.synchronize();
        int status =
                call(function, arguments, pointer -> pointer.block().memory().address() + pointer.offset(), context());
        int result = JCudaDriver.cuCtxSynchronize();
        if (result != 0) {
            throw new IllegalStateException("NPP's own kernel failed with CUDA error " + result);
        }
        return status;
    }

    int call(NppSignature function, Object[] arguments, ToLongFunction<NppPointer> address, Context context) {
        List<Object> values = new ArrayList<>();
        for (Object argument : arguments) {
            values.add(toC(argument, address));
        }
        values.add(context);
        NativeLibrary library = function.isYuv() ? colours : function.isMorphology() ? morphology : filters;
        return library.getFunction(function.name() + "_Ctx").invokeInt(values.toArray());
    }

    private static Object toC(Object argument, ToLongFunction<NppPointer> address) {
        if (argument instanceof NppPointer pointer) {
            return address.applyAsLong(pointer);
        }
        if (argument instanceof NppPointer[] planes) {
            return Arrays.stream(planes)
                    .mapToLong(plane -> plane == null ? 0 : address.applyAsLong(plane))
                    .toArray();
        }
        if (argument instanceof NppiSize size) {
            return pair(size.width(), size.height());
        }
        if (argument instanceof NppiPoint point) {
            return pair(point.x(), point.y());
        }
        return argument instanceof NppiBorderType border ? border.code() : argument;
    }

    private static Pair pair(int first, int second) {
        Pair pair = new Pair();
        pair.first = first;
        pair.second = second;
        return pair;
    }

    /** Returns the default stream of the first GPU. */
    private static Context context() {
        Context context = new Context();
        context.sms = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
        context.threadsPerSm = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
        context.threadsPerBlock = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        context.shared = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
        context.major = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
        context.minor = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
        return context;
    }

    private static int attribute(int which) {
        CUdevice gpu = new CUdevice();
        JCudaDriver.cuDeviceGet(gpu, 0);
        int[] value = new int[1];
        JCudaDriver.cuDeviceGetAttribute(value, which, gpu);
        return value[0];
    }
}
