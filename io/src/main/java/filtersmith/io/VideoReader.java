package filtersmith.io;

import filtersmith.Device;
import filtersmith.Layout;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.files.InputFile;
import filtersmith.io.internal.video.FrameReader;
import filtersmith.io.internal.video.OneFrame;
import filtersmith.io.internal.video.PlaneSize;
import filtersmith.io.internal.video.RawReader;
import filtersmith.io.internal.video.VideoColours;
import filtersmith.io.internal.video.VideoHeader;
import filtersmith.io.internal.video.Y4mReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The frames of a Y4M or raw video, one at a time. */
public final class VideoReader implements Closeable {
    private final InputFile file;
    private final Set<String> notes = new LinkedHashSet<>();
    private FrameReader frames;

    /**
     * What a raw video does not say about itself.
     *
     * @param width the width of a frame
     * @param height its height
     * @param layout how its chroma is stored
     * @param range the range of its samples, if that is known
     */
    public record Raw(int width, int height, RawLayout layout, Optional<YuvRange> range) {}

    private VideoReader(InputFile file, @Nullable Raw raw) throws IOException {
        this.file = file;
        try {
            this.frames = FileProblem.checked(() -> raw == null
                    ? new Y4mReader(file.stream())
                    : new RawReader(file, new PlaneSize(raw.width, raw.height), raw.layout, raw.range));
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Opens a raw file, or a Y4M file if {@code raw} is null. */
    public static VideoReader open(Path file, @Nullable Raw raw) throws IOException {
        return new VideoReader(InputFile.open(file), raw);
    }

    /** Opens a stream, which the caller closes. */
    public static VideoReader open(InputStream in, @Nullable Raw raw) throws IOException {
        return new VideoReader(InputFile.of(in), raw);
    }

    /** Limits the reader to one frame, counted from 1. */
    public void select(int frame) {
        frames = new OneFrame(frames, frame);
    }

    /** Returns the planes of the next frame, or nothing at the end. */
    public Optional<VideoFrame> next(Device device) throws IOException {
        return FileProblem.checked(() -> frames.next()
                .map(frame -> new VideoFrame(
                        frame.line(),
                        frame.planes().stream()
                                .map(plane -> plane.toImage(Layout.C1, device))
                                .toList())));
    }

    /** Returns the next frame as RGB or gray, or nothing at the end. A range that is given overrides the header's. */
    public Optional<Page> nextPage(YuvMatrix matrix, Optional<YuvRange> range, Device device) throws IOException {
        return FileProblem.checked(() -> new VideoColours(matrix, range, device, notes::add)
                .decode(frames)
                .map(page -> page.toPage(device)));
    }

    /** Returns sentences on how the frames were understood. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    VideoHeader header() {
        return frames.header();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Returns words such as {@code 640x480 8-bit 4:2:0}. */
    @Override
    public String toString() {
        return header().shape().toString();
    }
}
