package filtersmith.spi;

import filtersmith.Mask;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The generated CPU form of a kernel. An instance serves one thread, and may keep scratch state between rows. */
@FunctionalInterface
public interface RowLoop {
    /**
     * Fills {@link Row#results}, or adds to each {@link Row#subtotal}. A fault shows as an ArithmeticException or an
     * IndexOutOfBoundsException.
     */
    void run(Row row);

    /**
     * Returns how many of an output's channels one run computes: all, if they share work, or else 1. It is 0 for a
     * kernel too large to have a row loop, whose own method is called instead.
     */
    default int channelsAtOnce(int channels) {
        return 1;
    }

    /** Returns whether the loop calls {@link Row#lines}. */
    default boolean readsLines() {
        return false;
    }

    /** Returns whether some loop of the kernel runs for one pixel at a time, and so cannot be interrupted. */
    default boolean loopsInPixels() {
        return false;
    }

    /**
     * Tells a kernel that only returns its one reduction, which the back end may then compute without this loop. The
     * kernel may cast an integer reduction to {@code int}, and divide it by an {@code int}.
     *
     * @param masks one for each input
     * @return that divisor, 1 if there is no division, or 0 for any other kernel
     */
    default int divisorOfSoleReduction(List<Mask> masks, List<Object> values) {
        return 0;
    }

    /** Returns whether that division is {@code IntMath.roundDiv}, and not {@code /}. */
    default boolean roundsSoleReduction() {
        return false;
    }

    /**
     * Tells a kernel that only returns one {@code at(x, y)} of its one sampler, whose place is the same for all channels
     * and takes even steps along a row. The back end may then copy pixels without this loop.
     *
     * @return a loop of one channel whose results are those places, as longs with x above y; null for any other kernel
     */
    default @Nullable RowLoop placesOfMove() {
        return null;
    }
}
