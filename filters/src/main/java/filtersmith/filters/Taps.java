package filtersmith.filters;

import filtersmith.Mask;
import java.lang.reflect.Array;

/**
 * The windows of convolutions. Their anchors name the weight that falls on the pixel itself, and since a convolution
 * flips its weights, the window is the flipped mask.
 */
final class Taps {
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

    static int checkDivisor(int divisor) {
        if (divisor == 0) {
            throw new IllegalArgumentException(
                    "A convolution cannot divide by 0. Give the sum of the weights, or 1 to keep the plain sum.");
        }
        return divisor;
    }
}
