package filtersmith.internal.graph;

/**
 * The pixels from {@code left} and {@code top} up to {@code right} and {@code bottom}. In a graph, they count from the
 * corner of the region that was passed, so real neighbours may lie below 0.
 */
public record Area(long left, long top, long right, long bottom) {
    /** Further than any window reaches, however many follow each other. */
    private static final long FAR = 1L << 60;

    public static final Area EVERYWHERE = new Area(-FAR, -FAR, FAR, FAR);

    public int x() {
        return Math.toIntExact(left);
    }

    public int y() {
        return Math.toIntExact(top);
    }

    public int width() {
        return Math.toIntExact(right - left);
    }

    public int height() {
        return Math.toIntExact(bottom - top);
    }

    public long pixels() {
        return (right - left) * (bottom - top);
    }

    public Area moved(long dx, long dy) {
        return new Area(left + dx, top + dy, right + dx, bottom + dy);
    }

    public boolean contains(long x, long y) {
        return x >= left && y >= top && x < right && y < bottom;
    }

    public boolean contains(Area other) {
        return left <= other.left && top <= other.top && right >= other.right && bottom >= other.bottom;
    }

    /** Returns the part that both have. */
    public Area within(Area other) {
        return other.contains(this)
                ? this
                : new Area(
                        Math.max(left, other.left),
                        Math.max(top, other.top),
                        Math.min(right, other.right),
                        Math.min(bottom, other.bottom));
    }

    /** Returns the smallest area that holds both. */
    public Area with(Area other) {
        return contains(other)
                ? this
                : new Area(
                        Math.min(left, other.left),
                        Math.min(top, other.top),
                        Math.max(right, other.right),
                        Math.max(bottom, other.bottom));
    }

    /** Returns it grown to start on a whole pixel of an image of half the size. */
    public Area fromEvenCorner() {
        return new Area(left & ~1L, top & ~1L, right, bottom);
    }

    /** Returns what lies under it in an image of half the size. */
    public Area halved() {
        return new Area(left >> 1, top >> 1, (right + 1) >> 1, (bottom + 1) >> 1);
    }
}
