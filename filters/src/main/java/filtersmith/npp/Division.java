package filtersmith.npp;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.IntWeights;
import filtersmith.internal.Samples;

/** NPP divides a wrapped sum by multiplying it with a float. Where that changes nothing, the faster exact kernel serves. */
final class Division {
    private static final long EXACT_IN_A_FLOAT = 1 << 24;

    private Division() {}

    static float reciprocal(int divisor) {
        return 1f / (float) divisor;
    }

    /** Returns true only if every sum that these weights can give is stored as exact division would store it. */
    static boolean isExact(int[] weights, Mask window, int divisor, PixelType type) {
        IntWeights.Range sums = IntWeights.of(weights, window).range(type);
        if (divisor < 0 || !sums.fitsInt()) {
            return false;
        }
        if (Integer.bitCount(divisor) == 1 && Math.max(sums.most(), -sums.least()) <= EXACT_IN_A_FLOAT) {
            return true;
        }
        return type == PixelType.U8 && stepsAgree(divisor, sums.most());
    }

    /** Both quotients grow with the sum, so they are equal if they reach each 8-bit value at the same one. */
    private static boolean stepsAgree(int divisor, long greatestSum) {
        float reciprocal = reciprocal(divisor);
        for (long quotient = 1; quotient <= Samples.highest(PixelType.U8); quotient++) {
            long first = quotient * divisor;
            if ((int) ((float) Math.min(first - 1, greatestSum) * reciprocal) >= quotient) {
                return false;
            }
            if (first <= greatestSum && (int) ((float) first * reciprocal) < quotient) {
                return false;
            }
        }
        return true;
    }
}
