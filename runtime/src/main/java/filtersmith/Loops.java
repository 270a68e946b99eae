package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Loop;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Repeats a step, within a {@link Graph}'s method or by itself.
 *
 * <pre>{@code
 * Image32fC1 smooth = Loops.repeat(in, image -> diffusion.apply(image), 10);
 * Repetition<Image8uC1> grown = Loops.repeatUntil(
 *         seeds, image -> MinimumFilter.of().apply(dilate.apply(image), mask), Settled.exactly(), 10_000);
 * }</pre>
 *
 * <p>The state is an image, or a record, list or array of them. The step is recorded as a graph's method is, and may read
 * other images too. Outside a graph the caller closes the result, whose images are new.
 */
public final class Loops {
    /** Each round takes some of the heap, and some time to plan. */
    private static final int MOST_RECORDED = 100_000;

    private record Round(List<Image> next, Object measured) {}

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

    /**
     * Runs a step until a test says that it is done, but at least once and at most {@code most} times. The step is recorded
     * once, so only images change from round to round. Each round waits for the device. A region is the picture.
     *
     * @throws IllegalArgumentException if the step changes the size or variant of the state's images
     */
    public static <S> Repetition<S> repeatUntil(S start, UnaryOperator<S> step, Convergence<? super S> test, int most) {
        requireNonNull(step, "step");
        requireNonNull(test, "test");
        checkMost(most);
        return Graph.of((S first) -> recordLoop(requireNonNull(Recording.current()), first, step, test, most))
                .apply(start);
    }

    private static <S> Repetition<S> recordLoop(
            Recording recording, S first, UnaryOperator<S> step, Convergence<? super S> test, int most) {
        Carried<S> state = new Carried<>(recording, "repeatUntil", first);
        List<Image> images = state.images();
        Recording round = recording.round(images, given -> {
            S before = state.stateOf(given);
            S after = step.apply(before);
            return new Round(state.imagesOf(after), test.measure(before, after));
        });
        Device device = images.get(0).device();
        Loop.Judge judge = test.judge(tallies -> round.<Round>bundleWith(images, HeldTally.onHeap(tallies, device))
                .measured());
        Loop loop = new Loop(round.flow(), images.size(), most, judge);
        List<Image> results = IntStream.rangeClosed(0, images.size())
                .mapToObj(index -> recording.resultOf(round, new Loop.Result(loop, index)))
                .toList();
        return new Repetition<>(state.stateOf(results), (Image64fC1) results.get(images.size()));
    }

    static void checkMost(int most) {
        if (most < 1) {
            throw new IllegalArgumentException(
                    "A loop needs a round to test, so 'most' cannot be " + most + ". Give 1 or more.");
        }
    }

    static void checkCount(int count) {
        if (count < 0 || count > MOST_RECORDED) {
            throw new IllegalArgumentException("A step cannot be repeated " + count + " times. Give 0 to "
                    + MOST_RECORDED + ", or repeat it until a test ends it.");
        }
    }

    /** Returns the step that runs a filter with the state in place of the first input. */
    static UnaryOperator<Image> onFirst(ImageFilter filter, List<Image> inputs) {
        return state -> filter.run(
                Stream.concat(Stream.of(state), inputs.stream().skip(1)).toList());
    }
}
