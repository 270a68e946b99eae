package filtersmith;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;

/**
 * Measures video frames from host memory, in order. It overlaps its work as a {@link FrameLoop} does, but only numbers
 * come back from the device.
 *
 * <pre>{@code
 * MeasuringLoop.of(blur.then(BrightFilter.of(200)), PixelType.U8, Layout.C1, 1920, 1080)
 *         .run(List.of(device), source, (frame, bright) -> log(frame, bright.area().asLong()));
 * }</pre>
 *
 * @param <R> the graph's result
 */
public final class MeasuringLoop<R> {
    /**
     * Receives the results in order, on the caller's thread.
     *
     * @param <R> the graph's result
     */
    @FunctionalInterface
    public interface Sink<R> {
        /**
         * Takes one frame's results. Measurements have been read already, and may be kept. Any images among the results are
         * closed when this returns.
         *
         * @param frame its number, counted from 0
         */
        void write(long frame, R results) throws IOException;
    }

    private final Graph<?, R> graph;
    private final FrameFeed feed;

    private MeasuringLoop(Graph<?, R> graph, FrameFeed feed) {
        this.graph = requireNonNull(graph, "graph");
        this.feed = feed;
    }

    /** Returns a loop over frames that are one image each. */
    public static <R> MeasuringLoop<R> of(Graph<?, R> graph, PixelType type, Layout layout, int width, int height) {
        return new MeasuringLoop<>(graph, new FrameFeed(FrameFormat.packed(type, layout, width, height)));
    }

    /** Returns a loop over 4:2:0 frames, whose {@linkplain Yuv420Image#planes() planes} make up the graph's record. */
    public static <R> MeasuringLoop<R> ofYuv420(Graph<?, R> graph, Yuv420Image.Format format, int width, int height) {
        return new MeasuringLoop<>(graph, new FrameFeed(FrameFormat.yuv420(format, width, height)));
    }

    /** Returns this loop with at most this many frames under way on each device, as {@link FrameLoop#withDepth} does. */
    public MeasuringLoop<R> withDepth(int frames) {
        return new MeasuringLoop<>(graph, feed.withDepth(frames));
    }

    /**
     * Measures frames until the source ends, and returns how many there were. The source cannot choose another filter.
     *
     * @throws IllegalArgumentException before any frame is read, if the graph has no variant for the frames
     * @throws FrameException for the first frame that fails, or if the thread is interrupted
     */
    public long run(List<Device> devices, FrameLoop.Source source, Sink<? super R> sink) {
        requireNonNull(sink, "sink");
        return feed.run(
                devices,
                source,
                (own, callers, order) ->
                        new MeasuringStation<>(graph, source, sink, feed.format(), own, callers, order));
    }
}
