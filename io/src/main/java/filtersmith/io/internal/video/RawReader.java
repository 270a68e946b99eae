package filtersmith.io.internal.video;

import filtersmith.filters.YuvRange;
import filtersmith.io.ImageFileException;
import filtersmith.io.RawLayout;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.files.InputFile;
import filtersmith.io.internal.pixels.Picture;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads 8-bit 4:2:0 frames that have no header. */
public final class RawReader implements FrameReader {
    private final BufferedInputStream in;
    private final VideoHeader header;
    private final FrameShape shape;
    private final RawLayout layout;
    private long frames;

    /** Refuses a file of the wrong length before any frame is filtered. A pipe shows that only at its end. */
    public RawReader(InputFile file, PlaneSize size, RawLayout layout, Optional<YuvRange> range) throws IOException {
        this.in = file.stream();
        this.header = VideoHeader.of420(size.width(), size.height(), range);
        this.shape = header.shape();
        this.layout = layout;
        long bytes = file.length().orElse(0L);
        if (bytes % shape.bytes() != 0) {
            throw new FileProblem(
                    ImageFileException.Reason.RAW_LENGTH,
                    "Its " + bytes + " bytes are not a whole number of frames: a frame of " + shape + " has "
                            + shape.bytes() + " bytes.");
        }
    }

    @Override
    public VideoHeader header() {
        return header;
    }

    @Override
    public Optional<Frame> next() throws IOException {
        if (atEnd(in)) {
            return Optional.empty();
        }
        frames++;
        Picture luma = shape.read(in, shape.planes().get(0), 1, frames);
        PlaneSize half = shape.planes().get(1);
        Picture first;
        Picture second;
        if (layout.interleaved()) {
            Picture pairs = shape.read(in, half, 2, frames);
            first = pairs.select(0);
            second = pairs.select(1);
        } else {
            first = shape.read(in, half, 1, frames);
            second = shape.read(in, half, 1, frames);
        }
        return Optional.of(new Frame(
                Frame.PLAIN_LINE, layout.vFirst() ? List.of(luma, second, first) : List.of(luma, first, second)));
    }

    private static boolean atEnd(BufferedInputStream in) throws IOException {
        in.mark(1);
        boolean ended = in.read() < 0;
        in.reset();
        return ended;
    }
}
