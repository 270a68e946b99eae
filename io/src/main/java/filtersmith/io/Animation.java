package filtersmith.io;

import java.util.List;
import java.util.Objects;

/**
 * The timing of the animation that a page is a frame of.
 *
 * @param delays how many seconds each frame is shown; 0 for a PNG's image that is no part of its animation
 * @param frame which of them the page is, counted from 0
 * @param plays how often the animation is played, or 0 for ever
 */
public record Animation(List<Double> delays, int frame, int plays) {
    /** Copies the list. */
    public Animation {
        delays = List.copyOf(delays);
        double delay = delays.get(Objects.checkIndex(frame, delays.size()));
        if (!Double.isFinite(delay) || delay < 0 || plays < 0) {
            throw new IllegalArgumentException(
                    "A delay and a count of plays are 0 or more, but these are " + delay + " and " + plays + ".");
        }
    }

    /** Returns how many seconds the page is shown. */
    public double delay() {
        return delays.get(frame);
    }

    /** Returns whether all frames are shown equally long. */
    public boolean isEven() {
        return delays.stream().allMatch(delays.get(frame)::equals);
    }
}
