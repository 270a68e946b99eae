package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.DeviceMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Device memory for peers' arguments. They get only addresses, which would not keep it alive. */
final class Uploads {
    private final Device device;
    private final List<DeviceMemory> lent = new CopyOnWriteArrayList<>();

    Uploads(Device device) {
        this.device = device;
    }

    Device device() {
        return device;
    }

    /** Returns the address of a copy of a {@code byte[]} or {@code float[]}, which lasts as long as this object. */
    long addressOf(Object array) {
        ByteBuffer bytes;
        if (array instanceof float[] floats) {
            bytes = ByteBuffer.allocate(floats.length * Float.BYTES).order(ByteOrder.nativeOrder());
            bytes.asFloatBuffer().put(floats);
        } else {
            bytes = ByteBuffer.wrap((byte[]) array);
        }
        DeviceMemory memory = lend(bytes.remaining());
        memory.copyFrom(bytes, 0);
        return memory.address();
    }

    long allocate(long bytes) {
        return lend(bytes).address();
    }

    private DeviceMemory lend(long bytes) {
        DeviceMemory memory = DeviceMemory.allocate(bytes, device);
        lent.add(memory);
        return memory;
    }
}
