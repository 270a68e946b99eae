package filtersmith.npp;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.Memory;
import filtersmith.internal.Rows;
import filtersmith.internal.View;
import filtersmith.internal.host.HostBackend;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The allocation behind pointers, and what the host knows of its content without waiting for a GPU. */
final class Block {
    /** Holds 127x127 float weights. */
    static final int MOST_SHADOWED_BYTES = 1 << 16;

    private final Device device;
    private final Backend backend;
    private final Memory memory;
    private final long bytes;

    /** Frees the memory as any image's is: when it is closed or forgotten. */
    private final Image owner;

    /** A copy of a small GPU allocation that only the host wrote. It is replaced, never changed, as caches keep it. */
    private volatile byte @Nullable [] shadow;

    Block(Device device, long bytes) {
        this.device = device;
        this.bytes = bytes;
        backend = Access.backend(device);
        memory = backend.allocate(Math.max(1, bytes), true);
        owner = Access.adopt(device, new View(memory, 0, 1, PixelType.U8, Layout.C1, 1, 1, 0, 0, 1, 1));
        shadow = mayShadow() ? new byte[(int) bytes] : null;
    }

    private boolean mayShadow() {
        return bytes <= MOST_SHADOWED_BYTES && !(backend instanceof HostBackend);
    }

    Device device() {
        return device;
    }

    Backend backend() {
        return backend;
    }

    Memory memory() {
        return memory;
    }

    long bytes() {
        return bytes;
    }

    boolean isOpen() {
        try {
            Access.view(owner);
            return true;
        } catch (IllegalStateException closed) {
            return false;
        }
    }

    void close() {
        owner.close();
    }

    synchronized void write(long offset, byte[] content) {
        Rows place = place(offset, content.length);
        if (content.length == 0) {
            return;
        }
        backend.upload(ByteBuffer.wrap(content), content.length, place);
        byte[] old = shadow;
        if (old != null) {
            byte[] changed = old.clone();
            System.arraycopy(content, 0, changed, (int) offset, content.length);
            shadow = changed;
        } else if (mayShadow() && content.length == bytes) {
            shadow = content.clone();
        }
    }

    void read(long offset, byte[] content) {
        Rows place = place(offset, content.length);
        try {
            if (content.length > 0) {
                backend.download(place, ByteBuffer.wrap(content), content.length);
            }
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private Rows place(long offset, int length) {
        if (!isOpen()) {
            throw new IllegalStateException(
                    "The pointer's allocation, or its device, is closed. Close it after its last use.");
        }
        if (offset < 0 || offset > bytes - length) {
            throw new IllegalArgumentException("Cannot copy " + length + " bytes at byte " + offset
                    + " of an allocation of " + bytes + ". Check the offset and the array's length.");
        }
        return new Rows(memory, offset, length, length, 1);
    }

    /** Call this before a kernel writes to the memory. */
    void forgetContent() {
        if (shadow != null) {
            shadow = null;
        }
    }

    /** Returns bytes that will never change, or null if only the GPU knows them. */
    @Nullable
    ByteBuffer knownContent(long offset, int length) {
        if (backend instanceof HostBackend) {
            byte[] content = new byte[length];
            read(offset, content);
            return ByteBuffer.wrap(content);
        }
        byte[] known = shadow;
        return known == null ? null : ByteBuffer.wrap(known, (int) offset, length);
    }
}
