package filtersmith.internal;

import filtersmith.DeviceException;
import filtersmith.Layout;
import filtersmith.PixelType;

/** Makes views, and names them in messages. */
public final class Views {
    private Views() {}

    public static void checkSize(int width, int height) {
        if (width < 1 || height < 1) {
            throw new IllegalArgumentException(
                    "An image cannot be " + width + "x" + height + ". Give each side at least 1 pixel.");
        }
    }

    /** Allocates a whole image. The caller closes its memory. */
    public static View allocate(Backend backend, PixelType type, Layout layout, int width, int height, boolean zeroed) {
        checkSize(width, height);
        long step = backend.stepFor((long) width * layout.channels() * type.bytes());
        if (step > Long.MAX_VALUE / height) {
            throw new DeviceException("No device can hold a " + describe(type, layout, width, height)
                    + " image. Check the size, or work in tiles.");
        }
        try {
            Memory memory = backend.allocate(step * height, zeroed);
            return new View(memory, 0, step, type, layout, width, height, 0, 0, width, height);
        } catch (DeviceException e) {
            throw new DeviceException(
                    "Cannot allocate a " + describe(type, layout, width, height) + " image. " + e.getMessage(), e);
        }
    }

    /** Allocates an image of the same variant and size, with arbitrary content. */
    public static View allocateLike(Backend backend, View model) {
        return allocate(backend, model.type(), model.layout(), model.width(), model.height(), false);
    }

    /** Returns a region of the same parent, placed from this view's top left. Nothing is checked. */
    public static View region(View view, int x, int y, int width, int height) {
        return new View(
                view.memory(),
                view.origin(),
                view.step(),
                view.type(),
                view.layout(),
                view.parentWidth(),
                view.parentHeight(),
                view.x() + x,
                view.y() + y,
                width,
                height);
    }

    /** Returns text such as {@code 600x450}. */
    public static String size(View view) {
        return view.width() + "x" + view.height();
    }

    /** Returns text such as {@code 8uC3}. */
    public static String variant(PixelType type, Layout layout) {
        return type.label() + layout;
    }

    /** Returns text such as {@code 600x450 8uC3}. */
    public static String describe(View view) {
        return describe(view.type(), view.layout(), view.width(), view.height());
    }

    public static String describe(PixelType type, Layout layout, int width, int height) {
        return width + "x" + height + " " + variant(type, layout);
    }
}
