package filtersmith.io.internal.video;

import java.io.IOException;

/** Writes frames to a stream that the caller closes. */
public interface FrameWriter {
    void write(Frame frame) throws IOException;
}
