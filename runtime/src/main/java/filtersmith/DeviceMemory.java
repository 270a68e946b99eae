package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Rows;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Shape;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;

/**
 * Bytes on a device, within which images can be laid out at will: planes side by side, every other row of an image, or
 * the pointers and steps of a C-style API. Samples are little-endian. Like an image, it is freed when it is closed, or
 * some time after it and its images become unreachable.
 */
public final class DeviceMemory implements AutoCloseable {
    private final Allocation allocation;
    private final Memory memory;
    private final long start;
    private final long bytes;
    private final boolean owner;

    DeviceMemory(Allocation allocation, Memory memory, long start, long bytes, boolean owner) {
        this.allocation = allocation;
        this.memory = memory;
        this.start = start;
        this.bytes = bytes;
        this.owner = owner;
    }

    /**
     * Returns new memory filled with zeros, which the caller closes. Its start is aligned for any sample.
     *
     * @throws DeviceException if the device has no room for it
     */
    public static DeviceMemory allocate(long bytes, Device device) {
        if (bytes < 0) {
            throw new IllegalArgumentException("Memory takes 0 bytes or more, not " + bytes + ".");
        }
        Memory memory = requireNonNull(device, "device").backend().allocate(Math.max(1, bytes), true);
        return new DeviceMemory(new Allocation(device, memory), memory, 0, bytes, true);
    }

    /** Returns the bytes from an image's first pixel to its last, with what lies between its rows. It needs no closing. */
    public static DeviceMemory of(Image image) {
        Rows rows = image.openView().rows();
        return new DeviceMemory(
                (Allocation) image.backing(), rows.memory(), rows.offset(), rows.end() - rows.start(), false);
    }

    /** Returns its size. */
    public long bytes() {
        return bytes;
    }

    /** Returns the device that holds it. */
    public Device device() {
        return allocation.device();
    }

    /** Returns whether neither it nor its device is closed. */
    public boolean isOpen() {
        return allocation.isOpen();
    }

    /** Returns whether samples of this type can lie at an offset, with this step between their rows. */
    public boolean isAligned(PixelType type, long offset, long step) {
        return ((start + offset) | step) % type.bytes() == 0;
    }

    /**
     * Returns the device pointer of its first byte, as {@link Image#address} does.
     *
     * @throws UnsupportedOperationException if it is on no CUDA device
     */
    public long address() {
        allocation.checkOpen();
        return device().gpu("device pointers").address(memory) + start;
    }

    /**
     * Returns an image over some of these bytes, which shares them and needs no closing.
     *
     * @param offset where its first pixel lies
     * @param step the bytes from the start of a row to the next; rows may overlap only if filters alone read them
     * @throws IllegalArgumentException if its samples are not {@linkplain #isAligned aligned}, or leave this memory
     */
    public Image image(PixelType type, Layout layout, long offset, long step, int width, int height) {
        Shape shape = Shape.checked(type, layout, width, height);
        if (step < 1 || step > Long.MAX_VALUE / 2 / height || !isAligned(type, offset, step)) {
            throw new IllegalArgumentException("A " + shape + " image cannot lie at byte " + offset + " with a step of "
                    + step + ". Give a positive step, and place samples at multiples of their size.");
        }
        place(offset, (height - 1) * step + shape.rowBytes());
        return TypedImages.create(allocation, View.whole(memory, start + offset, step, shape), false);
    }

    /** Copies a buffer's remaining bytes to an offset, as they are. Its position does not move. */
    public void copyFrom(ByteBuffer source, long offset) {
        Rows rows = place(offset, source.remaining());
        Recording.checkWritable(allocation);
        try {
            if (source.hasRemaining()) {
                device().backend().upload(source, rows.step(), rows);
            }
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** Fills a buffer's remaining bytes from an offset, once earlier work is done. Its position does not move. */
    public void copyTo(ByteBuffer destination, long offset) {
        Rows rows = place(offset, destination.remaining());
        if (destination.isReadOnly()) {
            throw new IllegalArgumentException("The buffer is read-only. Copy the bytes into a writable one.");
        }
        try {
            if (destination.hasRemaining()) {
                device().backend().download(rows, destination, rows.step());
            }
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private Rows place(long offset, long length) {
        allocation.checkOpen();
        if (offset < 0 || offset > bytes - length) {
            throw new IllegalArgumentException("Cannot reach " + length + " bytes at byte " + offset
                    + " of an allocation of " + bytes + ". Check the offset and the length.");
        }
        return new Rows(memory, start + offset, length, length, 1);
    }

    /** Frees the memory, also for its images. Closing an image's memory, or closing twice, does nothing. */
    @Override
    public void close() {
        if (owner) {
            allocation.close();
        }
    }
}
