package filtersmith.cli.internal.video;

import filtersmith.cli.internal.files.Picture;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Writes YUV4MPEG2 under the header of its source. */
public final class Y4mWriter implements FrameWriter {
    private final OutputStream out;
    private final FrameShape shape;
    private final Consumer<String> notices;

    public Y4mWriter(OutputStream out, FrameReader source, Consumer<String> notices) throws IOException {
        this.out = out;
        this.shape = source.shape();
        this.notices = notices;
        writeLine(source.header());
    }

    @Override
    public void write(Frame frame) throws IOException {
        frame.planes().forEach(shape::check);
        writeLine(frame.line());
        int highest = (1 << shape.bits()) - 1;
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
