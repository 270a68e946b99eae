package filtersmith.internal;

import filtersmith.DeviceException;
import filtersmith.Layout;
import filtersmith.PixelType;

/** Makes views, and names them in messages. */
public final class Views {
    /** A row must fit a Java array, through which copies convert it. */
    private static final long LONGEST_ROW = Integer.MAX_VALUE - 8;

    /** Kernels choose their accesses by a view's offset, so borrowed memory starts as aligned as our own. */
    private static final long MEMORY_ALIGNMENT = 256;

    /** Gives memory that someone else owns. */
    public interface Lender {
        /** Returns the memory from {@code start} on, having checked the part from {@code first} to its end. */
        Memory borrow(long start, long first, long end);
    }

    private Views() {}

    public static void checkSize(int width, int height) {
        if (width < 1 || height < 1) {
            throw new IllegalArgumentException(
                    "An image cannot be " + width + "x" + height + ". Give each side at least 1 pixel.");
        }
    }

    /** Allocates a whole image. The caller closes its memory. */
    public static View allocate(Backend backend, PixelType type, Layout layout, int width, int height, boolean zeroed) {
        long step = backend.stepFor(checkedRowBytes(type, layout, width, height));
        try {
            Memory memory = backend.allocate(step * height, zeroed);
            return new View(memory, 0, step, type, layout, width, height, 0, 0, width, height);
        } catch (DeviceException e) {
            throw new DeviceException(
                    "Cannot allocate a " + describe(type, layout, width, height) + " image. " + e.getMessage(), e);
        }
    }

    /** Returns a whole image over someone else's memory, whose first pixel lies at this address. */
    public static View wrap(
            Lender lender, PixelType type, Layout layout, long address, long step, int width, int height) {
        long rowBytes = checkedRowBytes(type, layout, width, height);
        String image = describe(type, layout, width, height);
        if (step < rowBytes) {
            throw new IllegalArgumentException("The step is " + step + " bytes, but a row of the " + image
                    + " image takes " + rowBytes + ". The step runs from the start of one row to the next.");
        }
        if (address < MEMORY_ALIGNMENT || step > (Long.MAX_VALUE - address) / height) {
            throw new IllegalArgumentException("A " + image + " image with a step of " + step + " cannot lie at 0x"
                    + Long.toHexString(address) + ". Pass the device pointer of its first pixel, and its step.");
        }
        if ((address | step) % type.bytes() != 0) {
            throw new IllegalArgumentException("The address 0x" + Long.toHexString(address) + " and the step " + step
                    + " of a " + image + " image must be multiples of its sample size, " + type.bytes() + " bytes.");
        }
        long origin = address % MEMORY_ALIGNMENT;
        Memory memory = lender.borrow(address - origin, address, address + (height - 1) * step + rowBytes);
        return new View(memory, origin, step, type, layout, width, height, 0, 0, width, height);
    }

    private static long checkedRowBytes(PixelType type, Layout layout, int width, int height) {
        checkSize(width, height);
        long rowBytes = (long) width * layout.channels() * type.bytes();
        if (rowBytes > LONGEST_ROW) {
            throw new IllegalArgumentException("A row of a " + describe(type, layout, width, height) + " image takes "
                    + rowBytes + " bytes, but a row holds at most " + LONGEST_ROW + ". Check the size, or split it.");
        }
        return rowBytes;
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
