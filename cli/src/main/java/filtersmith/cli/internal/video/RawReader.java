package filtersmith.cli.internal.video;

import filtersmith.cli.internal.files.Picture;
import filtersmith.cli.internal.files.Size;
import filtersmith.cli.internal.messages.Failure;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads 8-bit 4:2:0 frames that have no header. */
public final class RawReader implements FrameReader {
    private final BufferedInputStream in;
    private final FrameShape shape;
    private final RawLayout layout;
    private long frames;

    public RawReader(BufferedInputStream in, Size size, RawLayout layout) throws IOException {
        this.in = in;
        this.shape = new FrameShape(size.width(), size.height(), "420", 8);
        this.layout = layout;
        if (atEnd(in)) {
            throw new Failure("The file is empty.");
        }
    }

    /** Refuses a wrong size before any frame is filtered. A pipe shows it only at its end. */
    public void checkLength(long bytes) {
        if (bytes % shape.bytes() != 0) {
            throw new Failure("Its " + bytes + " bytes are not a whole number of frames: a frame of " + shape + " has "
                    + shape.bytes() + " bytes. Check --size.");
        }
    }

    @Override
    public FrameShape shape() {
        return shape;
    }

    /** A raw file has no frame rate. 25 is what ffmpeg assumes too. */
    @Override
    public String header() {
        return "YUV4MPEG2 W" + shape.width() + " H" + shape.height() + " F25:1 Ip A0:0 C420jpeg";
    }

    @Override
    public Optional<Frame> next() throws IOException {
        if (atEnd(in)) {
            return Optional.empty();
        }
        frames++;
        Picture luma = shape.read(in, shape.planes().get(0), 1, frames);
        Size half = shape.planes().get(1);
        Picture first;
        Picture second;
        if (layout.interleaved) {
            Picture pairs = shape.read(in, half, 2, frames);
            first = pairs.select(0);
            second = pairs.select(1);
        } else {
            first = shape.read(in, half, 1, frames);
            second = shape.read(in, half, 1, frames);
        }
        return Optional.of(new Frame(
                Frame.PLAIN_LINE, layout.vFirst ? List.of(luma, second, first) : List.of(luma, first, second)));
    }

    private static boolean atEnd(BufferedInputStream in) throws IOException {
        in.mark(1);
        boolean ended = in.read() < 0;
        in.reset();
        return ended;
    }
}
