package filtersmith.internal.graph;

import static java.util.Objects.requireNonNull;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;

/** The variant and size of an image. */
public record Shape(PixelType type, Layout layout, int width, int height) {
    /** A row must fit a Java array, through which copies convert it. */
    private static final long LONGEST_ROW = Integer.MAX_VALUE - 8;

    /** Returns a shape that an image can have, or says why none can. */
    public static Shape checked(PixelType type, Layout layout, int width, int height) {
        Shape shape = new Shape(requireNonNull(type, "type"), requireNonNull(layout, "layout"), width, height);
        checkSize(width, height);
        if (shape.rowBytes() > LONGEST_ROW) {
            throw new IllegalArgumentException("A row of a " + shape + " image takes " + shape.rowBytes()
                    + " bytes, but a row holds at most " + LONGEST_ROW + ". Check the size, or split it.");
        }
        return shape;
    }

    public static void checkSize(int width, int height) {
        if (width < 1 || height < 1) {
            throw new IllegalArgumentException(
                    "An image cannot be " + width + "x" + height + ". Give each side at least 1 pixel.");
        }
    }

    public int pixelBytes() {
        return type.bytes() * layout.channels();
    }

    public long rowBytes() {
        return (long) width * pixelBytes();
    }

    /** Returns the bytes of its pixels, without gaps. */
    public long bytes() {
        return rowBytes() * height;
    }

    /** Returns the shape of a part of such an image. */
    public Shape of(Area part) {
        return new Shape(type, layout, part.width(), part.height());
    }

    public Size size() {
        return new Size(width, height);
    }

    public Area area() {
        return new Area(0, 0, width, height);
    }

    /** Returns text such as {@code 8uC3}. */
    public String variant() {
        return type.label() + layout;
    }

    /** Returns text such as {@code 600x450 8uC3}. */
    @Override
    public String toString() {
        return width + "x" + height + " " + variant();
    }
}
