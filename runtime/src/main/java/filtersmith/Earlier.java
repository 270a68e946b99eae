package filtersmith;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Gives a {@link Graph}'s method what earlier frames held. Such a graph runs in a {@link FrameLoop}, a {@link
 * MeasuringLoop} or a {@link FrameSequence}, each run of which has a past of its own. Anywhere else it is refused.
 *
 * <pre>{@code
 * Image8uC1 motion = AbsoluteDifferenceFilter.of().apply(frame, Earlier.frame(frame));
 * Image32fC1 background = Earlier.state(floats, last -> BlendFilter.of(0.05).apply(last, floats));
 * }</pre>
 *
 * <p>Each method takes any image of the graph, or a record, list or array of them. Calls are matched from frame to frame
 * by their order. One whose images change their size or variant starts again, as on the first frame.
 */
public final class Earlier {
    private Earlier() {}

    /** Returns what this was one frame ago. On the first frame that is itself. */
    public static <S> S frame(S now) {
        return frames(now, 1).get(0);
    }

    /** Returns what this was 1 to {@code count} frames ago, in that order. The first frame stands for those before it. */
    public static <S> List<S> frames(S now, int count) {
        if (count < 1) {
            throw new IllegalArgumentException("Cannot look " + count + " frames back. Give 1 or more.");
        }
        return Graph.of((S latest) -> {
                    Past past = requireNonNull(Recording.current()).past();
                    List<S> frames = new ArrayList<>(count);
                    while (frames.size() < count) {
                        frames.add(past.delayed(frames.isEmpty() ? latest : frames.get(frames.size() - 1)));
                    }
                    return frames;
                })
                .apply(now);
    }

    /**
     * Returns this frame's state, which the next frame's update gets.
     *
     * @param first what the update gets on the first frame
     */
    public static <S> S state(S first, UnaryOperator<S> update) {
        requireNonNull(update, "update");
        return Graph.of((S start) -> requireNonNull(Recording.current()).past().updated(start, update))
                .apply(first);
    }
}
