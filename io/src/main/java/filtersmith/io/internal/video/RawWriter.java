package filtersmith.io.internal.video;

import filtersmith.io.RawLayout;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.io.OutputStream;

/** Writes 8-bit 4:2:0 frames with no header. */
public record RawWriter(OutputStream out, FrameShape shape, RawLayout layout) implements FrameWriter {
    public RawWriter {
        if (!shape.sampling().equals("420") || shape.bits() != 8) {
            throw new FileProblem("Raw video holds 8-bit 4:2:0, but the input is " + shape + ". Write a .y4m file.");
        }
    }

    @Override
    public void write(Frame frame) throws IOException {
        shape.check(frame);
        Picture first = frame.planes().get(layout.vFirst() ? 2 : 1);
        Picture second = frame.planes().get(layout.vFirst() ? 1 : 2);
        out.write(frame.planes().get(0).array());
        if (layout.interleaved()) {
            out.write(first.join(second).array());
        } else {
            out.write(first.array());
            out.write(second.array());
        }
    }
}
