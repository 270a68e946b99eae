package filtersmith.internal;

import filtersmith.Layout;
import filtersmith.PixelType;

/**
 * A region of a parent image. Samples are little-endian, and {@code origin} and {@code step} are multiples of their
 * size. An input's region may overhang the parent's right and bottom, where it reads the border.
 *
 * @param origin the offset in bytes of the parent's first pixel
 */
public record View(
        Memory memory,
        long origin,
        long step,
        PixelType type,
        Layout layout,
        int parentWidth,
        int parentHeight,
        int x,
        int y,
        int width,
        int height) {

    public int pixelBytes() {
        return type.bytes() * layout.channels();
    }

    /** Returns the offset in bytes of the region's first pixel. */
    public long offset() {
        return origin + y * step + (long) x * pixelBytes();
    }

    public Rows rows() {
        return new Rows(memory, offset(), step, (long) width * pixelBytes(), height);
    }

    /** Returns whether the two differ only in their addresses, and those by a multiple of any alignment that matters. */
    public boolean liesLike(View other) {
        return width == other.width
                && height == other.height
                && type == other.type
                && layout == other.layout
                && step == other.step
                && x == other.x
                && y == other.y
                && parentWidth == other.parentWidth
                && parentHeight == other.parentHeight
                && (origin - other.origin) % Views.MEMORY_ALIGNMENT == 0;
    }
}
