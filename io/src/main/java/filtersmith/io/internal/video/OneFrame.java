package filtersmith.io.internal.video;

import filtersmith.io.internal.FileProblem;
import java.io.IOException;
import java.util.Optional;

/** One frame of a longer video. */
public final class OneFrame implements FrameReader {
    private final FrameReader all;
    private final int wanted;
    private int passed;

    /** Takes the frame with this number, counted from 1. */
    public OneFrame(FrameReader all, int wanted) {
        this.all = all;
        this.wanted = wanted;
    }

    @Override
    public VideoHeader header() {
        return all.header();
    }

    @Override
    public Optional<Frame> next() throws IOException {
        Optional<Frame> frame = Optional.empty();
        for (; passed < wanted; passed++) {
            frame = all.next();
            if (frame.isEmpty()) {
                throw new FileProblem(
                        "It has no frame " + wanted + (passed == 0 ? "." : ". The last is " + passed + "."));
            }
        }
        return frame;
    }
}
