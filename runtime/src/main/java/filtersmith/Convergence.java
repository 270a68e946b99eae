package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Loop;
import filtersmith.internal.graph.Tally;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The test that ends {@link Loops#repeatUntil}: a measurement of the last two states, and a verdict on its numbers.
 * {@code Settled}, among the built-in filters, has the usual ones.
 *
 * <pre>{@code
 * Convergence<Image32fC1> calm = Convergence.of(
 *         (Image32fC1 before, Image32fC1 after) -> MovedFilter.of().apply(before, after),
 *         moved -> moved.squares().asDouble() < 1e-3);
 * }</pre>
 *
 * @param <S> the loop's state
 */
public final class Convergence<S> implements Serializable {
    private static final long serialVersionUID = 1;

    /** Applies filters as a graph's method does, and is recorded with the step, so that the two can be fused. */
    @FunctionalInterface
    public interface Measure<S, M> extends Serializable {
        /** Returns a measurement, or a record or list of them. */
        M apply(S before, S after);
    }

    /** Reads the numbers, after each round. */
    @FunctionalInterface
    public interface Verdict<M> extends Serializable {
        /** Returns whether this round was the last. */
        boolean isDone(M measured);
    }

    /** Learns how each run of a loop ended, on the thread that ran it. */
    @FunctionalInterface
    public interface Listener extends Serializable {
        /** Takes what a {@link Repetition} would say. */
        void ended(int rounds, boolean converged);
    }

    private final Measure<S, Object> measure;
    private final Verdict<Object> verdict;
    private final Listener listener;

    private Convergence(Measure<S, Object> measure, Verdict<Object> verdict, Listener listener) {
        this.measure = measure;
        this.verdict = verdict;
        this.listener = listener;
    }

    /** Returns the test. */
    @SuppressWarnings("unchecked") // The verdict gets only what the measure gave.
    public static <S, M> Convergence<S> of(Measure<S, M> measure, Verdict<? super M> verdict) {
        return new Convergence<>(
                (Measure<S, Object>) requireNonNull(measure, "measure"),
                (Verdict<Object>) requireNonNull(verdict, "verdict"),
                (rounds, converged) -> {});
    }

    /** Returns this test for a larger state, of which it sees one part. */
    public <T> Convergence<T> on(Graph.Body<T, ? extends S> part) {
        requireNonNull(part, "part");
        return new Convergence<>(
                (before, after) -> measure.apply(part.apply(before), part.apply(after)), verdict, listener);
    }

    /** Returns this test with a listener, for a loop within a filter, which gives only its image. */
    public Convergence<S> withListener(Listener other) {
        return new Convergence<>(measure, verdict, requireNonNull(other, "listener"));
    }

    Object measure(S before, S after) {
        Object measured = measure.apply(before, after);
        List<Object> leaves = Bundles.leavesOf(measured);
        if (leaves.isEmpty() || !leaves.stream().allMatch(Measured.class::isInstance)) {
            throw new IllegalArgumentException("The test of a loop must give measurements and no image, but it gave "
                    + measured + ". Return a measuring filter's result, and read its numbers in the verdict.");
        }
        return measured;
    }

    /** Takes what makes the measure's result of a round's tallies. */
    Loop.Judge judge(Function<Map<Integer, Tally>, Object> results) {
        return new Loop.Judge() {
            @Override
            public boolean isDone(Map<Integer, Tally> tallies) {
                return verdict.isDone(results.apply(tallies));
            }

            @Override
            public void ended(int rounds, boolean converged) {
                listener.ended(rounds, converged);
            }
        };
    }
}
