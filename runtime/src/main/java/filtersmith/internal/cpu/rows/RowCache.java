package filtersmith.internal.cpu.rows;

import filtersmith.Border;
import filtersmith.internal.backend.Cancellation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cache of rows that each come from one row of an input. In a padded row, pixel {@code i + c} lies under column
 * {@code c} of the window of the strip's pixel {@code i}. Callers only read the rows.
 */
public final class RowCache {
    private static final int NOTHING = -2;

    public interface RowLoader {
        /** Fills a row from one of the parent's rows, or from the border's constant for -1. */
        void load(int sourceRow, Object row);

        /** Returns the row, if it is there already and stays for as long as a window is over it. */
        default @Nullable Object ready(int sourceRow) {
            return null;
        }
    }

    private final Padding padding;
    private final RowShape shape;
    private final RowLoader loader;
    private final boolean holdsWindow;
    private final Cancellation cancellation = Cancellation.current();

    /** Whether slots go by position. Other borders read adjacent rows, so a row that they repeat is loaded once. */
    private final boolean wraps;

    /** The last is for the border's constant. */
    private final @Nullable Object[] slots;

    private final int[] sourceRows;

    public RowCache(Padding padding, RowShape shape, int capacity, RowLoader loader) {
        this.padding = padding;
        this.shape = shape;
        this.loader = loader;
        boolean holdsImage = padding.view.parentHeight() <= capacity;
        this.wraps = padding.border.mode() == Border.Mode.WRAP && !holdsImage;
        this.holdsWindow = capacity > padding.mask.height() || holdsImage;
        this.slots = new Object[Math.min(capacity, padding.view.parentHeight()) + 1];
        this.sourceRows = new int[slots.length];
        Arrays.fill(sourceRows, NOTHING);
    }

    /**
     * Returns how many rows to cache.
     *
     * @param wholeWindow whether all rows of a window must be there at once, however much memory that takes
     */
    public static int capacity(Padding padding, RowShape shape, boolean wholeWindow) {
        // One row more than the window, for the row that leaves a running sum.
        int wanted = padding.mask.height() + 1;
        return wholeWindow ? wanted : Math.min(wanted, shape.affordable());
    }

    /** Returns whether a window's rows stay valid together. If not, only a few adjacent rows do. */
    public boolean holdsWindow() {
        return holdsWindow;
    }

    public RowShape shape() {
        return shape;
    }

    /** Returns the number of elements in a row. */
    public int length() {
        return shape.length();
    }

    /** Returns a buffer like a row. */
    public Object newRow() {
        return shape.newRow();
    }

    /** Returns the row under a line of the mask, counted from its top, for output row {@code y}. */
    public Object row(int y, int line) {
        // Under a huge mask, one output row takes seconds.
        cancellation.check();
        return cached(y, line);
    }

    private Object cached(int y, int line) {
        long position = padding.position(y, line);
        int sourceRow = padding.sourceRow(position);
        Object ready = loader.ready(sourceRow);
        if (ready != null) {
            return ready;
        }
        int last = slots.length - 1;
        int slot = sourceRow < 0 ? last : Math.floorMod(wraps ? position : sourceRow, last);
        Object row = slots[slot];
        if (row == null) {
            row = newRow();
            slots[slot] = row;
        }
        if (sourceRows[slot] != sourceRow) {
            loader.load(sourceRow, row);
            sourceRows[slot] = sourceRow;
        }
        return row;
    }

    /** Lists all rows of output row {@code y}'s window. A check for interrupts would slow the loops that inline this. */
    public void window(int y, Object[] rows) {
        for (int line = 0; line < rows.length; line++) {
            rows[line] = cached(y, line);
        }
    }
}
