package filtersmith;

import filtersmith.internal.stream.PassTallies;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What one pass of a {@link TiledRun} has measured in some of its pixels. It is immutable, and can go to any machine that has
 * the same version of the library.
 */
public final class PartialMeasurements implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;

    PartialMeasurements(PassTallies tallies) {
        bytes = tallies.toBytes();
    }

    /**
     * Reads what {@link #toBytes} gave.
     *
     * @throws IllegalArgumentException if they are other bytes
     */
    public static PartialMeasurements fromBytes(byte[] bytes) {
        return new PartialMeasurements(PassTallies.fromBytes(bytes));
    }

    /**
     * Returns the measurements of both parts' pixels. Only floating sums depend on the order, and merging in the same order
     * gives the same bits.
     *
     * @throws IllegalArgumentException if the other is of another pass, or measures something else
     */
    public PartialMeasurements merge(PartialMeasurements other) {
        return new PartialMeasurements(tallies().absorb(other.tallies()));
    }

    /** Returns a new array that holds all of it. */
    public byte[] toBytes() {
        return bytes.clone();
    }

    /** Returns a copy of its numbers. */
    PassTallies tallies() {
        return PassTallies.fromBytes(bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PartialMeasurements that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        PassTallies tallies = tallies();
        return "measurements of " + tallies.pixels() + " pixels in pass " + (tallies.pass() + 1);
    }
}
