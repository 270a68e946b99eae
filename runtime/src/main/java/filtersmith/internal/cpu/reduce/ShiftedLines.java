package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;
import java.util.Arrays;

/** The samples under each cell of a small mask, from index 0. A line is shifted once for all the windows that hold it. */
final class ShiftedLines {
    private final RowCache cache;
    private final int count;
    private final Object[][] lines;
    private int nextRow = -1;

    /** Takes a cache that holds a window. */
    ShiftedLines(RowCache cache, Mask mask, int count) {
        this.cache = cache;
        this.count = count;
        this.lines = new Object[mask.height()][mask.width()];
        for (Object[] line : lines) {
            Arrays.setAll(line, unused -> cache.newRow());
        }
    }

    /** Returns the rows for an output row, by line and column. */
    Object[][] at(int y) {
        int last = lines.length - 1;
        Object[] leaving = lines[0];
        System.arraycopy(lines, 1, lines, 0, last);
        lines[last] = leaving;
        for (int line = 0; line <= last; line++) {
            Object row = cache.row(y, line);
            lines[line][0] = row;
            for (int column = 1; (line == last || y != nextRow) && column < leaving.length; column++) {
                RowArrays.copy(row, column, lines[line][column], count);
            }
        }
        nextRow = y + 1;
        return lines;
    }
}
