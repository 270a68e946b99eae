package filtersmith.internal.stream;

import filtersmith.Size;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import java.util.List;
import java.util.function.LongPredicate;

/** The tiles into which an output is cut, row by row. Their edges lie between cells, or on the output's own. */
record TileLattice(Area output, Size cell, long width, long height) {
    /** Whole rows copy fastest, and are chosen if the halo then adds at most one row in this many. */
    private static final int LEAST_ROWS_PER_HALO_ROW = 4;

    /** Larger tiles are no faster, and their parts would fit no array or buffer on the host. */
    private static final long MOST_BYTES_BEYOND_LEAST = 1L << 30;

    /** A stream overlaps nothing during its first read and last write, so its tiles are smaller, unless halos are large. */
    private static final long USUAL_STREAMED_BYTES = 64L << 20;

    /** As multiples of the smallest tile: below the first, halos cost more than overlap gains; beyond the second, little. */
    private static final int LEAST_FOR_OVERLAP = 4;

    private static final int AMPLE_FOR_HALO = 64;

    /** Under declared footprints, whole rows are chosen if they hold this much of what a square would. */
    private static final double LEAST_SHARE_OF_SQUARE = 0.75;

    /** Returns the largest tiles that suit all budgets, and at least one for each device. */
    static TileLattice choose(List<TileBudget> budgets, Area output, Size cell, TileLimits limits) {
        long width = Long.MAX_VALUE;
        long height = Long.MAX_VALUE;
        for (TileBudget budget : budgets) {
            budget.check(output);
            TileLattice own = new TileLattice(output, cell, cell.width(), cell.height())
                    .grown(budget.cost(), bytesPerTile(budget, output, limits), limits.largest(), budgets.size());
            width = Math.min(width, own.width);
            height = Math.min(height, own.height);
        }
        return new TileLattice(output, cell, width, height);
    }

    private static long bytesPerTile(TileBudget budget, Area output, TileLimits limits) {
        long least = budget.cost().least(output);
        long most = least + Math.min(budget.bytes() - least, MOST_BYTES_BEYOND_LEAST);
        if (!limits.streams()) {
            return most;
        }
        long shared = budget.cost().shared();
        double smallest = least - shared;
        double share = Math.max((double) (budget.bytes() - shared) / limits.depth(), LEAST_FOR_OVERLAP * smallest);
        double ample = Math.max(USUAL_STREAMED_BYTES, AMPLE_FOR_HALO * smallest);
        return shared + Math.min(most - shared, (long) Math.min(share, ample));
    }

    private TileLattice grown(TileBytes cost, long bytes, Size largest, int devices) {
        long across = cellsIn(output.right() - left(), largest.width(), cell.width());
        long down = cellsIn((output.bottom() - top() - 1) / devices + 1, largest.height(), cell.height());
        long allRows = down * cell.height();
        long rowsWidth = across * cell.width();
        long rows = largest(down, cell.height(), each -> cost.usual(output, rowsWidth, each) <= bytes);
        if (rows == allRows) {
            return new TileLattice(output, cell, rowsWidth, rows);
        }
        long side = Math.max(
                cell.width(),
                largest(across, cell.width(), each -> cost.usual(output, each, rowsOfSquare(each, allRows)) <= bytes));
        long sideRows =
                Math.max(cell.height(), largest(down, cell.height(), each -> cost.usual(output, side, each) <= bytes));
        boolean rowsPay = cost.dependsOnPlace()
                ? (double) rowsWidth * rows >= LEAST_SHARE_OF_SQUARE * side * sideRows
                : rows >= LEAST_ROWS_PER_HALO_ROW * haloRows(cost.visit().flow());
        return rows > 0 && rowsPay
                ? new TileLattice(output, cell, rowsWidth, rows)
                : new TileLattice(output, cell, side, sideRows);
    }

    private long rowsOfSquare(long side, long most) {
        return Math.min(most, Math.max(1, side / cell.height()) * cell.height());
    }

    /** Returns the cells that cover a length, or as many as stay within a limit, and at least one. */
    private static long cellsIn(long length, int limit, int cell) {
        return Math.max(1, Math.min((length - 1) / cell + 1, limit / cell));
    }

    private static long haloRows(Dataflow flow) {
        Bounds bounds = Bounds.ofInnerTile(flow, new Area(0, 0, 2, 2));
        long rows = 0;
        for (KernelNode kernel : flow.kernels()) {
            for (int i = 0; i < kernel.inputs().size(); i++) {
                Area read = bounds.of(kernel.inputs().get(i));
                rows = Math.max(rows, kernel.samples(i) ? 0 : read.bottom() - read.top() - 2);
            }
        }
        return rows;
    }

    /** Returns the longest length of at most so many cells that fits, or 0. */
    private static long largest(long cells, int cell, LongPredicate fits) {
        if (fits.test(cells * cell)) {
            return cells * cell;
        }
        long low = 0;
        for (long high = cells - 1; low < high; ) {
            long middle = high - (high - low) / 2;
            if (fits.test(middle * cell)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low * cell;
    }

    long count() {
        return columns() * ((output.bottom() - top() - 1) / height + 1);
    }

    Area tile(long index) {
        return new Area(0, 0, width, height)
                .moved(left() + index % columns() * width, top() + index / columns() * height)
                .within(output);
    }

    private long columns() {
        return (output.right() - left() - 1) / width + 1;
    }

    private long left() {
        return output.left() - Math.floorMod(output.left(), cell.width());
    }

    private long top() {
        return output.top() - Math.floorMod(output.top(), cell.height());
    }
}
