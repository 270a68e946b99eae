package filtersmith.io.internal;

import java.util.List;
import java.util.OptionalInt;

/**
 * What a stack says of one of its channels.
 *
 * @param name may be empty
 * @param colour as 0xRRGGBB
 * @param range the values that are shown as black and as that colour, or none
 */
public record StackChannel(String name, OptionalInt colour, List<Double> range) {
    /** Drops a range that is not finite. */
    public StackChannel {
        range = range.stream().allMatch(Double::isFinite) ? List.copyOf(range) : List.of();
    }

    public boolean saysNothing() {
        return name.isEmpty() && colour.isEmpty() && range.isEmpty();
    }
}
