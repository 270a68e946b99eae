package filtersmith.internal.cpu.reduce;

import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;

/**
 * Reduces every run of a given width along a row. Narrow runs double their width with each vectorised pass; wide ones
 * take the scalar {@link Scans}, whose cost does not depend on the width. On packed rows, doubling always wins.
 */
final class RowWindows {
    /** The widths from which the scalar loops win. */
    private static final int RUNNING_SUM_WIDTH = 6;

    private static final int FLOATING_SUM_BLOCK_WIDTH = 128;
    private static final int EXTREME_BLOCK_WIDTH = 512;

    private final Combiner combiner;
    private final int stride;
    private final Object results;
    private final Object shifted;
    private final Object farther;

    RowWindows(Combiner combiner, RowCache cache) {
        this.combiner = combiner;
        this.stride = cache.shape().stride();
        this.results = cache.newRow();
        this.shifted = cache.newRow();
        this.farther = cache.newRow();
    }

    /** Returns a row whose pixel {@code i} covers pixels {@code i} to {@code i + width - 1}. */
    Object reduce(Object row, int width, int count) {
        if (width == 1) {
            return row;
        }
        if (combiner.isIntegerSum() && width >= RUNNING_SUM_WIDTH) {
            Scans.runningSums(row, width, results, count);
        } else if (combiner instanceof ElementCombiner unpacked
                && width >= (combiner.isSum() ? FLOATING_SUM_BLOCK_WIDTH : EXTREME_BLOCK_WIDTH)) {
            Scans.blocks(unpacked, row, width, results, count);
        } else if (combiner.isSum()) {
            doubleAndAdd(row, width, count);
        } else {
            doubleWithOverlap(row, width, count);
        }
        return results;
    }

    /** Follows the binary digits of the width, so that no cell is taken twice. */
    private void doubleAndAdd(Object row, int width, int count) {
        int covered = 1;
        for (int digit = Integer.highestOneBit(width) >> 1; digit > 0; digit >>= 1) {
            Object current = covered == 1 ? row : results;
            if ((width & digit) == 0) {
                extend(current, current, covered, count + width - 2 * covered);
                covered *= 2;
            } else {
                int length = (count + width - 2 * covered - 1) * stride;
                RowArrays.copy(current, covered * stride, shifted, length);
                RowArrays.copy(row, 2 * covered * stride, farther, length);
                combiner.apply(current, shifted, farther, results, length);
                covered = 2 * covered + 1;
            }
        }
    }

    private void doubleWithOverlap(Object row, int width, int count) {
        for (int covered = 1; covered < width; ) {
            Object current = covered == 1 ? row : results;
            int offset = Math.min(covered, width - covered);
            covered += offset;
            extend(current, current, offset, count + width - covered);
        }
    }

    private void extend(Object base, Object more, int offset, int length) {
        combiner.applyShifted(base, more, offset * stride, shifted, results, length * stride);
    }
}
