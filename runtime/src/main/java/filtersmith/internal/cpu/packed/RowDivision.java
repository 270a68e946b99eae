package filtersmith.internal.cpu.packed;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Divides rows of ints from 0 to a known bound by one divisor, truncating or rounding exactly. Vector units have no
 * integer division, and give Java only the low 32 bits of a product, so large dividends take an estimate and a
 * correction.
 */
final class RowDivision {
    /** The quotient is {@code (n * factor) >>> shift}. */
    private record Scale(int factor, int shift) {}

    private final int divisor;

    /** Added to each dividend. It takes a tie upwards, from where an odd quotient comes down again. */
    private final int half;

    private final boolean hasTies;

    /** Whether dividends, with the half, fit 16 bits, and their rests 15. */
    private final boolean fitsPairs;

    private final @Nullable Scale direct;

    /** The estimate drops this many low bits, and is never too high. */
    private final int dropped;

    private final Scale estimate;
    private final @Nullable Scale correction;

    /** To round, the greatest dividend plus half the divisor must fit an int. */
    RowDivision(int divisor, int greatest, boolean rounds) {
        this.divisor = divisor;
        this.half = rounds ? divisor / 2 : 0;
        this.hasTies = rounds && divisor % 2 == 0;
        int bound = greatest + half;
        this.fitsPairs = bound <= 0xFFFF && divisor <= 0x8000;
        this.direct = exact(divisor, bound);
        this.dropped = Math.max(0, 16 - Integer.numberOfLeadingZeros(bound));
        long kept = (long) bound >>> dropped;
        int shift = 31;
        while (kept * ((1L << (dropped + shift)) / divisor) >= 1L << 32 && shift > 0) {
            shift--;
        }
        this.estimate = new Scale((int) ((1L << (dropped + shift)) / divisor), shift);
        // What the dropped bits, the factor's rounding and the quotient's own can each leave over.
        long rest = (1L << dropped) + divisor * ((kept >> shift) + 2);
        this.correction = exact(divisor, Math.min(rest + half, bound));
    }

    /** A factor that is rounded up gives exact quotients while its error, times the dividend, stays below one step. */
    private static @Nullable Scale exact(int divisor, long bound) {
        for (int shift = 0; shift < Integer.SIZE; shift++) {
            long factor = ((1L << shift) + divisor - 1) / divisor;
            if ((factor * divisor - (1L << shift)) * bound < 1L << shift && factor * bound < 1L << 32) {
                return new Scale((int) factor, shift);
            }
        }
        return null;
    }

    boolean dividesPairs() {
        return direct != null && fitsPairs;
    }

    /** Divides both 16-bit halves of each int, into another array. */
    void applyToPairs(int[] pairs, int[] out, int count) {
        Scale scale = requireNonNull(direct);
        if (Integer.bitCount(divisor) == 1) {
            shift(pairs, 0x10001, 0xFFFF / divisor * 0x10001, out, count);
            return;
        }
        scalePairs(pairs, half * 0x10001, scale.factor, scale.shift, out, count);
        if (hasTies) {
            pairedTiesToEven(pairs, divisor, half * 0x10001, out, count);
        }
    }

    /** Divides into another array. */
    void apply(int[] dividends, int[] out, int count) {
        if (Integer.bitCount(divisor) == 1) {
            shift(dividends, 1, -1, out, count);
            return;
        }
        if (direct != null) {
            scale(dividends, half, direct.factor, direct.shift, out, count);
        } else if (correction != null) {
            // As one loop, the two are too long to be vectorised.
            estimate(dividends, dropped, estimate.factor, estimate.shift, out, count);
            correct(dividends, half, divisor, correction.factor, correction.shift, out, count);
        } else {
            scaleInLongs(dividends, half, divisor, out, count);
        }
        if (hasTies) {
            tiesToEven(dividends, divisor, half, out, count);
        }
    }

    /** Divides by a power of two. {@code ones} has a 1 in each lane, and {@code kept} the bits of its quotient. */
    private void shift(int[] dividends, int ones, int kept, int[] out, int count) {
        int shift = Integer.numberOfTrailingZeros(divisor);
        int odd = hasTies ? ones : 0;
        int underHalf = half * ones - odd;
        for (int i = 0; i < count; i++) {
            out[i] = ((dividends[i] + underHalf + ((dividends[i] >>> shift) & odd)) >>> shift) & kept;
        }
    }

    private static void scalePairs(int[] pairs, int halves, int factor, int shift, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            int pair = pairs[i] + halves;
            out[i] = (((pair & 0xFFFF) * factor) >>> shift) | ((((pair >>> 16) * factor) >>> shift) << 16);
        }
    }

    private static void scale(int[] dividends, int half, int factor, int shift, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = ((dividends[i] + half) * factor) >>> shift;
        }
    }

    private static void estimate(int[] dividends, int dropped, int factor, int shift, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = ((dividends[i] >>> dropped) * factor) >>> shift;
        }
    }

    private static void correct(
            int[] dividends, int half, int divisor, int factor, int shift, int[] quotients, int count) {
        for (int i = 0; i < count; i++) {
            quotients[i] += ((dividends[i] + half - quotients[i] * divisor) * factor) >>> shift;
        }
    }

    private static void scaleInLongs(int[] dividends, int half, int divisor, int[] out, int count) {
        int shift = 63 - Integer.numberOfLeadingZeros(divisor - 1);
        long factor = (1L << shift) / divisor + 1;
        for (int i = 0; i < count; i++) {
            out[i] = (int) (((dividends[i] + half) * factor) >>> shift);
        }
    }

    /** A tie is a dividend that leaves no rest once it has the half. */
    private static void tiesToEven(int[] dividends, int divisor, int half, int[] quotients, int count) {
        int underHalf = half - 1;
        for (int i = 0; i < count; i++) {
            quotients[i] -= quotients[i] & ((dividends[i] + underHalf - quotients[i] * divisor) >>> 31);
        }
    }

    /** Taking a rest from 0x8000 leaves that bit only if the rest is 0. */
    private static void pairedTiesToEven(int[] pairs, int divisor, int halves, int[] quotients, int count) {
        int start = 0x80008000 - halves;
        for (int i = 0; i < count; i++) {
            quotients[i] -= quotients[i] & ((start - pairs[i] + quotients[i] * divisor) >>> 15) & 0x10001;
        }
    }
}
