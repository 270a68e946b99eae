package filtersmith.io;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.FrameSequence;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.filtering.Survey;
import filtersmith.io.internal.video.FieldRule;
import filtersmith.io.internal.video.FrameColours;
import filtersmith.io.internal.video.FrameFilter;
import filtersmith.io.internal.video.FrameInput.Frame;
import filtersmith.io.internal.video.FrameOutput;
import filtersmith.io.internal.video.FrameShape;
import filtersmith.io.internal.video.FrameSteps;
import filtersmith.io.internal.video.Packing;
import filtersmith.io.internal.video.Scan;
import filtersmith.io.internal.video.WithPages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a filter to every frame of a video. Interlaced frames are filtered field by field. It is immutable.
 *
 * <pre>{@code
 * VideoFilter.of(GaussianFilter.of(2)).run(Path.of("in.y4m"), Path.of("out.y4m"), device);
 * }</pre>
 *
 * <p>A filter that uses {@link filtersmith.Earlier} has a past for each plane and each field that it is given. A
 * user's own {@code ImageFilter} is called once for each frame, in order, so it may keep what it likes, and must not move the picture.
 * It would mix up fields or planes, so it is refused for those, unless the frames are {@linkplain #withIndependentFrames independent}.
 *
 * <p>The filter gets 8u images, or 16u with white at 65535 from deep video. It may give either type, whose white is
 * then the video's. The video keeps its header and frame parameters, and its depth and sampling unless the
 * writer has another layout. Its size, the shape of its pixels and the order of its fields follow a filter that moves it.
 */
public final class VideoFilter {
    /** Passes the samples on unchanged. */
    public static final VideoFilter NONE = new VideoFilter(null, null, null, false);

    /** Gives the further inputs of a filter. */
    @FunctionalInterface
    public interface Companions {
        /** Returns the pages that go with a frame, counted from 0. They stay yours to close. */
        List<Page> of(long frame) throws IOException;
    }

    private final @Nullable FrameSteps steps;
    private final @Nullable PageFilter pages;
    private final @Nullable Companions companions;
    private final boolean independent;

    /** What happens to a frame. */
    private record Work(@Nullable FrameSteps steps, Movement movement, FieldRule rule, boolean mayKeep) {
        Scan checked(Scan scan) {
            if (scan.hasFields() && mayKeep) {
                throw mixesUp("fields");
            }
            return scan;
        }
    }

    private VideoFilter(
            @Nullable FrameSteps steps,
            @Nullable PageFilter pages,
            @Nullable Companions companions,
            boolean independent) {
        this.independent = independent;
        this.steps = steps;
        this.pages = pages;
        this.companions = companions;
    }

    /** Filters each frame as a picture: RGB, or gray for mono. A gray result gives a gray video. */
    public static VideoFilter of(ImageFilter filter) {
        return new VideoFilter(
                new FrameSteps.OnPictures(requireNonNull(filter, "filter"), FieldRule.APART), null, null, false);
    }

    /** Does the same with a filter of several inputs, such as one that lays a logo over each frame. */
    public static VideoFilter of(PageFilter filter, Companions companions) {
        return new VideoFilter(null, requireNonNull(filter, "filter"), requireNonNull(companions, "companions"), false);
    }

    /** Filters the luma plane, in the range that it is stored in, and leaves chroma as it is. */
    public static VideoFilter ofLuma(ImageFilter filter) {
        return new VideoFilter(new FrameSteps.OnPlanes(requireNonNull(filter, "filter"), null), null, null, false);
    }

    /**
     * Filters each plane by itself, at its own size.
     *
     * @param border replaces the filter's; a constant is that of luma, and chroma then meets a border of no colour
     */
    public static VideoFilter ofEachPlane(ImageFilter filter, Border border) {
        return new VideoFilter(
                new FrameSteps.OnPlanes(requireNonNull(filter, "filter"), requireNonNull(border, "border")),
                null,
                null,
                false);
    }

    /** Returns this for a user's own {@code ImageFilter} that keeps nothing. It then gets any planes and fields, on several threads. */
    public VideoFilter withIndependentFrames() {
        return new VideoFilter(steps, pages == null ? null : pages.withIndependentCalls(), companions, true);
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
        try (FrameSequence past = FrameSequence.start()) {
            return run(in, out, device, past);
        }
    }

    /** Does the same for frames that follow those of a sequence, such as the ones that {@link #next} gave within it. */
    public long run(VideoReader in, VideoWriter out, Device device, FrameSequence past) throws IOException {
        requireNonNull(past, "past");
        return FileProblem.checked(() -> {
            // The first frame is read before any memory is taken on a header's word.
            boolean hasFrames = in.hasNext();
            Work work = work(in, device);
            FrameOutput frames = out.begin(in, work.movement, work.rule);
            FrameColours to = out.coloursFor(in, work.movement.to());
            if (companions != null
                    || (work.steps == null && !to.shape().equals(in.colours().shape()))) {
                return oneByOne(work, in, to, frames, device, past);
            }
            FrameSteps known = work.steps;
            if (known == null || !hasFrames) {
                return copy(in, frames);
            }
            FrameSequence ordered = isOrdered(known, in, device) ? past : null;
            return new VideoLoop(in, scan -> new FrameFilter(known, in.colours(), to, work.checked(scan), ordered))
                    .run(frames, work.rule, device, ordered == null);
        });
    }

    /**
     * Returns the next frame as a filtered picture, which the caller closes. For a filter that takes earlier frames,
     * call it within {@link FrameSequence#next}.
     *
     * @throws java.util.NoSuchElementException after the last
     */
    public Image next(VideoReader in, Device device) throws IOException {
        return nextPage(in, device).image();
    }

    /** Returns the same with the video's {@linkplain VideoReader#metadata metadata}, as it is after the filter. */
    public Page nextPage(VideoReader in, Device device) throws IOException {
        if (!in.hasNext()) {
            throw new NoSuchElementException("The video has no more frames. Ask hasNext() first.");
        }
        Work work = work(in, device);
        FrameSteps known = work.steps;
        Image picture = known == null
                ? in.next(device)
                : in.next(device, (frame, scan) -> known.toPicture(frame, in.colours(), work.checked(scan)));
        return Page.of(picture).with(in.metadata().moved(work.movement));
    }

    /** Learns, without running it, what the filter will do to the next frame. */
    private Work work(VideoReader in, Device device) throws IOException {
        FrameShape shape = in.colours().shape();
        Layout layout = layoutFor(shape);
        if (pages != null && companions != null) {
            List<Page> further = companions.of(in.taken());
            try (Page blank = Page.of(Image.allocate(shape.type(), layout, shape.width(), shape.height(), device))) {
                List<Page> all =
                        Stream.concat(Stream.of(blank), further.stream()).toList();
                Movement movement = pages.movement(all);
                FieldRule rule = FieldRule.of(movement, true);
                return new Work(
                        new FrameSteps.OnPictures(new WithPages(pages, further), rule),
                        movement,
                        rule,
                        pages.mayKeep(all));
            }
        }
        if (steps == null) {
            return new Work(null, Movement.none(shape.size()), FieldRule.APART, false);
        }
        if (mayKeepFrames()) {
            if (steps instanceof FrameSteps.OnPlanes planes && planes.border() != null && shape.hasColour()) {
                throw mixesUp("planes");
            }
            // It would take the call that finds its movement for a frame.
            return new Work(steps, Movement.none(shape.size()), FieldRule.APART, true);
        }
        Movement movement;
        try (Image pixel = Image.allocate(shape.type(), layout, 1, 1, device)) {
            movement = Survey.movementOf(steps.filter(), pixel, shape.size());
        }
        FieldRule rule = FieldRule.of(movement, false);
        if (steps instanceof FrameSteps.OnPictures) {
            return new Work(new FrameSteps.OnPictures(steps.filter(), rule), movement, rule, false);
        }
        if (!movement.isNone()) {
            throw new IllegalArgumentException("The filter moves the picture, which planes of different sizes cannot"
                    + " follow by themselves. Filter the frames as RGB.");
        }
        return new Work(steps, movement, rule, false);
    }

    private boolean mayKeepFrames() {
        return steps != null && !independent && !FrameSequence.holdsPastOf(steps.filter());
    }

    private static IllegalArgumentException mixesUp(String parts) {
        return new IllegalArgumentException("Your own ImageFilter would get the " + parts
                + " of each frame one after another, and mix them up if it keeps any. Keep frames with Earlier in a Graph,"
                + " or call withIndependentFrames() if it keeps nothing.");
    }

    private Layout layoutFor(FrameShape shape) {
        return shape.hasColour() && !(steps instanceof FrameSteps.OnPlanes) ? Layout.C3 : Layout.C1;
    }

    private boolean isOrdered(FrameSteps known, VideoReader in, Device device) {
        if (!FrameSequence.holdsPastOf(known.filter())) {
            return !independent;
        }
        FrameShape shape = in.colours().shape();
        try (Image pixel = Image.allocate(shape.type(), layoutFor(shape), 1, 1, device)) {
            return FrameSequence.isNeededBy(Survey.growing(shape.size()).then(known.filter()), List.of(pixel));
        }
    }

    private long oneByOne(
            Work first, VideoReader in, FrameColours to, FrameOutput out, Device device, FrameSequence past)
            throws IOException {
        FrameColours from = in.colours();
        long count = 0;
        for (; in.hasNext(); count++) {
            Work work = count == 0 ? first : work(in, device);
            FrameSteps known = work.steps;
            Frame frame = in.take();
            try (Image bytes = in.upload(frame, device);
                    Image result = known == null
                            ? from.convert(bytes, to, frame.scan())
                            : past.next(() -> known.toFrame(bytes, from, to, work.checked(frame.scan())))) {
                ByteBuffer planes = ByteBuffer.allocate(to.shape().bytes());
                result.copyTo(planes);
                out.write(first.rule.applyTo(frame.line()), planes, Packing.PLANES);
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
}
