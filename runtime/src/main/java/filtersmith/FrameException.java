package filtersmith;

/** A frame of a {@link FrameLoop} could not be read, filtered or written. The cause says why. */
public final class FrameException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long frame;

    /** Creates an exception for a frame, which failed while it was read, filtered, or whatever the activity says. */
    public FrameException(long frame, String activity, Throwable cause) {
        super("Frame " + frame + " failed while it was " + activity + ": " + cause, cause);
        this.frame = frame;
    }

    /** Returns the frame's number, counted from 0. All frames before it have reached the sink. */
    public long frame() {
        return frame;
    }
}
