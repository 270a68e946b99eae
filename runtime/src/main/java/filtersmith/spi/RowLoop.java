package filtersmith.spi;

import filtersmith.Mask;
import java.util.List;

/** The generated CPU form of a kernel. An instance serves one thread, and may keep scratch state between rows. */
@FunctionalInterface
public interface RowLoop {
    /** Fills {@link Row#results()}. A fault shows as an ArithmeticException or an IndexOutOfBoundsException. */
    void run(Row row);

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
}
