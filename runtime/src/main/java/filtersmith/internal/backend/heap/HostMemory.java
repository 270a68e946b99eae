package filtersmith.internal.backend.heap;

import filtersmith.DeviceException;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One array on the Java heap. Closing lets go of it, so a call that is under way still finishes safely. */
public final class HostMemory implements Memory {
    public static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private final long bytes;
    private final Consumer<byte[]> onClose;
    private byte @Nullable [] array;

    HostMemory(byte[] array, Consumer<byte[]> onClose) {
        this.bytes = array.length;
        this.array = array;
        this.onClose = onClose;
    }

    static byte[] newArray(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new DeviceException("It needs " + bytes + " bytes, but one allocation on the CPU holds at most "
                    + MAX_BYTES + ". Stream it through a TiledFilter, or work on a GPU.");
        }
        try {
            return new byte[(int) bytes];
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

    /** Returns where a pixel starts in the array of its image. */
    public static int indexOf(View image, int x, int y) {
        return (int) (image.offset() + y * image.step()) + x * image.pixelBytes();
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
        if (array != null) {
            onClose.accept(array);
        }
        array = null;
    }
}
