package filtersmith.io.internal.video;

import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Writes YUV4MPEG2. */
public final class Y4mWriter implements FrameWriter {
    private final OutputStream out;
    private final FrameShape shape;
    private final Consumer<String> notices;

    public Y4mWriter(OutputStream out, VideoHeader header, Consumer<String> notices) throws IOException {
        this.out = out;
        this.shape = header.shape();
        this.notices = notices;
        writeLine(header.line());
    }

    @Override
    public void write(Frame frame) throws IOException {
        shape.check(frame);
        writeLine(frame.line());
        int highest = shape.highest();
        for (Picture plane : frame.planes()) {
            if (plane.clampTo(highest) > 0) {
                notices.accept(
                        "Some samples were lowered to " + highest + ", the most that " + shape.bits() + " bits hold.");
            }
            out.write(plane.array());
        }
    }

    private void writeLine(String line) throws IOException {
        out.write((line + "\n").getBytes(StandardCharsets.ISO_8859_1));
    }
}
