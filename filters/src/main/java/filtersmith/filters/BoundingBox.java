package filtersmith.filters;

/**
 * An upright rectangle in a picture, such as a detector finds. It counts from the top left corner of the first pixel, so
 * that all of a 640x480 picture is (0, 0, 640, 480). It may cross the picture's edges.
 */
public record BoundingBox(double x, double y, double width, double height) {
    /** Refuses numbers that are not finite, and negative sides. */
    public BoundingBox {
        Checks.finite("x", x);
        Checks.finite("y", y);
        Checks.notNegative("width", width);
        Checks.notNegative("height", height);
    }

    /** Returns the box between these edges. */
    public static BoundingBox ofEdges(double left, double top, double right, double bottom) {
        return new BoundingBox(left, top, right - left, bottom - top);
    }

    /** Returns where its right edge lies. */
    public double right() {
        return x + width;
    }

    /** Returns where its bottom edge lies. */
    public double bottom() {
        return y + height;
    }
}
