package filtersmith.npp;

import filtersmith.PixelType;

/** NPP divides a wrapped sum by multiplying it with a float. Where that changes nothing, the faster exact kernel serves. */
final class Division {
    private static final long EXACT_IN_A_FLOAT = 1 << 24;

    private Division() {}

    static float reciprocal(int divisor) {
        return 1f / (float) divisor;
    }

    /** Returns true only if every sum that these weights can give is stored as exact division would store it. */
    static boolean isExact(int[] weights, int divisor, PixelType type) {
        // In doubles, which no sum overflows, and which are exact within the range of an int.
        double most = 0;
        double least = 0;
        for (int weight : weights) {
            most += (double) weight * (weight > 0 ? type.highest() : type.lowest());
            least += (double) weight * (weight > 0 ? type.lowest() : type.highest());
        }
        double largest = Math.max(most, -least);
        if (divisor < 0 || largest > Integer.MAX_VALUE) {
            return false;
        }
        if (Integer.bitCount(divisor) == 1 && largest <= EXACT_IN_A_FLOAT) {
            return true;
        }
        return type == PixelType.U8 && stepsAgree(divisor, (long) most);
    }

    /** Both quotients grow with the sum, so they are equal if they reach each 8-bit value at the same one. */
    private static boolean stepsAgree(int divisor, long greatestSum) {
        float reciprocal = reciprocal(divisor);
        for (long quotient = 1; quotient <= PixelType.U8.highest(); quotient++) {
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
