package filtersmith.internal.graph;

import filtersmith.Mask;
import filtersmith.PixelType;
import java.util.Optional;
import java.util.stream.IntStream;

/** What integer weights allow: a narrower accumulator, and two short passes in place of one long one. */
public final class IntWeights {
    /** Beyond any int, and small enough that multiplying by a sample cannot overflow. */
    private static final long HUGE = 1L << 45;

    private final int[] weights;
    private final Mask mask;
    private long positive;
    private long negative;

    /** Weights whose outer product is the whole. If no weight of the whole is negative, none of these is. */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and nobody writes to them
    public record Factors(int[] row, int[] column) {}

    /** Bounds on a sum and on all its partial sums. Bounds far beyond an int's range are not exact. */
    public record Range(long least, long most) {
        /** Leaves out Integer.MIN_VALUE, so that the sum can be negated. */
        public boolean fitsInt() {
            return least >= -Integer.MAX_VALUE && most <= Integer.MAX_VALUE;
        }
    }

    private IntWeights(int[] weights, Mask mask) {
        this.weights = weights;
        this.mask = mask;
        for (int weight : weights) {
            positive = Math.min(HUGE, positive + Math.max(weight, 0));
            negative = Math.min(HUGE, negative - Math.min(weight, 0L));
        }
    }

    /** Takes weights as {@code convolve} does. */
    public static IntWeights of(int[] weights, Mask mask) {
        return new IntWeights(weights, mask);
    }

    /** Returns the range of a convolution of this integer type. */
    public Range range(PixelType type) {
        return range(positive, negative, type);
    }

    /** Returns the range of a separable convolution, which also holds its columns' sums. */
    public static Range range(Factors factors, PixelType type) {
        IntWeights row = of(factors.row(), Mask.rectangle(factors.row().length, 1));
        IntWeights column = of(factors.column(), Mask.rectangle(1, factors.column().length));
        double rowPositive = row.negative == 0 ? Math.max(row.positive, 1) : row.positive;
        double positive = rowPositive * column.positive + (double) row.negative * column.negative;
        double negative = rowPositive * column.negative + (double) row.negative * column.positive;
        Range whole = range((long) Math.min(HUGE, positive), (long) Math.min(HUGE, negative), type);
        Range columns = column.range(type);
        return new Range(Math.min(whole.least(), columns.least()), Math.max(whole.most(), columns.most()));
    }

    private static Range range(long positive, long negative, PixelType type) {
        long lowest = type.lowest();
        long highest = type.highest();
        return new Range(positive * lowest - negative * highest, positive * highest - negative * lowest);
    }

    /** Returns the factors if the mask is wider and taller than one cell, hides no weight, and they exist. */
    public Optional<Factors> factors() {
        int width = mask.width();
        int height = mask.height();
        if (width == 1 || height == 1 || hidesAWeight() || positive + negative == 0) {
            return Optional.empty();
        }
        int pivot = 0;
        while (weights[pivot] == 0) {
            pivot++;
        }
        // A row without a common divisor divides every other row in whole numbers, if it divides them at all.
        int rowStart = pivot - pivot % width;
        long common = 0;
        for (int i = 0; i < width; i++) {
            common = greatestCommonDivisor(common, Math.abs((long) weights[rowStart + i]));
        }
        int[] row = new int[width];
        for (int i = 0; i < width; i++) {
            row[i] = (int) (weights[rowStart + i] / common);
        }
        int[] column = new int[height];
        for (int j = 0; j < height; j++) {
            column[j] = weights[j * width + pivot % width] / row[pivot % width];
        }
        for (int cell = 0; cell < weights.length; cell++) {
            if ((long) row[cell % width] * column[cell / width] != weights[cell]) {
                return Optional.empty();
            }
        }
        return Optional.of(new Factors(row, column));
    }

    /** Returns whether a cell that is off has a weight other than 0. */
    public boolean hidesAWeight() {
        int width = mask.width();
        return mask.count() < weights.length
                && IntStream.range(0, weights.length)
                        .anyMatch(cell -> weights[weights.length - 1 - cell] != 0
                                && !mask.isOn(cell % width - mask.anchorX(), cell / width - mask.anchorY()));
    }

    private static long greatestCommonDivisor(long a, long b) {
        return b == 0 ? a : greatestCommonDivisor(b, a % b);
    }
}
