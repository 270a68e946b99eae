package filtersmith.filters;

import filtersmith.Mask;
import java.lang.reflect.Array;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The windows of convolutions. Their anchors name the weight that falls on the pixel itself, and since a convolution
 * flips its weights, the window is the flipped mask.
 */
final class Taps {
    /** Lets through fractions that were typed with five digits. */
    private static final double SUM_TOLERANCE = 1e-4;

    private Taps() {}

    static Mask row(int taps, int anchor) {
        return grid(taps, 1, anchor, 0);
    }

    static Mask column(int taps, int anchor) {
        return grid(1, taps, 0, anchor);
    }

    static Mask grid(int width, int height, int anchorX, int anchorY) {
        return Mask.rectangle(width, height).withAnchor(anchorX, anchorY).flipped();
    }

    /**
     * Turns off the cells of a window whose weight is 0, which would let a NaN or an infinity in.
     *
     * @param weights an array of numbers, as {@code convolve} takes them
     */
    static Mask weighted(Mask window, Object weights) {
        int width = window.width();
        boolean[] cells = new boolean[width * window.height()];
        if (Array.getLength(weights) != cells.length) {
            // Creating the filter refuses this.
            return window;
        }
        int count = 0;
        for (int cell = 0; cell < cells.length; cell++) {
            cells[cell] = window.isOn(cell % width - window.anchorX(), cell / width - window.anchorY())
                    && Array.getDouble(weights, cells.length - 1 - cell) != 0;
            count += cells[cell] ? 1 : 0;
        }
        // A mask cannot be empty.
        return count == 0 || count == window.count()
                ? window
                : Mask.of(width, window.height(), cells).withAnchor(window.anchorX(), window.anchorY());
    }

    /** Returns whether the weights of the cells that are on have one sign, and add up to the divisor. */
    static boolean isMean(Mask window, Object weights, int divisor) {
        int width = window.width();
        int last = Array.getLength(weights) - 1;
        IntPredicate counts = index ->
                window.isOn((last - index) % width - window.anchorX(), (last - index) / width - window.anchorY());
        return addsUp(sumOfOneSign(weights, counts), divisor, weights);
    }

    static boolean isSeparableMean(Object row, Object column, int divisor) {
        return addsUp(sumOfOneSign(row, index -> true) * sumOfOneSign(column, index -> true), divisor, row);
    }

    private static boolean addsUp(double sum, int divisor, Object weights) {
        return Math.abs(sum - divisor) <= (weights instanceof int[] ? 0 : SUM_TOLERANCE);
    }

    /** Returns NaN for weights of both signs. */
    private static double sumOfOneSign(Object weights, IntPredicate counts) {
        DoubleSummaryStatistics all = IntStream.range(0, Array.getLength(weights))
                .filter(counts)
                .mapToDouble(index -> Array.getDouble(weights, index))
                .summaryStatistics();
        return all.getMin() < 0 && all.getMax() > 0 ? Double.NaN : all.getSum();
    }

    static int checkDivisor(int divisor) {
        if (divisor == 0) {
            throw new IllegalArgumentException(
                    "A convolution cannot divide by 0. Give the sum of the weights, or 1 to keep the plain sum.");
        }
        return divisor;
    }
}
