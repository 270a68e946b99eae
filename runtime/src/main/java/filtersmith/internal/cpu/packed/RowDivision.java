package filtersmith.internal.cpu.packed;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Divides rows of ints from 0 to a known bound by one divisor, exactly. Vector units have no integer division, and give
 * Java only the low 32 bits of a product, so large dividends take an estimate and a correction.
 */
final class RowDivision {
    /** The quotient is {@code (n * factor) >>> shift}. */
    private record Scale(int factor, int shift) {}

    private final int divisor;
    private final @Nullable Scale direct;

    /** The estimate drops this many low bits, and is never too high. */
    private final int dropped;

    private final Scale estimate;
    private final @Nullable Scale correction;

    RowDivision(int divisor, int bound) {
        this.divisor = divisor;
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
        this.correction = exact(divisor, Math.min(rest, bound));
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
        return direct != null;
    }

    /** Divides both 16-bit halves of each int. */
    void applyToPairs(int[] pairs, int[] out, int count) {
        Scale scale = requireNonNull(direct);
        int factor = scale.factor;
        int shift = scale.shift;
        for (int i = 0; i < count; i++) {
            out[i] = (((pairs[i] & 0xFFFF) * factor) >>> shift) | ((((pairs[i] >>> 16) * factor) >>> shift) << 16);
        }
    }

    void apply(int[] dividends, int[] out, int count) {
        if (direct != null) {
            scale(dividends, direct.factor, direct.shift, out, count);
        } else if (correction != null) {
            // As one loop, the two are too long to be vectorised.
            estimate(dividends, dropped, estimate.factor, estimate.shift, out, count);
            correct(dividends, divisor, correction.factor, correction.shift, out, count);
        } else {
            scaleInLongs(dividends, divisor, out, count);
        }
    }

    private static void scale(int[] dividends, int factor, int shift, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = (dividends[i] * factor) >>> shift;
        }
    }

    private static void estimate(int[] dividends, int dropped, int factor, int shift, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = ((dividends[i] >>> dropped) * factor) >>> shift;
        }
    }

    private static void correct(int[] dividends, int divisor, int factor, int shift, int[] quotients, int count) {
        for (int i = 0; i < count; i++) {
            quotients[i] += ((dividends[i] - quotients[i] * divisor) * factor) >>> shift;
        }
    }

    private static void scaleInLongs(int[] dividends, int divisor, int[] out, int count) {
        int shift = 63 - Integer.numberOfLeadingZeros(divisor - 1);
        long factor = (1L << shift) / divisor + 1;
        for (int i = 0; i < count; i++) {
            out[i] = (int) ((dividends[i] * factor) >>> shift);
        }
    }
}
