package filtersmith.io.internal.video;

import filtersmith.io.internal.FileProblem;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads the frames of a Y4M or raw stream as they are stored, into one array. */
public final class FrameInput {
    static final String PLAIN_LINE = "FRAME";

    private static final int MOST_LINE_BYTES = 65_536;

    private final BufferedInputStream in;
    private final Y4mHeader header;
    private final boolean isRaw;
    private byte[] bytes = {};
    private long count;

    /**
     * One frame, whose bytes hold until the next is read.
     *
     * @param line what introduces it in a Y4M file
     */
    public record Frame(String line, Scan scan, ByteBuffer bytes) {}

    private FrameInput(BufferedInputStream in, Y4mHeader header, boolean isRaw) {
        this.in = in;
        this.header = header;
        this.isRaw = isRaw;
    }

    public static boolean isY4m(BufferedInputStream in) throws IOException {
        in.mark(Y4mHeader.SIGNATURE.length());
        byte[] start = in.readNBytes(Y4mHeader.SIGNATURE.length());
        in.reset();
        return new String(start, StandardCharsets.ISO_8859_1).equals(Y4mHeader.SIGNATURE);
    }

    public static FrameInput ofY4m(BufferedInputStream in) throws IOException {
        return new FrameInput(in, Y4mHeader.parse(line(in, "its header")), false);
    }

    public static FrameInput ofRaw(BufferedInputStream in, Y4mHeader header) {
        return new FrameInput(in, header, true);
    }

    public Y4mHeader header() {
        return header;
    }

    public boolean isRaw() {
        return isRaw;
    }

    /** Returns how many frames have been read. */
    public long count() {
        return count;
    }

    /** Returns whether the next frame has begun to arrive. */
    public boolean isReady() throws IOException {
        return in.available() > 0;
    }

    /** Returns the next frame, or null at the end. */
    public @Nullable Frame next() throws IOException {
        in.mark(1);
        if (in.read() < 0) {
            return null;
        }
        in.reset();
        String name = "frame " + ++count;
        String line = isRaw ? PLAIN_LINE : line(in, name);
        if (!line.startsWith(PLAIN_LINE)) {
            throw new FileProblem("The Y4M file is damaged: " + name + " does not begin with FRAME.");
        }
        int wanted = header.shape().bytes();
        int got;
        if (bytes.length == wanted) {
            got = in.readNBytes(bytes, 0, wanted);
        } else {
            // This grows with what arrives, so a header that lies about the size takes no memory.
            bytes = in.readNBytes(wanted);
            got = bytes.length;
        }
        if (got < wanted) {
            throw truncated(name + ", after " + got + " of the " + wanted + " bytes of " + header.shape());
        }
        return new Frame(line, header.scanOf(line), ByteBuffer.wrap(bytes));
    }

    /** Reads a line as Latin-1, so that writing it again gives the same bytes. */
    private static String line(InputStream in, String part) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw truncated(part);
            }
            if (line.length() == MOST_LINE_BYTES) {
                throw new FileProblem("The Y4M file is damaged: the line of " + part + " does not end.");
            }
            line.append((char) next);
        }
        return line.toString();
    }

    private static FileProblem truncated(String place) {
        return new FileProblem("The video is truncated: it ends inside " + place + ".");
    }
}
