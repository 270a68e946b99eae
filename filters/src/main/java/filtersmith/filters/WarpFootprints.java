package filtersmith.filters;

import static filtersmith.filters.WarpReads.FARTHEST;

import filtersmith.Region;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** Which part of its source a warp reads. */
final class WarpFootprints {
    /** Those of the cubic, and one more for rounding. */
    private static final int TAPS_BEFORE = 2;

    private static final int TAPS_AFTER = 3;

    static final Region EVERYWHERE =
            of(new Region(0, 0, 2, 2), (x, y) -> (2 * x - 1) * FARTHEST, (x, y) -> (2 * y - 1) * FARTHEST);

    private WarpFootprints() {}

    /** Returns what is read for a part of the result, given a map between centres that has no horizon within it. */
    static Region of(Region part, DoubleBinaryOperator x, DoubleBinaryOperator y) {
        DoubleSummaryStatistics columns = atCorners(part, x);
        DoubleSummaryStatistics rows = atCorners(part, y);
        int left = pixel(columns.getMin()) - TAPS_BEFORE;
        int top = pixel(rows.getMin()) - TAPS_BEFORE;
        return new Region(
                left,
                top,
                pixel(columns.getMax()) + TAPS_AFTER + 1 - left,
                pixel(rows.getMax()) + TAPS_AFTER + 1 - top);
    }

    static DoubleSummaryStatistics atCorners(Region part, DoubleBinaryOperator function) {
        return IntStream.range(0, 4)
                .mapToDouble(corner -> function.applyAsDouble(
                        part.x() + corner % 2 * (part.width() - 1.0), part.y() + (corner >> 1) * (part.height() - 1.0)))
                .summaryStatistics();
    }

    private static int pixel(double place) {
        return (int) Math.floor(Math.min(Math.max(place, -FARTHEST), FARTHEST));
    }
}
