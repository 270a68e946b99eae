package filtersmith.io;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.io.ImageFileException.Reason;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.files.InputFile;
import filtersmith.io.internal.video.FrameColours;
import filtersmith.io.internal.video.FrameInput;
import filtersmith.io.internal.video.FrameInput.Frame;
import filtersmith.io.internal.video.FrameRate;
import filtersmith.io.internal.video.FrameShape;
import filtersmith.io.internal.video.Packing;
import filtersmith.io.internal.video.Scan;
import filtersmith.io.internal.video.Y4mHeader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The frames of a Y4M or raw video, one at a time. Take them as pictures, or give the reader to a {@link VideoFilter}.
 * It is for one thread.
 */
public final class VideoReader implements Closeable {
    private final InputFile file;
    private final FrameInput frames;
    private final VideoLayout layout;
    private final FrameColours colours;
    private final Optional<YuvMatrix> givenMatrix;

    /** A frame that was read, and not yet taken. */
    private @Nullable Frame waiting;

    private long last = Long.MAX_VALUE;

    private VideoReader(InputFile file, VideoOptions options, Optional<VideoLayout> named) throws IOException {
        this.file = file;
        if (FrameInput.isY4m(file.stream())) {
            frames = FrameInput.ofY4m(file.stream());
            layout = VideoLayout.planar(
                    frames.header().shape().sampling(), frames.header().shape().bits());
        } else {
            // Several layouts have the same length, so a wrong guess would go unnoticed.
            layout = options.layout()
                    .or(() -> named)
                    .filter(known -> options.width > 0)
                    .orElseThrow(() -> new FileProblem(
                            Reason.UNKNOWN_FORMAT,
                            "This is not a Y4M file. For raw video, give its size and its layout."));
            frames = FrameInput.ofRaw(
                    file.stream(),
                    Y4mHeader.of(rawShape(file, layout, options), options.range(), Optional.empty(), FrameRate.USUAL));
        }
        givenMatrix = options.matrix();
        colours = FrameColours.of(
                frames.header().shape(), options.matrix(), options.range().or(frames.header()::range));
    }

    /** Refuses a file of the wrong length before any frame is filtered. A pipe shows that only at its end. */
    private static FrameShape rawShape(InputFile file, VideoLayout layout, VideoOptions options) throws IOException {
        FrameShape shape = layout.shape(options.width, options.height);
        long bytes = file.length().orElse(0L);
        if (bytes % shape.bytes() != 0) {
            throw new FileProblem(
                    Reason.RAW_LENGTH,
                    "Its " + bytes + " bytes are not a whole number of frames: a frame of " + shape + " has "
                            + shape.bytes() + " bytes.");
        }
        return shape;
    }

    /** Opens a Y4M file. */
    public static VideoReader open(Path file) throws IOException {
        return open(file, VideoOptions.DEFAULT);
    }

    /** Opens a Y4M file, or a raw one of the options' size. Its layout is theirs, or else its extension. */
    public static VideoReader open(Path file, VideoOptions options) throws IOException {
        return open(InputFile.open(file), options, VideoLayout.ofName(file));
    }

    /** Opens a stream of Y4M, or of raw video that the options describe. The caller closes the stream. */
    public static VideoReader open(InputStream in, VideoOptions options) throws IOException {
        return open(InputFile.of(in), options, Optional.empty());
    }

    private static VideoReader open(InputFile file, VideoOptions options, Optional<VideoLayout> named)
            throws IOException {
        try {
            return FileProblem.checked(() -> new VideoReader(file, options, named));
        } catch (IOException | RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    /** Returns the width of a frame. */
    public int width() {
        return colours.shape().width();
    }

    /** Returns the height of a frame. */
    public int height() {
        return colours.shape().height();
    }

    /** Returns how the samples are stored. */
    public VideoLayout layout() {
        return layout;
    }

    /** Returns the matrix that turns the frames into RGB. */
    public YuvMatrix matrix() {
        return colours.matrix();
    }

    /** Returns the range that the samples are taken to have. */
    public YuvRange range() {
        return colours.range();
    }

    /**
     * Returns what a page of a frame should carry: the shape of its pixels, unless they are square, and the frame rate as
     * a time axis. No page holds interlacing, so a writer names that as lost.
     */
    public Metadata metadata() {
        Y4mHeader header = frames.header();
        Optional<FrameRate> rate = frames.isRaw() ? Optional.empty() : header.rate();
        return Metadata.NONE
                .withResolution(header.pixelShape().orElse(null))
                .withAxes(rate.map(known -> known.axes(width(), height())).orElse(null))
                .withUnread(header.isInterlaced() ? List.of("interlacing") : List.of());
    }

    /**
     * Skips to a frame, counted from 0, and ends the video after it.
     *
     * @throws ImageFileException if the video ends before it
     */
    public void select(long frame) throws IOException {
        if (frame < taken()) {
            throw new IllegalArgumentException("The reader is past frame " + frame + ". Open the video again.");
        }
        while (hasNext() && frames.count() <= frame) {
            waiting = null;
        }
        if (waiting == null) {
            throw new ImageFileException(
                    Reason.UNUSABLE,
                    "It has no frame " + (frame + 1)
                            + (frames.count() == 0 ? "." : ". The last is " + frames.count() + "."),
                    null);
        }
        last = frames.count();
    }

    /** Returns whether there is another frame, and waits for it on a pipe. */
    public boolean hasNext() throws IOException {
        if (waiting == null && frames.count() < last) {
            waiting = FileProblem.checked(() -> Optional.ofNullable(frames.next()))
                    .orElse(null);
        }
        return waiting != null;
    }

    /**
     * Returns the next frame as RGB, or as gray if it is mono, which the caller closes. Deep video is 16u with white at
     * 65535.
     *
     * @throws NoSuchElementException after the last
     */
    public Image next(Device device) throws IOException {
        return next(device, colours::toPicture);
    }

    /**
     * Returns the next frame as it is stored: a page of Y and, unless it is mono, of U and of V, which the caller closes.
     * Their white is the greatest code.
     *
     * @throws NoSuchElementException after the last
     */
    public List<Page> nextPlanes(Device device) throws IOException {
        ByteBuffer planes = ByteBuffer.allocate(colours.shape().bytes());
        unpack(take(), planes);
        return FileProblem.checked(() -> colours.shape().planesOf(planes).stream()
                .map(plane -> new HostPage(plane, (1 << layout.bits()) - 1).toPage(device))
                .toList());
    }

    Image next(Device device, BiFunction<Image, Scan, Image> toPicture) throws IOException {
        Frame frame = take();
        return FileProblem.checked(() -> {
            try (Image bytes = upload(frame, device)) {
                return toPicture.apply(bytes, frame.scan());
            }
        });
    }

    /** Returns the planes of a frame as an image of one row, which the caller closes. */
    Image upload(Frame frame, Device device) {
        ByteBuffer planes = ByteBuffer.allocate(colours.shape().bytes());
        unpack(frame, planes);
        Image bytes = colours.shape().allocate(device);
        try {
            bytes.copyFrom(planes);
            return bytes;
        } catch (RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    Frame take() throws IOException {
        if (!hasNext()) {
            throw new NoSuchElementException("The video has no more frames. Ask hasNext() first.");
        }
        Frame frame = Objects.requireNonNull(waiting);
        waiting = null;
        return frame;
    }

    void unpack(Frame frame, ByteBuffer planes) {
        layout.packing.repack(colours.shape(), frame.bytes(), Packing.PLANES, planes);
    }

    Optional<YuvMatrix> givenMatrix() {
        return givenMatrix;
    }

    /** Returns the number of the next frame, counted from 0. */
    long taken() {
        return frames.count() - (waiting == null ? 0 : 1);
    }

    FrameInput frames() {
        return frames;
    }

    FrameColours colours() {
        return colours;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Returns words such as {@code 640x480 8-bit 4:2:0}. */
    @Override
    public String toString() {
        return colours.shape().toString();
    }
}
