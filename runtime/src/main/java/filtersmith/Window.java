package filtersmith;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

/** What the three window types share. Samples pass through here as doubles, which hold every pixel type exactly. */
abstract class Window {
    private final Pixels pixels;
    private final Mask mask;
    private final int x;
    private final int y;
    private final int currentChannel;

    Window(Pixels pixels, Mask mask, int x, int y, int currentChannel) {
        this.pixels = pixels;
        this.mask = mask;
        this.x = x;
        this.y = y;
        this.currentChannel = currentChannel;
    }

    /** Returns the offset of the leftmost column, which is 0 or less. */
    public int minDx() {
        return -mask.anchorX();
    }

    /** Returns the offset of the rightmost column, which is 0 or more. */
    public int maxDx() {
        return mask.width() - 1 - mask.anchorX();
    }

    /** Returns the offset of the top row, which is 0 or less. */
    public int minDy() {
        return -mask.anchorY();
    }

    /** Returns the offset of the bottom row, which is 0 or more. */
    public int maxDy() {
        return mask.height() - 1 - mask.anchorY();
    }

    /** Returns whether the mask's cell at this offset is on. Offsets outside the mask are off. */
    public boolean isOn(int dx, int dy) {
        return mask.isOn(dx, dy);
    }

    /** Returns the number of cells that are on. */
    public int count() {
        return mask.count();
    }

    final double sample(int dx, int dy) {
        return sample(dx, dy, currentChannel);
    }

    final double sample(int dx, int dy, int channel) {
        if (dx < minDx() || dx > maxDx() || dy < minDy() || dy > maxDy()) {
            throw new IndexOutOfBoundsException("The offset (" + dx + ", " + dy + ") lies outside the window, where dx"
                    + " runs from " + minDx() + " to " + maxDx() + " and dy from " + minDy() + " to " + maxDy() + ".");
        }
        return pixels.at((long) x + dx, (long) y + dy, channel);
    }

    /** Returns the samples of the cells that are on, row by row. */
    final double[] samples() {
        double[] samples = new double[count()];
        int next = 0;
        for (int dy = minDy(); dy <= maxDy(); dy++) {
            for (int dx = minDx(); dx <= maxDx(); dx++) {
                if (isOn(dx, dy)) {
                    samples[next++] = sample(dx, dy);
                }
            }
        }
        return samples;
    }

    final double exactMean() {
        double notFinite =
                Arrays.stream(samples()).filter(each -> !Double.isFinite(each)).sum();
        return notFinite != 0
                ? notFinite
                : Arrays.stream(samples())
                        .mapToObj(BigDecimal::new)
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .divide(BigDecimal.valueOf(count()), MathContext.DECIMAL128)
                        .doubleValue();
    }

    /** Returns the least or the greatest sample, and NaN only if there is nothing else. */
    final double extreme(DoubleBinaryOperator choice) {
        double extreme = Double.NaN;
        for (double sample : samples()) {
            if (!Double.isNaN(sample)) {
                extreme = Double.isNaN(extreme) ? sample : choice.applyAsDouble(extreme, sample);
            }
        }
        return extreme;
    }

    final IntWindow asInts() {
        return new IntWindow(pixels, mask, x, y, currentChannel);
    }

    final int whiteLevel() {
        return pixels.white();
    }

    final boolean holdsIntegers() {
        return pixels.holdsIntegers();
    }

    final double ranked(double percent) {
        double[] samples = samples();
        Arrays.sort(samples);
        return samples[mask.rankOf(percent)];
    }

    final void checkWeights(int length) {
        WindowWeights.checkDense(mask, "weights", length);
    }

    final void checkWeights(int rowLength, int columnLength) {
        WindowWeights.checkSeparable(mask, "rowWeights", rowLength, "columnWeights", columnLength);
    }
}
