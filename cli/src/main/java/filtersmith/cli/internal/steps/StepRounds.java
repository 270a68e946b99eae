package filtersmith.cli.internal.steps;

import filtersmith.ImageFilter;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.Settled;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** The arguments {@code repeat} and {@code until} of a step, and how its loops have ended so far. */
final class StepRounds {
    private static final int USUAL_MOST = 10_000;

    private final int count;
    private final OptionalDouble tolerance;
    private final AtomicInteger mostRounds = new AtomicInteger();
    private final AtomicBoolean unsettled = new AtomicBoolean();

    StepRounds(Optional<String> repeat, Optional<String> until) {
        count = repeat.map(text -> StepRounds.positive("repeat", text, "a whole number from 1"))
                .orElse(until.isPresent() ? USUAL_MOST : 1);
        tolerance = until.stream().mapToDouble(StepRounds::tolerance).findAny();
    }

    static int positive(String name, String text, String wanted) {
        if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw Failure.usage("'" + name + "' must be " + wanted + ", but it is " + text + ".");
        }
        return Integer.parseInt(text);
    }

    private static double tolerance(String text) {
        if (!text.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")) {
            throw Failure.usage(
                    "'until' must be the greatest change of a sample that ends the loop, such as 0, but it is " + text
                            + ".");
        }
        return Double.parseDouble(text);
    }

    @SuppressWarnings("serial") // the command's filters never leave it
    ImageFilter around(ImageFilter step) {
        if (tolerance.isEmpty()) {
            return count == 1 ? step : step.repeated(count);
        }
        return step.repeatedUntil(Settled.within(tolerance.getAsDouble()).withListener(this::ended), count);
    }

    private void ended(int rounds, boolean converged) {
        mostRounds.accumulateAndGet(rounds, Math::max);
        unsettled.compareAndSet(false, !converged);
    }

    /** Says how the loops ended, if any has run. */
    Optional<String> report(String step) {
        String rounds = mostRounds + (mostRounds.get() == 1 ? " round." : " rounds.");
        return mostRounds.get() == 0
                ? Optional.empty()
                : Optional.of(step
                        + (unsettled.get()
                                ? " had not settled after " + rounds + " Give a higher repeat or until."
                                : " settled within " + rounds));
    }
}
