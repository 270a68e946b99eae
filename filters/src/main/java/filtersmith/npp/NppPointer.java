package filtersmith.npp;

import static java.util.Objects.requireNonNull;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;

/**
 * A place in a device's memory, for pixels, weights or a mask. It knows its allocation, so no call can leave that.
 * Numbers are stored little-endian. An allocation that is never closed is freed some time after its last pointer becomes
 * unreachable.
 */
public final class NppPointer implements AutoCloseable {
    private final Block block;
    private final long offset;
    private final boolean owner;

    private NppPointer(Block block, long offset, boolean owner) {
        this.block = block;
        this.offset = offset;
        this.owner = owner;
    }

    /**
     * Returns the start of new memory that is filled with zeros and aligned for any pixel. The caller closes it.
     *
     * @throws filtersmith.DeviceException if the device has no room for it
     */
    public static NppPointer allocate(Device device, long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException(
                    "An allocation needs 0 bytes or more, but " + bytes + " were asked for.");
        }
        return new NppPointer(new Block(requireNonNull(device, "device"), bytes), 0, true);
    }

    /** Returns a pointer this many bytes further on, or back if negative. It needs no closing, and is checked when used. */
    public NppPointer plus(long bytes) {
        return new NppPointer(block, Math.addExact(offset, bytes), false);
    }

    /**
     * Copies bytes to this place.
     *
     * @throws IllegalArgumentException if they would leave the allocation
     * @throws IllegalStateException if the allocation is closed
     */
    public void write(byte[] bytes) {
        block.write(offset, requireNonNull(bytes, "bytes"));
    }

    /** Copies ints to this place, as {@link #write(byte[])} does. */
    public void write(int[] values) {
        write(values.length, Integer.BYTES, bytes -> bytes.asIntBuffer().put(values));
    }

    /** Copies floats to this place, as {@link #write(byte[])} does. */
    public void write(float[] values) {
        write(values.length, Float.BYTES, bytes -> bytes.asFloatBuffer().put(values));
    }

    /** Copies doubles to this place, as {@link #write(byte[])} does. */
    public void write(double[] values) {
        write(values.length, Double.BYTES, bytes -> bytes.asDoubleBuffer().put(values));
    }

    private void write(int count, int size, Consumer<ByteBuffer> fill) {
        byte[] bytes = new byte[Math.multiplyExact(count, size)];
        fill.accept(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
        write(bytes);
    }

    /**
     * Waits for earlier calls, then fills the array from this place.
     *
     * @throws IllegalArgumentException if that would leave the allocation
     * @throws IllegalStateException if the allocation is closed
     */
    public void read(byte[] bytes) {
        block.read(offset, requireNonNull(bytes, "bytes"));
    }

    /** Frees the allocation. Closing twice, or closing a result of {@link #plus}, does nothing. */
    @Override
    public void close() {
        if (owner) {
            block.memory().close();
        }
    }

    @Override
    public String toString() {
        return "byte " + offset + " of " + block.memory().bytes() + " on "
                + block.memory().device();
    }

    Block block() {
        return block;
    }

    /** Returns the image that starts this many bytes before the pointer. */
    Image image(PixelType type, Layout layout, long before, int step, int width, int height) {
        return block.memory().image(type, layout, offset - before, step, width, height);
    }

    long offset() {
        return offset;
    }
}
