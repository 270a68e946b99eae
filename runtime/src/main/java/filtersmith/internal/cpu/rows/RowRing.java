package filtersmith.internal.cpu.rows;

import static java.util.Objects.requireNonNull;

import filtersmith.PixelType;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.graph.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The last rows that one step of a group has computed for a tile, with each channel apart, as row loops read them. It
 * stands for the memory of the step's image, whose columns and rows it counts.
 *
 * <p>Rows are padded for the reader with the largest mask. That reader, and any other that pads alike, copies nothing.
 */
public final class RowRing implements Memory {
    private final PixelType type;
    private final int height;
    private final int left;
    private final int count;

    /** By slot and channel; made on first use. */
    private final Object[] @Nullable [] slots;

    private final int channels;
    private @Nullable Padding padding;
    private int origin;
    private int length;
    private int newestSlot;
    private int newestRow;
    private int held;

    /** Takes the image, the columns that are computed, and how many rows to keep. */
    public RowRing(Shape image, int left, int count, int capacity) {
        this.type = image.type();
        this.channels = image.layout().channels();
        this.height = image.height();
        this.left = left;
        this.count = count;
        this.slots = new Object[capacity][];
        this.origin = left;
        this.length = count;
    }

    /** Every reader does this before the first row is computed. */
    void offer(Padding reader) {
        if (reader.column(0) <= left && (padding == null || cellsOf(reader) > cellsOf(padding))) {
            padding = reader;
            origin = (int) reader.column(0);
            length = Math.max(reader.length, left + count - origin);
        }
    }

    private static long cellsOf(Padding reader) {
        return (long) reader.mask.width() * reader.mask.height();
    }

    /** Returns whether the rows are a reader's padded rows as they are. */
    boolean isPaddedFor(Padding reader) {
        return reader.column(0) == origin
                && (reader.outside.length == 0
                        || (padding != null
                                && reader.length <= padding.length
                                && reader.border.equals(padding.border)));
    }

    /** Returns where a column lies in a row. */
    public int indexOf(long column) {
        return (int) (column - origin);
    }

    /** Drops the oldest row, and returns its channels to be filled. Each row follows the last, and 0 the image's last. */
    public Object[] advance(int row) {
        newestSlot = (newestSlot + 1) % slots.length;
        newestRow = row;
        held = Math.min(held + 1, slots.length);
        Object[] slot = slots[newestSlot];
        if (slot == null) {
            RowShape shape = RowShape.of(RowArrays.kindOf(type), length);
            slot = new Object[channels];
            Arrays.setAll(slot, unused -> shape.newRow());
            slots[newestSlot] = slot;
        }
        return slot;
    }

    /** Applies the border to the row that was just filled. */
    public void pad() {
        if (padding != null && padding.outside.length > 0) {
            for (int channel = 0; channel < channels; channel++) {
                Object row = row(newestRow, channel);
                pad(padding, row, padding.border.sample(channel, type), row);
            }
        }
    }

    /** Fills the ends of a reader's row from one of the ring's. */
    void pad(Padding reader, Object source, double constant, Object row) {
        for (Padding.Repeat repeat : reader.outside) {
            double sample = repeat.column() < 0 ? constant : RowArrays.get(source, indexOf(repeat.column()));
            RowArrays.fill(row, repeat.pixel(), repeat.pixel() + repeat.count(), sample);
        }
    }

    /** Returns a row, only to be read. */
    public Object row(int row, int channel) {
        int age = row <= newestRow ? newestRow - row : newestRow - row + height;
        if (age >= held) {
            throw new AssertionError("Row " + row + " is not among the " + held + " up to row " + newestRow + ".");
        }
        return requireNonNull(slots[age <= newestSlot ? newestSlot - age : newestSlot - age + slots.length])[channel];
    }

    /** Copies samples from a column on to the start of a buffer of their kind, and returns that. */
    public Object copy(int row, int channel, long column, Object buffer, int samples) {
        return RowArrays.copy(row(row, channel), indexOf(column), buffer, samples);
    }

    @Override
    public void close() {}
}
