package filtersmith.internal.stream;

import filtersmith.DeviceException;
import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.copy.BufferCopies;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;

/** All that one frame under way needs: images, a buffer on each side, and on a GPU a stream. One thread uses it at a time. */
final class FrameSlot implements AutoCloseable {
    /** Two pinned buffers must not share a page. */
    private static final int PAGE_BYTES = 4096;

    private final int frameBytes;
    private final Deque<Runnable> cleanUp = new ArrayDeque<>();
    private final Backend backend;
    private final FrameWork.Station station;
    private final ByteBuffer input;
    private ByteBuffer output = ByteBuffer.allocate(0);

    FrameSlot(FrameWork work, int device, Backend shared) {
        frameBytes = work.frameBytes();
        try {
            Accelerator gpu = shared.accelerator();
            backend = gpu == null ? shared : gpu.sibling();
            if (gpu != null) {
                cleanUp.push(backend::close);
            }
            station = work.open(device, backend);
            cleanUp.push(station::close);
            input = buffer(frameBytes);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    void check() {
        station.check();
    }

    void choose() {
        station.choose();
    }

    ByteBuffer spare() {
        return input.slice(0, frameBytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Filters a frame, which is {@code inPlace} if it is the spare buffer. */
    FrameWork.Delivery filter(ByteBuffer frame, ByteOrder order, boolean inPlace) {
        // The driver would stage other memory itself, but under a lock that all streams share.
        boolean stage = !inPlace && backend.accelerator() != null;
        ByteBuffer staged = stage ? spare().put(0, frame, frame.position(), frameBytes) : frame;
        return station.filter(staged.order(order), result -> download(result, order));
    }

    private ByteBuffer download(View result, ByteOrder order) {
        int bytes =
                FrameRun.checkedBytes(result.shape().toString(), result.rows().tightBytes());
        if (output.capacity() < bytes) {
            output = buffer(bytes);
        }
        ByteBuffer pixels = output.slice(0, bytes).order(order);
        BufferCopies.download(backend, result, pixels, 0, BufferCopies.tightStep(pixels, result.shape()));
        return pixels;
    }

    /** The JVM owns the memory, so that a buffer which the caller keeps never dangles. */
    private ByteBuffer buffer(int bytes) {
        ByteBuffer buffer;
        try {
            buffer = ByteBuffer.allocateDirect(bytes + 2 * PAGE_BYTES).alignedSlice(PAGE_BYTES);
        } catch (OutOfMemoryError e) {
            throw new DeviceException(
                    "There is no room for a frame buffer of " + bytes
                            + " bytes. Lower the loop's depth, or raise the limit with -XX:MaxDirectMemorySize.",
                    e);
        }
        Accelerator gpu = backend.accelerator();
        if (gpu != null) {
            cleanUp.push(gpu.pin(buffer));
        }
        return buffer;
    }

    /** Runs every action, whichever fail. */
    @Override
    public void close() {
        if (!cleanUp.isEmpty()) {
            try {
                cleanUp.pop().run();
            } finally {
                close();
            }
        }
    }
}
