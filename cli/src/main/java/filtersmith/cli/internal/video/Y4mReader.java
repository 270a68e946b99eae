package filtersmith.cli.internal.video;

import filtersmith.cli.internal.files.Picture;
import filtersmith.cli.internal.files.Size;
import filtersmith.cli.internal.messages.Failure;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads YUV4MPEG2. It interprets only the size and the sampling, and keeps the header lines as they are. */
public final class Y4mReader implements FrameReader {
    private static final int MAX_LINE = 65_536;
    private static final Pattern SAMPLING =
            Pattern.compile("(420|422|444|411|mono)(?:jpeg|mpeg2|paldv|p?(8|9|1[0-6]))?");

    private final InputStream in;
    private final String header;
    private final FrameShape shape;
    private long frames;

    public Y4mReader(InputStream in) throws IOException {
        this.in = in;
        this.header = line(in).orElseThrow(EOFException::new);
        long width = side(header, "W", "width");
        long height = side(header, "H", "height");
        Picture.checkSize(width, height, 1);
        String colours = tag(header, "C").orElse("420");
        Matcher sampling = SAMPLING.matcher(colours);
        if (!sampling.matches()) {
            throw new Failure("Y4M of kind C" + colours + " cannot be read. Convert it to 4:2:0, 4:2:2 or 4:4:4.");
        }
        int bits = sampling.group(2) == null ? 8 : Integer.parseInt(sampling.group(2));
        this.shape = new FrameShape((int) width, (int) height, sampling.group(1), bits);
    }

    private static long side(String header, String letter, String meaning) {
        return tag(header, letter)
                .filter(digits -> digits.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .orElseThrow(() -> new Failure("The Y4M header is damaged: it gives no usable " + meaning + "."));
    }

    private static Optional<String> tag(String header, String letter) {
        return Arrays.stream(header.split(" "))
                .filter(word -> word.startsWith(letter))
                .map(word -> word.substring(1))
                .reduce((earlier, later) -> later);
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
                throw new Failure("The Y4M file is damaged: a header line does not end.");
            }
            line.append((char) next);
        }
        return Optional.of(line.toString());
    }

    @Override
    public FrameShape shape() {
        return shape;
    }

    @Override
    public String header() {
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
            throw new Failure("The Y4M file is damaged: frame " + frames + " does not begin with FRAME.");
        }
        List<Picture> planes = new ArrayList<>();
        for (Size size : shape.planes()) {
            planes.add(shape.read(in, size, 1, frames));
        }
        return Optional.of(new Frame(line.get(), planes));
    }
}
