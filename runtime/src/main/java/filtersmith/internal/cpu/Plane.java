package filtersmith.internal.cpu;

import filtersmith.spi.NumberKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cache of one channel's padded rows. Element {@code i + c} of a row lies under column {@code c} of the window of the
 * strip's pixel {@code i}. Callers only read the rows.
 */
final class Plane {
    private static final int NOTHING = -2;

    private final RowLoader loader;
    private final int channel;
    private final Encoding encoding;
    private final boolean holdsWindow;

    /** Whether there is a slot for every row of the image, which a mask taller than the image then reads many times. */
    private final boolean slotPerSourceRow;

    private final @Nullable Object[] slots;
    private final int[] sourceRows;

    Plane(RowLoader loader, int channel, Encoding encoding, int capacity, boolean holdsWindow) {
        this.loader = loader;
        this.channel = channel;
        this.encoding = encoding;
        this.slotPerSourceRow = loader.sourceRows() < capacity;
        this.holdsWindow = holdsWindow || slotPerSourceRow;
        this.slots = new Object[slotPerSourceRow ? loader.sourceRows() + 1 : capacity];
        this.sourceRows = new int[slots.length];
        Arrays.fill(sourceRows, NOTHING);
    }

    /** Returns whether a window's rows stay valid together. If not, only a few adjacent rows do. */
    boolean holdsWindow() {
        return holdsWindow;
    }

    NumberKind kind() {
        return encoding.kind();
    }

    /** Returns the length of a padded row. */
    int length() {
        return loader.length();
    }

    /** Returns a buffer like a row. */
    Object newRow() {
        return RowArrays.create(kind(), length());
    }

    /** Returns the row under a line of the mask, counted from its top, for output row {@code y}. */
    Object row(int y, int line) {
        long position = loader.position(y, line);
        int sourceRow = loader.sourceRow(position);
        int slot = slotPerSourceRow ? sourceRow + 1 : Math.floorMod(position, slots.length);
        Object row = slots[slot];
        if (row == null) {
            row = newRow();
            slots[slot] = row;
        }
        if (sourceRows[slot] != sourceRow) {
            loader.load(sourceRow, channel, encoding, row);
            sourceRows[slot] = sourceRow;
        }
        return row;
    }

    /** Lists all rows of output row {@code y}'s window. */
    void window(int y, Object[] rows) {
        for (int line = 0; line < rows.length; line++) {
            rows[line] = row(y, line);
        }
    }
}
