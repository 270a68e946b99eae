package filtersmith.io.internal.video;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes frames as Y4M or raw video. Nothing is written before the first frame is ready. */
public final class FrameOutput {
    private final OutputStream out;
    private final Y4mHeader header;
    private final @Nullable Packing raw;
    private boolean started;
    private byte[] bytes = {};

    /** Writes Y4M if no packing is given. */
    public FrameOutput(OutputStream out, Y4mHeader header, @Nullable Packing raw) {
        this.out = out;
        this.header = header;
        this.raw = raw;
    }

    public Y4mHeader header() {
        return header;
    }

    /** Writes a frame of planes that has no parameters. */
    public void write(ByteBuffer frame) throws IOException {
        write(FrameInput.PLAIN_LINE, frame, Packing.PLANES);
    }

    /** Writes a frame, and passes it on at once. */
    public void write(String line, ByteBuffer frame, Packing packing) throws IOException {
        if (bytes.length == 0) {
            bytes = new byte[header.shape().bytes()];
        }
        packing.repack(header.shape(), frame, Objects.requireNonNullElse(raw, Packing.PLANES), ByteBuffer.wrap(bytes));
        start();
        writeLine(line);
        out.write(bytes);
        out.flush();
    }

    /** Writes the header unless that is done, as even a video of no frames has one. */
    public void start() throws IOException {
        if (!started) {
            started = true;
            writeLine(header.line());
        }
    }

    private void writeLine(String line) throws IOException {
        if (raw == null) {
            out.write((line + "\n").getBytes(StandardCharsets.ISO_8859_1));
        }
    }
}
