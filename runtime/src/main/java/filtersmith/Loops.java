package filtersmith;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Repeats a step, within a {@link Graph}'s method or by itself.
 *
 * <pre>{@code
 * Image32fC1 smooth = Loops.repeat(in, image -> diffusion.apply(image), 10);
 * }</pre>
 *
 * <p>The state is an image, or a record, list or array of them. The step is recorded as a graph's method is, and may read
 * other images too. Outside a graph the caller closes the result, whose images are new.
 */
public final class Loops {
    private Loops() {}

    /** Returns the state after so many rounds. Each is recorded, so they are fused, batched and tiled like any steps. */
    public static <S> S repeat(S start, UnaryOperator<S> step, int count) {
        requireNonNull(step, "step");
        checkCount(count);
        return Graph.of((S first) -> {
                    S state = first;
                    for (int round = 0; round < count; round++) {
                        state = step.apply(state);
                    }
                    return state;
                })
                .apply(start);
    }

    static void checkCount(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("A step cannot be repeated " + count + " times. Give 0 or more.");
        }
    }

    /** Returns the step that runs a filter with the state in place of the first input. */
    static UnaryOperator<Image> onFirst(ImageFilter filter, List<Image> inputs) {
        return state -> filter.run(
                Stream.concat(Stream.of(state), inputs.stream().skip(1)).toList());
    }
}
