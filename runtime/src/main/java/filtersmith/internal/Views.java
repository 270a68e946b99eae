package filtersmith.internal;

import filtersmith.DeviceException;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.util.function.LongFunction;

/** Makes views, and names them in messages. */
public final class Views {
    /** A row must fit a Java array, through which copies convert it. */
    private static final long LONGEST_ROW = Integer.MAX_VALUE - 8;

    /** Kernels choose their accesses by a view's offset, so borrowed memory starts as aligned as our own. */
    static final long MEMORY_ALIGNMENT = 256;

    /** The memory of an outline. */
    public static final Memory NO_MEMORY = new Memory() {
        @Override
        public long bytes() {
            return 0;
        }

        @Override
        public void close() {}
    };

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

    /** Returns a whole image that has a variant and a size, but no pixels yet. */
    public static View outline(PixelType type, Layout layout, int width, int height) {
        long rowBytes = checkedRowBytes(type, layout, width, height);
        return new View(NO_MEMORY, 0, rowBytes, type, layout, width, height, 0, 0, width, height);
    }

    /** Returns how a view lies, for keeping without its pixels. */
    public static View withoutMemory(View view) {
        return new View(
                NO_MEMORY,
                view.origin(),
                view.step(),
                view.type(),
                view.layout(),
                view.parentWidth(),
                view.parentHeight(),
                view.x(),
                view.y(),
                view.width(),
                view.height());
    }

    static boolean isOutline(View view) {
        return view.memory() == NO_MEMORY;
    }

    /** Allocates a whole image. The caller closes its memory. */
    public static View allocate(Backend backend, PixelType type, Layout layout, int width, int height, boolean zeroed) {
        return allocate(backend, outline(type, layout, width, height), bytes -> backend.allocate(bytes, zeroed));
    }

    /** Allocates an image of the same variant and size from a pool, to which closing its memory returns it. */
    public static View allocateTemporary(Backend backend, View model) {
        return allocate(backend, model, backend::allocateTemporary);
    }

    private static View allocate(Backend backend, View model, LongFunction<Memory> allocator) {
        try {
            return place(backend, model, allocator.apply(stepOf(backend, model) * model.height()), 0);
        } catch (DeviceException e) {
            throw new DeviceException("Cannot allocate a " + describe(model) + " image. " + e.getMessage(), e);
        }
    }

    /** Returns a whole image of the same variant and size at an offset in this memory. */
    public static View place(Backend backend, View model, Memory memory, long origin) {
        int width = model.width();
        int height = model.height();
        return new View(
                memory,
                origin,
                stepOf(backend, model),
                model.type(),
                model.layout(),
                width,
                height,
                0,
                0,
                width,
                height);
    }

    /** Returns how far apart such images must be placed to be as aligned as separate ones. */
    public static long bytesOf(Backend backend, View model) {
        return (stepOf(backend, model) * model.height() + MEMORY_ALIGNMENT - 1) / MEMORY_ALIGNMENT * MEMORY_ALIGNMENT;
    }

    private static long stepOf(Backend backend, View model) {
        return backend.stepFor((long) model.width() * model.pixelBytes());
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
