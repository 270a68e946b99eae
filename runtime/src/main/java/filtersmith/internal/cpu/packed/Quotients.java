package filtersmith.internal.cpu.packed;

import filtersmith.PixelType;
import filtersmith.internal.graph.IntWeights.Range;

/** Divides sums as the kernel does, saturates the quotients, and packs them. */
final class Quotients {
    private final Lanes lanes;
    private final boolean signed;
    private final int bias;

    /** The magnitude from which on all quotients saturate, or the greatest there is. */
    private final int cap;

    private final boolean saturates;
    private final RowDivision division;
    private final int[] values;
    private final int[] magnitudes;

    /**
     * Takes a divisor of 1 or more.
     *
     * @param bias is added to each sum, after which it lies in the range
     */
    Quotients(PixelType type, Lanes lanes, Range range, int bias, int divisor, boolean rounds) {
        this.lanes = lanes;
        this.signed = type == PixelType.S16;
        this.bias = bias;
        long greatest = signed ? Math.max(range.most(), -range.least()) : range.most();
        long greatestQuotient = Math.max(type.highest(), -type.lowest());
        this.cap = (int) Math.min(greatest, greatestQuotient * divisor);
        this.saturates = range.least() < 0 || greatest > cap;
        this.division = new RowDivision(divisor, cap, rounds);
        this.values = new int[lanes.unpaired().length()];
        this.magnitudes = new int[values.length];
    }

    /** Leaves the sums as they are. */
    void pack(int[] sums, byte[] row) {
        if (lanes.paired() && !saturates && division.dividesPairs()) {
            division.applyToPairs(sums, values, lanes.length());
            lanes.pack(values, row);
            return;
        }
        int[] dividends = sums;
        if (lanes.paired()) {
            lanes.split(sums, magnitudes);
            dividends = magnitudes;
        }
        if (signed) {
            takeMagnitudes(sums, bias, magnitudes);
            dividends = magnitudes;
        }
        if (saturates) {
            clamp(dividends, cap, magnitudes);
            dividends = magnitudes;
        }
        division.apply(dividends, values, values.length);
        if (signed) {
            restoreSigns(sums, bias, values);
        }
        lanes.unpaired().pack(values, row);
    }

    private static void takeMagnitudes(int[] sums, int bias, int[] out) {
        for (int i = 0; i < out.length; i++) {
            int sum = sums[i] + bias;
            out[i] = (sum ^ (sum >> 31)) - (sum >> 31);
        }
    }

    /** JDK 17 does not vectorise Math.min on ints. */
    private static void clamp(int[] sums, int cap, int[] out) {
        for (int i = 0; i < out.length; i++) {
            int excess = (sums[i] & ~(sums[i] >> 31)) - cap;
            out[i] = cap + (excess & (excess >> 31));
        }
    }

    /** Only a negative quotient may keep the magnitude 32,768. */
    private static void restoreSigns(int[] sums, int bias, int[] quotients) {
        for (int i = 0; i < quotients.length; i++) {
            int sign = (sums[i] + bias) >> 31;
            int magnitude = quotients[i] - ((quotients[i] >>> 15) & ~sign);
            quotients[i] = ((magnitude ^ sign) - sign) & 0xFFFF;
        }
    }
}
