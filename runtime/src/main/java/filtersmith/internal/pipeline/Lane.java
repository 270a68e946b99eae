package filtersmith.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import filtersmith.Device;
import filtersmith.DeviceException;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.internal.Access;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import filtersmith.internal.cuda.CudaBackend;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that one frame under way needs: images, a buffer on each side, and on a GPU a stream. One thread uses it at a time. */
final class Lane implements AutoCloseable {
    /** Two pinned buffers must not share a page. */
    private static final int PAGE_BYTES = 4096;
    /** Beyond this, launches cost nothing beside the copies, and a graph would only hold on to every intermediate. */
    private static final int MOST_GRAPH_PIXELS = 1 << 20;

    private final ImageFilter filter;
    private final boolean known;
    private final int frameBytes;
    private final Deque<Runnable> cleanUp = new ArrayDeque<>();
    private final Device device;
    private final FrameFormat.Images images;
    private final ByteBuffer input;
    private ByteBuffer output = ByteBuffer.allocate(0);
    private @Nullable Image result;
    private @Nullable Runnable refilter;

    Lane(ImageFilter filter, FrameFormat format, Device shared) {
        this.filter = filter;
        known = Pipeline.stepsOf(filter).stream().allMatch(step -> Step.of(step).isKnown());
        frameBytes = format.bytes();
        try {
            if (Access.backend(shared) instanceof CudaBackend cuda) {
                device = Access.device(cuda.sibling());
                cleanUp.push(device::close);
            } else {
                device = shared;
            }
            images = format.allocate(device);
            cleanUp.push(images.free());
            cleanUp.push(this::closeResult);
            input = buffer(frameBytes);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    List<Image> inputs() {
        return images.inputs();
    }

    ByteBuffer spare() {
        return first(input, frameBytes);
    }

    /** Filters a frame, which is {@code inPlace} if it is the spare buffer, and returns the result. */
    ByteBuffer filter(ByteBuffer frame, boolean inPlace) {
        // The driver would stage other memory itself, but under a lock that all streams share.
        boolean stage = !inPlace && Access.backend(device) instanceof CudaBackend;
        images.fill()
                .accept(
                        stage
                                ? spare().put(0, frame, frame.position(), frameBytes)
                                        .order(frame.order())
                                : frame);
        Image filtered = filterImages();
        View view = Access.view(filtered);
        int bytes = FrameFormat.checkedBytes(Views.describe(view), view.rows().tightBytes());
        if (output.capacity() < bytes) {
            output = buffer(bytes);
        }
        ByteBuffer pixels = first(output, bytes);
        filtered.copyTo(pixels);
        return pixels;
    }

    private Image filterImages() {
        Image kept = result;
        // A new AC4 image takes each frame's alpha, and an unknown filter may give each frame another size.
        if (kept == null || !known || kept.layout() == Layout.AC4) {
            closeResult();
            kept = filter.run(images.inputs());
            result = kept;
        } else if (refilter == null) {
            refilter = refilterInto(kept);
        } else {
            refilter.run();
        }
        return kept;
    }

    /** Filters into the image, and returns the fastest way to do so again. */
    private Runnable refilterInto(Image image) {
        Runnable plain = () -> filter.run(images.inputs(), image);
        if (Access.backend(device) instanceof CudaBackend cuda
                && (long) image.width() * image.height() <= MOST_GRAPH_PIXELS) {
            return requireNonNullElse(cuda.record(plain), plain);
        }
        plain.run();
        return plain;
    }

    private void closeResult() {
        if (result != null && !images.inputs().contains(result)) {
            result.close();
        }
    }

    private static ByteBuffer first(ByteBuffer buffer, int bytes) {
        return buffer.slice(0, bytes).order(ByteOrder.LITTLE_ENDIAN);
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
        if (Access.backend(device) instanceof CudaBackend cuda) {
            cleanUp.push(cuda.pin(buffer));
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
