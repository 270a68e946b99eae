package filtersmith.io;

import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.Size;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.io.ImageFileException.Reason;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Fitting;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.files.OutputFile;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.video.FieldRule;
import filtersmith.io.internal.video.FrameColours;
import filtersmith.io.internal.video.FrameOutput;
import filtersmith.io.internal.video.FrameRate;
import filtersmith.io.internal.video.FrameShape;
import filtersmith.io.internal.video.Sampling;
import filtersmith.io.internal.video.Scan;
import filtersmith.io.internal.video.Y4mHeader;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Y4M or raw video, from pictures or through a {@link VideoFilter}. Nothing replaces an existing file before
 * {@link #commit}. It is for one thread.
 */
public final class VideoWriter implements Closeable {
    private final OutputFile file;
    private final FileFormat format;
    private final VideoOptions options;
    private final Set<String> losses = new LinkedHashSet<>();
    private final Set<String> lostParts = new LinkedHashSet<>();
    private @Nullable FrameOutput frames;
    private @Nullable FrameColours colours;
    private boolean assumesRate;
    private FrameRate rate = FrameRate.USUAL;

    /** How many frames the pages so far should fill, and how many they have. */
    private double due;

    private long count;

    private VideoWriter(OutputFile file, FileFormat format, VideoOptions options) {
        this.file = file;
        this.format = format;
        this.options = options;
    }

    /** Begins a file in the format that its name promises: {@code .y4m}, or raw as in {@code .yuv} and {@code .nv12}. */
    public static VideoWriter create(Path file) throws IOException {
        FileFormat format = FileFormat.ofName(file)
                .filter(FileFormat::isVideo)
                .orElseThrow(() -> new ImageFileException(
                        Reason.UNKNOWN_FORMAT,
                        "The name does not say which video to write. End it in .y4m or .yuv, or name a format.",
                        null));
        return create(file, format, VideoOptions.DEFAULT);
    }

    /** Begins a Y4M or RAW file. An extension that names a layout comes before the options'. */
    public static VideoWriter create(Path file, FileFormat format, VideoOptions options) throws IOException {
        checkVideo(format);
        VideoOptions named = VideoLayout.ofName(file).map(options::withLayout).orElse(options);
        return new VideoWriter(FileProblem.checked(() -> OutputFile.open(file)), format, named);
    }

    /** Begins a Y4M or RAW stream, which the caller closes. */
    public static VideoWriter create(OutputStream out, FileFormat format, VideoOptions options) {
        checkVideo(format);
        return new VideoWriter(OutputFile.of(out), format, options);
    }

    private static void checkVideo(FileFormat format) {
        if (!format.isVideo()) {
            throw new IllegalArgumentException(format + " is no video. Give Y4M or RAW, or use a PageWriter.");
        }
    }

    /** Adds a gray or RGB image as a frame. See {@link #write(Page)}. */
    public void write(Image picture) throws IOException {
        write(Page.of(picture));
    }

    /**
     * Adds a page as a progressive frame. The first sets the size, and the rate by its animation or time axis, or
     * else 25 a second. In Y4M, a frame of an animation is repeated for as long as it is shown.
     * Unless the options name a layout, that is 4:2:0, of 8 bits for 8u and 16 bits for 16u.
     *
     * @throws ImageFileException if the video cannot hold its samples, or has another size
     */
    public void write(Page page) throws IOException {
        FileProblem.run(() -> {
            Metadata metadata = page.metadata();
            Picture picture = Fitting.fit(HostPage.of(page), format, held(metadata), losses::add, lostParts)
                    .picture();
            FrameColours known = colours == null ? beginPictures(picture, metadata) : colours;
            FrameShape shape = known.shape();
            if (picture.width() != shape.width() || picture.height() != shape.height()) {
                throw new FileProblem(
                        Reason.PAGES,
                        "A video has one size, but a page of " + picture.width() + "x" + picture.height()
                                + " follows one of " + shape.width() + "x" + shape.height() + ".");
            }
            if (picture.hasColour() && !shape.hasColour()) {
                throw new FileProblem(Reason.COLOUR, "Mono video cannot hold colour.");
            }
            double gain = (double) shape.type().highest()
                    / page.metadata().white().orElse(picture.type().highest());
            try (Image samples = picture.toImage(
                            picture.hasColour() ? Layout.C3 : Layout.C1,
                            page.images().get(0).device());
                    Image scaled = FrameColours.scaling(shape.type(), gain, 0).run(samples);
                    Image frame = known.toFrame(scaled, Scan.PROGRESSIVE)) {
                ByteBuffer planes = ByteBuffer.allocate(shape.bytes());
                frame.copyTo(planes);
                due += metadata.animation()
                        .filter(timing -> format == FileFormat.Y4M)
                        .map(timing -> timing.delay() * rate.frames() / rate.seconds())
                        .orElse(1.0);
                do {
                    Objects.requireNonNull(frames).write(planes);
                    count++;
                } while (count < Math.round(due));
            }
        });
    }

    private Set<Aspect> held(Metadata metadata) {
        Set<Aspect> held = EnumSet.of(Aspect.WHITE);
        if (format != FileFormat.Y4M) {
            return held;
        }
        held.add(Aspect.ANIMATION);
        if (metadata.resolution()
                .filter(known -> known.unit() == Resolution.Unit.NONE)
                .isPresent()) {
            held.add(Aspect.RESOLUTION);
        }
        if (metadata.axes().filter(VideoWriter::giveOnlyRate).isPresent()) {
            held.add(Aspect.AXES);
        }
        return held;
    }

    private static boolean giveOnlyRate(Axes axes) {
        return axes.all().stream()
                        .allMatch(axis -> axis.name() == 'T' || axis.step().isEmpty())
                && FrameRate.of(axes).isPresent();
    }

    private FrameColours beginPictures(Picture first, Metadata metadata) {
        Optional<FrameRate> given = metadata.animation()
                .flatMap(FrameRate::of)
                .or(() -> metadata.axes().flatMap(FrameRate::of));
        rate = given.orElse(FrameRate.USUAL);
        VideoLayout layout = options.layout()
                .orElse(VideoLayout.planar(Sampling.YUV420, 8 * first.type().bytes()));
        FrameColours chosen =
                FrameColours.of(layout.shape(first.width(), first.height()), options.matrix(), options.range());
        begin(Y4mHeader.of(chosen.shape(), Optional.of(chosen.range()), metadata.resolution(), rate), layout);
        colours = chosen;
        assumesRate = format == FileFormat.Y4M && given.isEmpty();
        return chosen;
    }

    /** Prepares for the frames of a video, under its header and by default in its layout. */
    FrameOutput begin(VideoReader source, Movement movement, FieldRule rule) {
        VideoLayout layout = options.layout().orElse(source.layout());
        if (format == FileFormat.RAW && !source.frames().isRaw()) {
            losses.add("Raw video does not keep the frame rate, interlacing, aspect ratio or colour range.");
        }
        Y4mHeader header = source.frames().header();
        if (!movement.isNone()) {
            header = header.moved(movement, rule, losses::add);
        }
        FrameColours to = coloursFor(source, movement.to());
        if (to.matrix() != source.matrix() && layout.hasColour()) {
            losses.add("Players assume " + to.matrix() + " at " + movement.to()
                    + ", so the colours are written in that, not in " + source.matrix() + ".");
        }
        if (to.shape().equals(header.shape())) {
            return begin(header, layout);
        }
        losses.add("The frames are converted from "
                + source.layout().sampling.describe(source.layout().bits()) + " to "
                + layout.sampling.describe(layout.bits()) + ".");
        return begin(header.converted(to), layout);
    }

    /** Returns how a video's frames are written. Between colour and mono, the range becomes what players assume. */
    FrameColours coloursFor(VideoReader source, Size size) {
        VideoLayout layout = options.layout().orElse(source.layout());
        return FrameColours.of(
                layout.shape(size.width(), size.height()),
                source.givenMatrix(),
                layout.hasColour() == source.layout().hasColour() ? Optional.of(source.range()) : options.range());
    }

    private FrameOutput begin(Y4mHeader header, VideoLayout layout) {
        if (frames != null) {
            throw new IllegalStateException("A writer takes either pictures or one video. Create another.");
        }
        frames = new FrameOutput(file.stream(), header, format == FileFormat.RAW ? layout.packing : null);
        return frames;
    }

    /** Returns the matrix that pictures are converted with, once one is written. No header records it. */
    public Optional<YuvMatrix> matrix() {
        return Optional.ofNullable(colours).map(FrameColours::matrix);
    }

    /** Returns the range that pictures are converted to, once one is written. */
    public Optional<YuvRange> range() {
        return Optional.ofNullable(colours).map(FrameColours::range);
    }

    /** Returns how many frames the pictures so far have become. */
    public long count() {
        return count;
    }

    /** Returns whether pictures were written whose axes gave no frame rate, so that a Y4M header says 25 a second. */
    public boolean assumesRate() {
        return assumesRate;
    }

    /** Puts the file in its place, and returns a sentence for each thing that it does not hold. */
    public List<String> commit() throws IOException {
        if (frames == null) {
            throw new IllegalStateException("Nothing was written, so the video has no size.");
        }
        frames.start();
        FileProblem.run(file::commit);
        Fitting.nameLost(format, lostParts, losses::add);
        return List.copyOf(losses);
    }

    /** Discards the file, unless it was committed. */
    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Returns words for the written frames, such as {@code 640x480 8-bit 4:2:0}. */
    @Override
    public String toString() {
        return frames == null ? "an empty video" : frames.header().shape().toString();
    }
}
