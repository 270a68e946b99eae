package filtersmith.io;

import filtersmith.Device;
import filtersmith.FrameException;
import filtersmith.FrameLoop;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.io.internal.video.FieldRule;
import filtersmith.io.internal.video.FrameFilter;
import filtersmith.io.internal.video.FrameInput.Frame;
import filtersmith.io.internal.video.FrameOutput;
import filtersmith.io.internal.video.Packing;
import filtersmith.io.internal.video.Scan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the remaining frames of a reader through a {@link FrameLoop}, as rows of bytes, and keeps each one's header line for its result. */
final class VideoLoop implements FrameLoop.Source {
    private final VideoReader in;
    private final Function<Scan, FrameFilter> filters;
    private final Deque<Frame> underWay = new ArrayDeque<>();

    VideoLoop(VideoReader in, Function<Scan, FrameFilter> filters) {
        this.in = in;
        this.filters = filters;
    }

    /** Returns the number of frames. A failure comes out as it was thrown. */
    long run(FrameOutput out, FieldRule rule, Device device, boolean independent) throws IOException {
        FrameLoop loop = FrameLoop.of(
                filters.apply(Scan.PROGRESSIVE),
                PixelType.U8,
                Layout.C1,
                in.colours().shape().bytes(),
                1);
        try {
            return (independent ? loop.withIndependentFrames() : loop)
                    .run(
                            List.of(device),
                            this,
                            (frame, planes) -> out.write(
                                    rule.applyTo(underWay.removeFirst().line()), planes, Packing.PLANES));
        } catch (FrameException failure) {
            if (failure.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }

    @Override
    public @Nullable ByteBuffer read(ByteBuffer spare) throws IOException {
        if (!in.hasNext()) {
            return null;
        }
        underWay.addLast(in.take());
        in.unpack(underWay.getLast(), spare);
        return spare;
    }

    @Override
    public boolean isReady() throws IOException {
        return in.frames().isReady();
    }

    @Override
    public ImageFilter filter(ImageFilter usual) {
        return filters.apply(underWay.getLast().scan());
    }
}
