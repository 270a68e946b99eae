package filtersmith.io;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.FrameException;
import filtersmith.FrameLoop;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.video.FrameColours;
import filtersmith.io.internal.video.FrameFilter;
import filtersmith.io.internal.video.FrameInput.Frame;
import filtersmith.io.internal.video.FrameOutput;
import filtersmith.io.internal.video.FrameSteps;
import filtersmith.io.internal.video.Packing;
import filtersmith.io.internal.video.Scan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a filter to every frame of a video. Interlaced frames are filtered field by field. It is immutable.
 *
 * <pre>{@code
 * VideoFilter.of(GaussianFilter.of(2)).run(Path.of("in.y4m"), Path.of("out.y4m"), device);
 * }</pre>
 *
 * <p>The filter gets 8u images, or 16u with white at 65535 from deep video. It may give either type, whose white is
 * then the video's. The video keeps its size, header and frame parameters, and its depth and sampling unless the
 * writer has another layout.
 */
public final class VideoFilter {
    /** Passes the samples on unchanged. */
    public static final VideoFilter NONE = new VideoFilter(null);

    private final @Nullable FrameSteps steps;

    private VideoFilter(@Nullable FrameSteps steps) {
        this.steps = steps;
    }

    /** Filters each frame as a picture: RGB, or gray for mono. A gray result gives a gray video. */
    public static VideoFilter of(ImageFilter filter) {
        return new VideoFilter(new FrameSteps.OnPictures(requireNonNull(filter, "filter")));
    }

    /** Filters the luma plane, in the range that it is stored in, and leaves chroma as it is. */
    public static VideoFilter ofLuma(ImageFilter filter) {
        return new VideoFilter(new FrameSteps.OnPlanes(requireNonNull(filter, "filter"), null));
    }

    /**
     * Filters each plane by itself, at its own size.
     *
     * @param border replaces the filter's; a constant is that of luma, and chroma then meets a border of no colour
     */
    public static VideoFilter ofEachPlane(ImageFilter filter, Border border) {
        return new VideoFilter(
                new FrameSteps.OnPlanes(requireNonNull(filter, "filter"), requireNonNull(border, "border")));
    }

    /**
     * Filters a Y4M file into the file that {@link VideoWriter#create(Path)} begins, which may be the same.
     *
     * @return a sentence for each thing that the output does not hold
     */
    public List<String> run(Path input, Path output, Device device) throws IOException {
        try (VideoWriter out = VideoWriter.create(output)) {
            try (VideoReader in = VideoReader.open(input)) {
                run(in, out, device);
            }
            return out.commit();
        }
    }

    /**
     * Filters the remaining frames into a new writer, which the caller then commits, and returns how many there were.
     *
     * @throws IllegalArgumentException if the filter has no variant for the frames, or the video cannot hold its result
     * @throws ImageFileException if the input is damaged or truncated; all frames before the fault are written
     */
    public long run(VideoReader in, VideoWriter out, Device device) throws IOException {
        return FileProblem.checked(() -> {
            FrameOutput frames = out.begin(in);
            FrameColours to = out.coloursFor(in);
            if (!to.shape().equals(in.colours().shape())) {
                return convert(in, to, frames, device);
            }
            // The first frame is read before the loop takes any memory on a header's word.
            return steps != null && in.hasNext() ? loop(steps, in, frames, device) : copy(in, frames);
        });
    }

    /**
     * Returns the next frame as a filtered picture, which the caller closes.
     *
     * @throws java.util.NoSuchElementException after the last
     */
    public Image next(VideoReader in, Device device) throws IOException {
        FrameSteps known = steps;
        return known == null
                ? in.next(device)
                : in.next(device, (frame, scan) -> known.toPicture(frame, in.colours(), scan));
    }

    private long convert(VideoReader in, FrameColours to, FrameOutput out, Device device) throws IOException {
        FrameColours from = in.colours();
        long count = 0;
        for (; in.hasNext(); count++) {
            Frame frame = in.take();
            try (Image bytes = in.upload(frame, device);
                    Image result = steps == null
                            ? from.convert(bytes, to, frame.scan())
                            : steps.toOtherFrame(bytes, from, to, frame.scan())) {
                ByteBuffer planes = ByteBuffer.allocate(to.shape().bytes());
                result.copyTo(planes);
                out.write(frame.line(), planes, Packing.PLANES);
            }
        }
        return count;
    }

    private static long copy(VideoReader in, FrameOutput out) throws IOException {
        long count = 0;
        for (; in.hasNext(); count++) {
            Frame frame = in.take();
            out.write(frame.line(), frame.bytes(), in.layout().packing);
        }
        return count;
    }

    private static long loop(FrameSteps steps, VideoReader in, FrameOutput out, Device device) throws IOException {
        Deque<Frame> underWay = new ArrayDeque<>();
        FrameLoop.Source source = new FrameLoop.Source() {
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
                return new FrameFilter(steps, in.colours(), underWay.getLast().scan());
            }
        };
        ImageFilter usual = new FrameFilter(steps, in.colours(), Scan.PROGRESSIVE);
        try {
            return FrameLoop.of(
                            usual, PixelType.U8, Layout.C1, in.colours().shape().bytes(), 1)
                    .run(
                            List.of(device),
                            source,
                            (frame, planes) -> out.write(underWay.removeFirst().line(), planes, Packing.PLANES));
        } catch (FrameException failure) {
            if (failure.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }
}
