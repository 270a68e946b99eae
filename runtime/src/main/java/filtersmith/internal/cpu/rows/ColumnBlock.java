package filtersmith.internal.cpu.rows;

/**
 * Gathers runs down the columns of an image, as a transposition reads them. Once two runs lie side by side, it turns
 * the columns around them into rows together, so that each line of the cache is fetched once and not for every pixel.
 */
public final class ColumnBlock {
    private static final int COLUMNS = 16;
    /** So many lines of a block stay in the first cache. */
    private static final int LINES = 96;
    /** Lines that lie a multiple of this apart compete for a few sets of the cache. */
    private static final int CROWDED_STRIDE = 512;

    private final byte[] image;
    private final int width;
    private final int size;
    private byte[] rows = {};
    private byte[] lines = {};
    private int rowBytes;
    /** Where the last run's first line starts, the distance to its next, its pixels and its column. */
    private int origin;

    private int stride;
    private int count;
    private int lastColumn;
    private int firstHeld = -1;

    /** Takes the pixels in a line of the image, and the bytes of each. */
    public ColumnBlock(byte[] image, int width, int size) {
        this.image = image;
        this.width = width;
        this.size = size;
    }

    /** Does what {@link PixelCopies#gather} does, for a run in one column. */
    public void gather(int first, int stride, int column, int count, byte[] row, int start) {
        int origin = first - column * size;
        boolean isNeighbour = origin == this.origin
                && stride == this.stride
                && count == this.count
                && Math.abs(column - lastColumn) == 1;
        this.origin = origin;
        this.stride = stride;
        this.count = count;
        this.lastColumn = column;
        int left = column / COLUMNS * COLUMNS;
        if (!isNeighbour || left > width - COLUMNS) {
            firstHeld = -1;
            PixelCopies.gather(image, first, stride, size, count, row, start);
            return;
        }
        if (left != firstHeld) {
            load(left);
        }
        System.arraycopy(rows, (column - left) * rowBytes, row, start, count * size);
    }

    private void load(int left) {
        int lineBytes = COLUMNS * size;
        rowBytes = count * size + RowShape.SLACK_BYTES;
        if (rows.length < COLUMNS * rowBytes) {
            rows = new byte[COLUMNS * rowBytes];
            lines = new byte[LINES * lineBytes + RowShape.SLACK_BYTES];
        }
        for (int top = 0; top < count; top += LINES) {
            int height = Math.min(LINES, count - top);
            int first = origin + top * stride + left * size;
            if (stride % CROWDED_STRIDE == 0) {
                for (int line = 0; line < height; line++) {
                    System.arraycopy(image, first + line * stride, lines, line * lineBytes, lineBytes);
                }
                turn(lines, 0, lineBytes, top, height);
            } else {
                turn(image, first, stride, top, height);
            }
        }
        firstHeld = left;
    }

    private void turn(byte[] source, int first, int step, int top, int height) {
        int paired = size == Integer.BYTES ? height & ~1 : 0;
        for (int column = 0; paired > 0 && column < COLUMNS; column += 2) {
            turnSquares(source, first + column * size, step, paired, rows, column * rowBytes + top * size, rowBytes);
        }
        for (int column = 0; paired < height && column < COLUMNS; column++) {
            int from = first + paired * step + column * size;
            PixelCopies.gather(
                    source, from, step, size, height - paired, rows, column * rowBytes + (top + paired) * size);
        }
    }

    /** Two pixels of four bytes from each of two lines make a word for each of two rows. */
    private static void turnSquares(byte[] source, int first, int step, int height, byte[] rows, int start, int next) {
        for (int i = 0, from = first; i < height / 2; i++, from += 2 * step) {
            long upper = Words.longAt(source, from);
            long lower = Words.longAt(source, from + step);
            Words.putLong(rows, start + 8 * i, (upper & 0xFFFF_FFFFL) | (lower << 32));
            Words.putLong(rows, start + next + 8 * i, (upper >>> 32) | (lower & ~0xFFFF_FFFFL));
        }
    }
}
