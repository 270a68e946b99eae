package filtersmith.internal.backend;

import filtersmith.DeviceException;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.graph.Shape;
import java.util.function.LongFunction;

/** Gives images their memory. */
public final class Views {
    private Views() {}

    /** Allocates a whole image. Unless it is zeroed, its content is arbitrary. The caller closes its memory. */
    public static View allocate(Backend backend, Shape shape, boolean zeroed) {
        return allocate(backend, shape, bytes -> backend.allocate(bytes, zeroed));
    }

    /** Allocates an image from a pool, to which closing its memory returns it. */
    public static View allocateTemporary(Backend backend, Shape shape) {
        return allocate(backend, shape, backend::allocateTemporary);
    }

    /** Returns an image without memory, which lies as a new one would. */
    public static View unallocated(Backend backend, Shape shape) {
        return allocate(backend, shape, bytes -> Memory.NONE);
    }

    /** Allocates from a pool what can be copied into a destination row by row. */
    public static View allocateAside(Backend backend, View destination) {
        Rows rows = destination.rows();
        View bytes = allocateTemporary(
                backend, new Shape(PixelType.U8, Layout.C1, Math.toIntExact(rows.rowBytes()), rows.count()));
        return View.whole(bytes.memory(), 0, bytes.step(), destination.shape(), destination.encoding());
    }

    private static View allocate(Backend backend, Shape shape, LongFunction<Memory> allocator) {
        long step = backend.stepFor(shape.rowBytes());
        try {
            return View.whole(allocator.apply(step * shape.height()), 0, step, shape);
        } catch (DeviceException e) {
            throw new DeviceException("Cannot allocate a " + shape + " image. " + e.getMessage(), e);
        }
    }

    /** Returns a whole image over someone else's memory, whose first pixel lies at this address. */
    public static View wrap(Accelerator gpu, Shape shape, long address, long step) {
        if (step < shape.rowBytes()) {
            throw new IllegalArgumentException("The step is " + step + " bytes, but a row of the " + shape
                    + " image takes " + shape.rowBytes() + ". The step runs from the start of one row to the next.");
        }
        if (address < Memory.ALIGNMENT || step > (Long.MAX_VALUE - address) / shape.height()) {
            throw new IllegalArgumentException("A " + shape + " image with a step of " + step + " cannot lie at 0x"
                    + Long.toHexString(address) + ". Pass the device pointer of its first pixel, and its step.");
        }
        if ((address | step) % shape.type().bytes() != 0) {
            throw new IllegalArgumentException("The address 0x" + Long.toHexString(address) + " and the step " + step
                    + " of a " + shape + " image must be multiples of its sample size, "
                    + shape.type().bytes() + " bytes.");
        }
        long origin = address % Memory.ALIGNMENT;
        long end = address + (shape.height() - 1) * step + shape.rowBytes();
        return View.whole(gpu.borrow(address - origin, address, end), origin, step, shape);
    }
}
