package filtersmith.io;

import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Fitting;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.files.OutputFile;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.video.Frame;
import filtersmith.io.internal.video.FrameWriter;
import filtersmith.io.internal.video.RawWriter;
import filtersmith.io.internal.video.VideoColours;
import filtersmith.io.internal.video.VideoHeader;
import filtersmith.io.internal.video.Y4mWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a Y4M or raw video. Nothing replaces an existing file before {@link #commit}. */
public final class VideoWriter implements Closeable {
    private final OutputFile file;
    private final @Nullable RawLayout layout;
    private final Set<String> losses = new LinkedHashSet<>();
    private @Nullable FrameWriter frames;
    private @Nullable PageEncoder pages;

    private VideoWriter(OutputFile file, @Nullable RawLayout layout) {
        this.file = file;
        this.layout = layout;
    }

    /** Begins a raw file, or a Y4M file if {@code layout} is null. */
    public static VideoWriter create(Path file, @Nullable RawLayout layout) throws IOException {
        return new VideoWriter(FileProblem.checked(() -> OutputFile.open(file)), layout);
    }

    /** Begins a stream, which the caller closes. */
    public static VideoWriter create(OutputStream out, @Nullable RawLayout layout) {
        return new VideoWriter(OutputFile.of(out), layout);
    }

    /** Prepares for frames like those of a reader. */
    public void begin(VideoReader like) throws IOException {
        frames = FileProblem.checked(() -> frameWriter(like.header()));
    }

    /** Adds a frame, after {@link #begin}. */
    public void write(VideoFrame frame) throws IOException {
        FrameWriter writer = Objects.requireNonNull(frames, "Call begin first.");
        FileProblem.run(() -> writer.write(
                new Frame(frame.line(), frame.planes().stream().map(Picture::of).toList())));
        file.stream().flush();
    }

    /** Adds an 8u page as a 4:2:0 frame. The first page sets the size and the conversion. */
    public void write(Page page, YuvMatrix matrix, Optional<YuvRange> range) throws IOException {
        if (pages == null) {
            pages = new VideoColours(matrix, range, page.images().get(0).device(), losses::add)
                    .encode(this::frameWriter);
        }
        PageEncoder encoder = pages;
        FileFormat format = layout == null ? FileFormat.Y4M : FileFormat.RAW;
        FileProblem.run(() -> encoder.write(Fitting.fit(HostPage.of(page), format, encoder.holds(), losses::add)));
    }

    private FrameWriter frameWriter(VideoHeader header) {
        try {
            return layout == null
                    ? new Y4mWriter(file.stream(), header, losses::add)
                    : new RawWriter(file.stream(), header.shape(), layout);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Puts the file in its place, and returns a sentence for each thing that was changed or lost. */
    public List<String> commit() throws IOException {
        file.commit();
        return List.copyOf(losses);
    }

    /** Discards the file, unless it was committed. */
    @Override
    public void close() throws IOException {
        file.close();
    }
}
