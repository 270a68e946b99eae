package filtersmith.internal.backend;

import filtersmith.Border;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Domain;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.Shape;

/**
 * A region of a parent image. Samples are little-endian, and {@code origin} and {@code step} are multiples of their
 * size.
 *
 * @param origin the offset in bytes of the parent's first pixel
 * @param encoding plain pixels, unless it is a tensor's item, which is only ever the whole output of a call
 */
public record View(
        Memory memory,
        long origin,
        long step,
        PixelType type,
        Layout layout,
        Encoding encoding,
        int parentWidth,
        int parentHeight,
        int x,
        int y,
        int width,
        int height) {
    /** Returns an image that is its own parent. */
    public static View whole(Memory memory, long origin, long step, Shape shape) {
        return whole(memory, origin, step, shape, Encoding.PIXELS);
    }

    static View whole(Memory memory, long origin, long step, Shape shape, Encoding encoding) {
        int width = shape.width();
        int height = shape.height();
        return new View(
                memory, origin, step, shape.type(), shape.layout(), encoding, width, height, 0, 0, width, height);
    }

    /** Returns one with no gaps between its rows. */
    public static View tight(Memory memory, long origin, Shape shape, Encoding encoding) {
        return whole(memory, origin, whole(memory, origin, 0, shape, encoding).rowBytes(), shape, encoding);
    }

    /** Returns an image that has no pixels. */
    public static View outline(Shape shape) {
        return whole(Memory.NONE, 0, shape.rowBytes(), shape);
    }

    /** Returns the output of a measuring step: the pixels for which it runs, and the memory of its tally. */
    public static View grid(Shape shape, Memory tally) {
        return whole(tally, 0, shape.rowBytes(), shape);
    }

    public Shape shape() {
        return new Shape(type, layout, width, height);
    }

    /** Returns the parent, counted from this region's corner. */
    public Area extent() {
        return new Area(-x, -y, (long) parentWidth - x, (long) parentHeight - y);
    }

    public Domain domain() {
        return new Domain(extent(), x, y);
    }

    /** Returns the distance from a pixel to the next. */
    public int pixelBytes() {
        return (encoding.isHalf() ? Short.BYTES : type.bytes()) * (encoding.isPlanar() ? 1 : layout.channels());
    }

    private long rowBytes() {
        return (long) width * pixelBytes();
    }

    public int planes() {
        return encoding.isPlanar() ? layout.channels() : 1;
    }

    /** Returns the offset in bytes of the region's first pixel. */
    public long offset() {
        return origin + y * step + (long) x * pixelBytes();
    }

    public Rows rows() {
        return new Rows(memory, offset(), step, rowBytes(), (planes() - 1) * parentHeight + height);
    }

    /** Returns a region of the same parent, placed from this one's corner. Nothing is checked. */
    public View region(int left, int top, int columns, int rows) {
        return left == 0 && top == 0 && columns == width && rows == height
                ? this
                : new View(
                        memory,
                        origin,
                        step,
                        type,
                        layout,
                        encoding,
                        parentWidth,
                        parentHeight,
                        x + left,
                        y + top,
                        columns,
                        rows);
    }

    public View region(Area area) {
        return region(area.x(), area.y(), area.width(), area.height());
    }

    /** Takes this image as holding an area of a larger one, and returns another area of that. */
    public View holding(Area held, Area area) {
        return region(area.x() - held.x(), area.y() - held.y(), area.width(), area.height());
    }

    /** Returns the same region, in a parent that has lost whatever lay beyond it. */
    public View clipped() {
        if (x == 0 && y == 0 && width == parentWidth && height == parentHeight) {
            return this;
        }
        Area kept = extent().within(new Area(0, 0, width, height));
        return whole(memory, region(kept).offset(), step, shape().of(kept)).holding(kept, shape().area());
    }

    /** Returns the reads that give the right pixels: all, unless the parent is a tile's part of the region. */
    public Area readable(Border.Mode border) {
        return Footprint.Declared.readable(extent(), shape(), border);
    }

    /** Returns how it lies, for keeping without its pixels. */
    public View withoutMemory() {
        return new View(
                Memory.NONE, origin, step, type, layout, encoding, parentWidth, parentHeight, x, y, width, height);
    }

    /** Returns whether the two have one shape, and one place in parents of one size. */
    public boolean isPlacedLike(View other) {
        return width == other.width
                && height == other.height
                && type == other.type
                && layout == other.layout
                && x == other.x
                && y == other.y
                && parentWidth == other.parentWidth
                && parentHeight == other.parentHeight;
    }

    /** Returns whether the two differ only in their addresses, and those by a multiple of any alignment that matters. */
    public boolean liesLike(View other) {
        return isPlacedLike(other)
                && encoding == other.encoding
                && step == other.step
                && (origin - other.origin) % Memory.ALIGNMENT == 0;
    }
}
