package filtersmith.io.internal.video;

import java.io.IOException;
import java.util.Optional;

/** The frames of a video, from a stream that the caller closes. */
public interface FrameReader {
    VideoHeader header();

    /** Returns the next frame, or nothing at the end. */
    Optional<Frame> next() throws IOException;
}
