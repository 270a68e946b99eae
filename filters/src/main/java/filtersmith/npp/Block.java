package filtersmith.npp;

import filtersmith.Device;
import filtersmith.DeviceMemory;
import filtersmith.Image;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The allocation behind pointers, and what the host knows of its content without waiting for a GPU. */
final class Block {
    /** Holds 127x127 float weights. */
    private static final int MOST_KNOWN_BYTES = 1 << 16;

    private static final int MOST_KNOWN_RANGES = 64;

    private final DeviceMemory memory;
    /** What the host has written to a GPU, newest first. The list and its bytes are replaced, never changed. */
    private volatile List<Known> known = List.of();

    private record Known(long start, ByteBuffer bytes) {
        long end() {
            return start + bytes.capacity();
        }

        boolean meets(long from, long to) {
            return from < end() && start < to;
        }

        Known overwritten(long offset, byte[] content) {
            long from = Math.max(start, offset);
            long to = Math.min(end(), offset + content.length);
            if (from >= to) {
                return this;
            }
            ByteBuffer changed = ByteBuffer.allocate(bytes.capacity()).put(0, bytes, 0, bytes.capacity());
            return new Known(
                    start, changed.put((int) (from - start), content, (int) (from - offset), (int) (to - from)));
        }
    }

    Block(Device device, long bytes) {
        memory = DeviceMemory.allocate(bytes, device);
        if (isWorthKnowing(bytes)) {
            known = List.of(new Known(0, ByteBuffer.allocate((int) bytes)));
        }
    }

    private boolean isWorthKnowing(long bytes) {
        return bytes <= MOST_KNOWN_BYTES && memory.device().isGpu();
    }

    DeviceMemory memory() {
        return memory;
    }

    synchronized void write(long offset, byte[] content) {
        checkOpen();
        memory.copyFrom(ByteBuffer.wrap(content), offset);
        Stream<Known> added = isWorthKnowing(content.length) && find(offset, content.length) == null
                ? Stream.of(new Known(offset, ByteBuffer.wrap(content.clone())))
                : Stream.empty();
        known = Stream.concat(added, known.stream().map(range -> range.overwritten(offset, content)))
                .limit(MOST_KNOWN_RANGES)
                .toList();
    }

    void read(long offset, byte[] content) {
        checkOpen();
        memory.copyTo(ByteBuffer.wrap(content), offset);
    }

    private void checkOpen() {
        if (!memory.isOpen()) {
            throw new IllegalStateException(
                    "The pointer's allocation, or its device, is closed. Close it after its last use.");
        }
    }

    /** Call this before a kernel writes an image that starts at this offset. */
    void forget(long offset, Image image) {
        if (!known.isEmpty()) {
            long end = offset + DeviceMemory.of(image).bytes();
            synchronized (this) {
                known = known.stream()
                        .filter(range -> !range.meets(offset, end))
                        .toList();
            }
        }
    }

    /** Returns bytes that will never change. If only a GPU knows them, it waits for that. */
    ByteBuffer content(long offset, int length) {
        Known range = find(offset, length);
        if (range != null) {
            return range.bytes.slice((int) (offset - range.start), length);
        }
        byte[] content = new byte[length];
        read(offset, content);
        return ByteBuffer.wrap(content);
    }

    private @Nullable Known find(long offset, int length) {
        for (Known range : known) {
            if (range.start <= offset && offset + length <= range.end()) {
                return range;
            }
        }
        return null;
    }
}
