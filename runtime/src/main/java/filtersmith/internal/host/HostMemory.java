package filtersmith.internal.host;

import filtersmith.DeviceException;
import filtersmith.internal.Memory;
import org.jspecify.annotations.Nullable;

/** One array on the Java heap. Closing lets go of it, so a call that is under way still finishes safely. */
public final class HostMemory implements Memory {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private final long bytes;
    private byte @Nullable [] array;

    HostMemory(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new DeviceException("It needs " + bytes + " bytes, but one allocation on the CPU holds at most "
                    + MAX_BYTES + ". Work in tiles, or on a GPU.");
        }
        this.bytes = bytes;
        try {
            this.array = new byte[(int) bytes];
        } catch (OutOfMemoryError e) {
            throw new DeviceException(
                    "It needs " + bytes + " bytes, but the Java heap of at most "
                            + Runtime.getRuntime().maxMemory()
                            + " bytes has no room for them. Close other images, or raise the limit with -Xmx.",
                    e);
        }
    }

    /** Returns the bytes of a host back end's allocation. */
    public static byte[] arrayOf(Memory memory) {
        return ((HostMemory) memory).openArray();
    }

    private synchronized byte[] openArray() {
        if (array == null) {
            throw new IllegalStateException("The memory, or its device, is closed. Close it after its last use.");
        }
        return array;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public synchronized void close() {
        array = null;
    }
}
