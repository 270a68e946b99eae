package filtersmith;

import java.nio.DoubleBuffer;

/**
 * How {@link Loops#repeatUntil} ended. A graph's method has no numbers yet, but may return this for its caller to read.
 *
 * @param state the result of the last round
 * @param outcome two pixels, which kernels may read: the rounds, and 1 if the loop converged or else 0
 */
public record Repetition<S>(S state, Image64fC1 outcome) implements AutoCloseable {
    /** Returns how many rounds ran, with the one that the test accepted. */
    public int rounds() {
        return (int) number(0);
    }

    /** Returns whether the test ended the loop, and not its limit. */
    public boolean converged() {
        return number(1) != 0;
    }

    private double number(int index) {
        if (outcome.backing() instanceof StandIn) {
            throw new IllegalStateException("A loop in a graph's method has not run yet. Return its Repetition from the"
                    + " method and read it then, or give its test a listener.");
        }
        double[] numbers = new double[outcome.width()];
        outcome.copyTo(DoubleBuffer.wrap(numbers));
        return numbers[index];
    }

    /** Closes the state's images too. */
    @Override
    public void close() {
        Bundles.imagesOf("A loop", "gives", this).forEach(Image::close);
    }
}
