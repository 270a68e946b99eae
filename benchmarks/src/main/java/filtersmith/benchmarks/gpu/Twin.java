package filtersmith.benchmarks.gpu;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import filtersmith.Image;
import java.util.ArrayList;
import java.util.List;

/** A kernel in plain CUDA, with a thread for each pixel. Its parameters are the output, the inputs, and the values. */
final class Twin {
    private static final int BLOCK_WIDTH = 32;
    private static final int BLOCK_HEIGHT = 8;
    private static final int CAPABILITY_MAJOR = 75;
    private static final int CAPABILITY_MINOR = 76;
    /** Room for a parameter's address, and after it for the largest parameter, an image. */
    private static final int SLOT_BYTES = 32;

    static {
        Native.register(Twin.class, "libcuda.so.1");
    }

    private final long stream;
    private final long function;
    private final List<Object> values;

    Twin(byte[] cubin, List<Object> values, Uploads uploads) {
        stream = uploads.device().stream();
        long[] handle = new long[1];
        check(cuDevicePrimaryCtxRetain(handle, 0));
        check(cuCtxSetCurrent(handle[0]));
        check(cuModuleLoadData(handle, cubin));
        check(cuModuleGetFunction(handle, handle[0], "twin"));
        function = handle[0];
        this.values = values.stream()
                .map(value -> value.getClass().isArray() ? uploads.addressOf(value) : value)
                .toList();
    }

    /** Returns the first GPU's compute capability, such as 90. */
    static int architecture() {
        int[] major = new int[1];
        int[] minor = new int[1];
        check(cuDeviceGetAttribute(major, CAPABILITY_MAJOR, 0));
        check(cuDeviceGetAttribute(minor, CAPABILITY_MINOR, 0));
        return 10 * major[0] + minor[0];
    }

    /** Returns a launch whose parameters are ready, so that it costs the host as little as it would in C++. */
    Runnable launch(List<Image> inputs, Image output) {
        List<Object> all = new ArrayList<>(List.of(output));
        all.addAll(inputs);
        all.addAll(values);
        Memory parameters = new Memory((long) all.size() * (Long.BYTES + SLOT_BYTES));
        for (int i = 0; i < all.size(); i++) {
            Pointer slot = parameters.share((long) all.size() * Long.BYTES + (long) i * SLOT_BYTES);
            parameters.setPointer((long) i * Long.BYTES, slot);
            write(all.get(i), slot);
        }
        int across = (output.width() - 1) / BLOCK_WIDTH + 1;
        int down = (output.height() - 1) / BLOCK_HEIGHT + 1;
        return () -> check(
                cuLaunchKernel(function, across, down, 1, BLOCK_WIDTH, BLOCK_HEIGHT, 1, 0, stream, parameters, 0));
    }

    private static void write(Object value, Pointer slot) {
        if (value instanceof Image image) {
            slot.setLong(0, image.address());
            int[] shape = {(int) (image.step() / image.type().bytes()), image.width(), image.height()};
            slot.write(Long.BYTES, shape, 0, shape.length);
        } else if (value instanceof Integer number) {
            slot.setInt(0, number);
        } else if (value instanceof Float number) {
            slot.setFloat(0, number);
        } else if (value instanceof Double number) {
            slot.setDouble(0, number);
        } else {
            slot.setLong(0, (Long) value);
        }
    }

    private static void check(int result) {
        if (result != 0) {
            throw new IllegalStateException("A twin failed with the driver's code " + result + ".");
        }
    }

    private static native int cuDeviceGetAttribute(int[] value, int attribute, int device);

    private static native int cuDevicePrimaryCtxRetain(long[] context, int device);

    private static native int cuCtxSetCurrent(long context);

    private static native int cuModuleLoadData(long[] module, byte[] image);

    private static native int cuModuleGetFunction(long[] function, long module, String name);

    @SuppressWarnings("TooManyParameters")
    private static native int cuLaunchKernel(
            long function,
            int gridX,
            int gridY,
            int gridZ,
            int blockX,
            int blockY,
            int blockZ,
            int sharedBytes,
            long stream,
            Pointer parameters,
            long extra);
}
