package filtersmith;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes video frames from host memory through a filter and back, in order. A few frames are under way at once, each on
 * a stream of its own with pinned buffers, so that uploads, kernels and downloads overlap. A loop is immutable.
 *
 * <pre>{@code
 * FrameLoop.ofYuv420(toBgr.then(blur), Format.NV12, 1920, 1080)
 *         .run(List.of(device), spare -> decoder.read(spare) ? spare.flip() : null, (frame, bgr) -> show(bgr));
 * }</pre>
 *
 * <p>Frames have no gaps between their rows or planes. The source and the sink are called on the caller's thread.
 * A filter that uses {@link Earlier}, or that is a user's own {@code ImageFilter}, gets the frames one at a time and in order,
 * on the first device. Any other runs on several threads at once. For
 * numbers from each frame, see {@link MeasuringLoop}.
 */
public final class FrameLoop {
    /** Supplies the frames. */
    @FunctionalInterface
    public interface Source {
        /**
         * Returns a buffer whose remaining bytes are the next frame, or null after the last. The fastest is {@code spare},
         * filled and with its position back at 0. Any other buffer is copied on another thread, and must stay unchanged
         * until its frame has reached the sink. If it is direct, samples wider than a byte must be little-endian.
         *
         * @param spare a cleared, little-endian, direct buffer of exactly one frame's size
         */
        @Nullable
        ByteBuffer read(ByteBuffer spare) throws IOException;

        /** Returns false if reading may have to wait, as on an empty pipe. The frames under way are then delivered first. */
        default boolean isReady() throws IOException {
            return true;
        }

        /** Returns the filter for the frame that was just read, which by default is the loop's. */
        default ImageFilter filter(ImageFilter usual) {
            return usual;
        }
    }

    /** Receives the results, in order. */
    @FunctionalInterface
    public interface Sink {
        /**
         * Takes one result.
         *
         * @param frame its number, counted from 0
         * @param pixels a direct buffer, which is used again once this returns; it has the byte order of the frame's
         *     samples, and is little-endian if those are bytes
         */
        void write(long frame, ByteBuffer pixels) throws IOException;
    }

    private final ImageFilter filter;
    private final FrameFeed feed;
    private final boolean independent;

    private FrameLoop(ImageFilter filter, FrameFeed feed, boolean independent) {
        this.filter = requireNonNull(filter, "filter");
        this.feed = feed;
        this.independent = independent;
    }

    /** Returns a loop over frames that are one image each. */
    public static FrameLoop of(ImageFilter filter, PixelType type, Layout layout, int width, int height) {
        return new FrameLoop(filter, new FrameFeed(FrameFormat.packed(type, layout, width, height)), false);
    }

    /** Returns a loop over 4:2:0 frames, whose {@linkplain Yuv420Image#planes() planes} are the filter's inputs. */
    public static FrameLoop ofYuv420(ImageFilter filter, Yuv420Image.Format format, int width, int height) {
        return new FrameLoop(filter, new FrameFeed(FrameFormat.yuv420(format, width, height)), false);
    }

    /**
     * Returns this loop with at most this many frames under way on each device, from 1 to 64. The default is 2 on the
     * CPU; on a GPU it is 8, or down to 2 for frames of over 16 MiB.
     */
    public FrameLoop withDepth(int frames) {
        return new FrameLoop(filter, feed.withDepth(frames), independent);
    }

    /**
     * Returns this loop for an {@code ImageFilter} of your own that keeps nothing from one frame to the next. It is then
     * called on several threads at once and on all the devices, and on a GPU each thread has a {@link Device} object of its own.
     */
    public FrameLoop withIndependentFrames() {
        return new FrameLoop(filter, feed, true);
    }

    /**
     * Filters frames until the source ends, and returns how many there were. The devices take the frames in turn.
     *
     * @throws IllegalArgumentException before any frame is read, if the filter has no variant for the frames
     * @throws FrameException for the first frame that fails, or if the thread is interrupted
     */
    public long run(List<Device> devices, Source source, Sink sink) {
        requireNonNull(sink, "sink");
        return feed.run(
                devices,
                source,
                (own, callers, order) -> new FrameStation(
                        new FrameStation.Job(filter, source, sink, independent), feed.format(), own, callers, order));
    }
}
