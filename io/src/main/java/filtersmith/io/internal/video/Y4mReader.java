package filtersmith.io.internal.video;

import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads YUV4MPEG2. */
public final class Y4mReader implements FrameReader {
    private static final int MAX_LINE = 65_536;

    private final InputStream in;
    private final VideoHeader header;
    private long frames;

    public Y4mReader(InputStream in) throws IOException {
        this.in = in;
        this.header = VideoHeader.parse(line(in).orElseThrow(EOFException::new));
    }

    /** Reads a line as Latin-1, so that writing it again gives the same bytes. */
    private static Optional<String> line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0 && line.isEmpty()) {
                return Optional.empty();
            }
            if (next < 0) {
                throw new EOFException();
            }
            if (line.length() == MAX_LINE) {
                throw new FileProblem("The Y4M file is damaged: a header line does not end.");
            }
            line.append((char) next);
        }
        return Optional.of(line.toString());
    }

    @Override
    public VideoHeader header() {
        return header;
    }

    @Override
    public Optional<Frame> next() throws IOException {
        Optional<String> line = line(in);
        if (line.isEmpty()) {
            return Optional.empty();
        }
        frames++;
        if (!line.get().startsWith(Frame.PLAIN_LINE)) {
            throw new FileProblem("The Y4M file is damaged: frame " + frames + " does not begin with FRAME.");
        }
        List<Picture> planes = new ArrayList<>();
        for (PlaneSize size : header.shape().planes()) {
            planes.add(header.shape().read(in, size, 1, frames));
        }
        return Optional.of(new Frame(line.get(), planes));
    }
}
