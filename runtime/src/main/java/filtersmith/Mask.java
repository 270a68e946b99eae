package filtersmith;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a window: its size, the cell that lies on the output pixel (the anchor), and which cells are on. The
 * anchor starts at {@code (width / 2, height / 2)}. A mask is immutable, and at least one cell is on.
 */
public final class Mask implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int MAX_SIDE = 32_767;
    private static final int MAX_CELLS = 1 << 26;

    private final int width;
    private final int height;
    private final int anchorX;
    private final int anchorY;
    private final int count;

    /** Null when every cell is on, so that a large rectangle costs no memory. */
    private final boolean @Nullable [] cells;

    private Mask(int width, int height, int anchorX, int anchorY, int count, boolean @Nullable [] cells) {
        this.width = width;
        this.height = height;
        this.anchorX = anchorX;
        this.anchorY = anchorY;
        this.count = count;
        this.cells = cells;
    }

    /** Returns a mask with every cell on. A side has at most 32,767 cells, and the whole at most 67,108,864. */
    public static Mask rectangle(int width, int height) {
        checkSize(width, height);
        return new Mask(width, height, width / 2, height / 2, width * height, null);
    }

    /** Returns a square with every cell on. */
    public static Mask square(int size) {
        return rectangle(size, size);
    }

    /** Returns a mask in which only the middle row and the middle column are on. */
    public static Mask cross(int width, int height) {
        checkSize(width, height);
        return where(width, height, cell -> cell % width == width / 2 || cell / width == height / 2);
    }

    /** Returns the cells with {@code dx * dx + dy * dy <= radius * radius}, in a square of {@code 2 * radius + 1}. */
    public static Mask disk(int radius) {
        if (radius < 0) {
            throw new IllegalArgumentException("A disk's radius must be 0 or more, but it is " + radius + ".");
        }
        checkSize(2L * radius + 1, 2L * radius + 1);
        int size = 2 * radius + 1;
        return where(size, size, cell -> {
            int dx = cell % size - radius;
            int dy = cell / size - radius;
            return dx * dx + dy * dy <= radius * radius;
        });
    }

    /** Returns a mask with the given cells, row by row from the top left. */
    public static Mask of(int width, int height, boolean... cells) {
        checkSize(width, height);
        if (cells.length != width * height) {
            throw new IllegalArgumentException("A " + width + "x" + height + " mask needs " + width * height
                    + " cells, row by row, but " + cells.length + " were given.");
        }
        return where(width, height, cell -> cells[cell]);
    }

    private static Mask where(int width, int height, IntPredicate isOn) {
        boolean[] cells = new boolean[width * height];
        int count = 0;
        for (int cell = 0; cell < cells.length; cell++) {
            cells[cell] = isOn.test(cell);
            count += cells[cell] ? 1 : 0;
        }
        if (count == 0) {
            throw new IllegalArgumentException("Every cell of the mask is off. Turn at least one on.");
        }
        return new Mask(width, height, width / 2, height / 2, count, count == cells.length ? null : cells);
    }

    private static void checkSize(long width, long height) {
        if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_CELLS) {
            throw new IllegalArgumentException("A mask cannot be " + width + "x" + height + ". Give each side 1 to "
                    + MAX_SIDE + " cells, and the whole at most " + MAX_CELLS + ".");
        }
    }

    /** Returns this mask with another anchor. Anchor (0, 0) makes a window that extends right and down. */
    public Mask withAnchor(int x, int y) {
        if (x < 0 || x >= width || y < 0 || y >= height) {
            throw new IllegalArgumentException("The anchor (" + x + ", " + y + ") lies outside the " + width + "x"
                    + height + " mask. Use x from 0 to " + (width - 1) + " and y from 0 to " + (height - 1) + ".");
        }
        return new Mask(width, height, x, y, count, cells);
    }

    /** Returns this mask turned half way round its anchor, so that offset (dx, dy) becomes (-dx, -dy). */
    public Mask flipped() {
        int last = width * height - 1;
        boolean[] original = cells;
        Mask turned = original == null ? this : where(width, height, cell -> original[last - cell]);
        return turned.withAnchor(width - 1 - anchorX, height - 1 - anchorY);
    }

    /** Returns the number of columns. */
    public int width() {
        return width;
    }

    /** Returns the number of rows. */
    public int height() {
        return height;
    }

    /** Returns the column that lies on the output pixel. */
    public int anchorX() {
        return anchorX;
    }

    /** Returns the row that lies on the output pixel. */
    public int anchorY() {
        return anchorY;
    }

    /** Returns the number of cells that are on. */
    public int count() {
        return count;
    }

    /**
     * Returns the index, among this mask's samples in ascending order, of the one that a window's {@code percentile}
     * picks: {@code count() * percent / 100} rounded down, and the last for 100.
     *
     * @throws IllegalArgumentException unless {@code percent} is from 0 to 100
     */
    public int rankOf(double percent) {
        if (!(percent >= 0 && percent <= 100)) {
            throw new IllegalArgumentException("There is no percentile " + percent + ". Give one from 0 to 100.");
        }
        return Math.min((int) (count() * percent / 100), count() - 1);
    }

    /** Returns whether the cell at this offset from the anchor is on. Offsets outside the mask are off. */
    public boolean isOn(int dx, int dy) {
        if (dx < -anchorX || dx >= width - anchorX || dy < -anchorY || dy >= height - anchorY) {
            return false;
        }
        return cells == null || cells[(dy + anchorY) * width + dx + anchorX];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Mask that
                && width == that.width
                && height == that.height
                && anchorX == that.anchorX
                && anchorY == that.anchorY
                && Arrays.equals(cells, that.cells);
    }

    @Override
    public int hashCode() {
        return Objects.hash(width, height, anchorX, anchorY, Arrays.hashCode(cells));
    }

    @Override
    public String toString() {
        return width + "x" + height + " mask at (" + anchorX + ", " + anchorY + ")"
                + (cells == null ? "" : " with " + count + " cells on");
    }

    private Object writeReplace() {
        return new StoredMask(width, height, anchorX, anchorY, cells);
    }

    /** Comes back through the factories, which check it. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record StoredMask(int width, int height, int anchorX, int anchorY, boolean @Nullable [] cells)
            implements Serializable {
        private Object readResolve() {
            return (cells == null ? rectangle(width, height) : of(width, height, cells)).withAnchor(anchorX, anchorY);
        }
    }
}
