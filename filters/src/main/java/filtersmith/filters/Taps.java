package filtersmith.filters;

import filtersmith.Mask;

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

    static int checkDivisor(int divisor) {
        if (divisor == 0) {
            throw new IllegalArgumentException(
                    "A convolution cannot divide by 0. Give the sum of the weights, or 1 to keep the plain sum.");
        }
        return divisor;
    }
}
