package filtersmith.internal.cpu.objects;

/** Knows, on a walk down a bitmap, how far each set pixel is from the nearest clear one in its column. */
final class ColumnGaps {
    /** No gap is as long: an image of distances has fewer than 2^29 pixels. */
    static final int NONE = 1 << 29;

    private static final int FAR = 2 * NONE;

    private final Bitmap bitmap;
    private final int top;

    /** By column, the rows of the clear pixels around the current row's set pixel. */
    private final int[] above;

    private final int[] below;

    ColumnGaps(Bitmap bitmap, int top) {
        this.bitmap = bitmap;
        this.top = top;
        this.above = new int[bitmap.width];
        this.below = new int[bitmap.width];
    }

    /** Takes the rows in order, from the top. Only the columns whose runs start in the row have news. */
    void moveTo(int y) {
        for (int index = 0, at = y * bitmap.stride; index < bitmap.stride; index++, at++) {
            long entering = bitmap.words[at] & (y == top ? -1 : ~bitmap.words[at - bitmap.stride]);
            if (entering != 0) {
                search(index, entering, y, -1, above);
                search(index, entering, y, 1, below);
            }
        }
    }

    /** Returns the gap of a set pixel of the current row, or at least {@link #NONE} if its whole column is set. */
    int at(int x, int y) {
        return Math.min(y - above[x], below[x] - y);
    }

    private void search(int index, long columns, int from, int direction, int[] rows) {
        long open = columns;
        for (int y = from + direction; open != 0; y += direction) {
            boolean isInside = y >= 0 && y < bitmap.height;
            long found = isInside ? open & ~bitmap.words[y * bitmap.stride + index] : open;
            int row = isInside ? y : direction * FAR;
            for (open ^= found; found != 0; found &= found - 1) {
                rows[index * Long.SIZE + Long.numberOfTrailingZeros(found)] = row;
            }
        }
    }
}
