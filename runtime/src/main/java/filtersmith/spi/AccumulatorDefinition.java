package filtersmith.spi;

import filtersmith.PixelType;
import java.util.Map;

/**
 * One accumulator of one measuring kernel.
 *
 * @param kind the type of what is added; INT for a count
 * @param bins their number if it is a constant, and else 0
 * @param binsValue the index of the value that holds their number, and else -1
 * @param mostAdds how often one sample may add to it, or {@link Integer#MAX_VALUE} if there is no known bound
 * @param ranges what is known of the whole numbers that are added, by the variant's pixel type; for floating ones, only
 *     the variants in which all are whole
 */
public record AccumulatorDefinition(
        String name,
        Operation operation,
        NumberKind kind,
        int bins,
        int binsValue,
        int mostAdds,
        Map<PixelType, Range> ranges) {
    /** What is done with the numbers. */
    public enum Operation {
        SUM,
        COUNT,
        MIN,
        MAX
    }

    /** The numbers from {@code least} to {@code greatest}, both included. */
    public record Range(long least, long greatest) {}

    /** Returns whether a bin comes with each number. */
    public boolean isBinned() {
        return bins > 0 || binsValue >= 0;
    }

    /** Returns whether only ints and longs are added, so that the result is exact. */
    public boolean isWhole() {
        return kind == NumberKind.INT || kind == NumberKind.LONG;
    }

    /** Returns whether it keeps one of the numbers, and its place. */
    public boolean isExtreme() {
        return operation == Operation.MIN || operation == Operation.MAX;
    }

    /** Returns the numbers that a whole accumulator may be given in the variants of a pixel type. */
    public Range range(PixelType variant) {
        if (operation == Operation.COUNT) {
            return new Range(1, 1);
        }
        return ranges.getOrDefault(
                variant,
                kind == NumberKind.INT
                        ? new Range(Integer.MIN_VALUE, Integer.MAX_VALUE)
                        : new Range(Long.MIN_VALUE, Long.MAX_VALUE));
    }
}
