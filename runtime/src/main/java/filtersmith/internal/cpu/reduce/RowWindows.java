package filtersmith.internal.cpu.reduce;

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

    RowWindows(Combiner combiner, RowCache cache) {
        this.combiner = combiner;
        this.stride = cache.shape().stride();
        this.results = cache.newRow();
        this.shifted = cache.newRow();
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
            extend(current, current, covered, count + width - 2 * covered);
            covered *= 2;
            if ((width & digit) != 0) {
                extend(results, row, covered, count + width - covered - 1);
                covered++;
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
