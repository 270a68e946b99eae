package filtersmith.npp;

import static filtersmith.npp.NppStatus.NPP_ALIGNMENT_ERROR;
import static filtersmith.npp.NppStatus.NPP_INVALID_DEVICE_POINTER_ERROR;
import static filtersmith.npp.NppStatus.NPP_NOT_EVEN_STEP_ERROR;
import static filtersmith.npp.NppStatus.NPP_NULL_POINTER_ERROR;
import static filtersmith.npp.NppStatus.NPP_OUT_OFF_RANGE_ERROR;
import static filtersmith.npp.NppStatus.NPP_SIZE_ERROR;
import static filtersmith.npp.NppStatus.NPP_STEP_ERROR;

import filtersmith.DeviceMemory;
import filtersmith.Layout;
import filtersmith.PixelType;
import org.jspecify.annotations.Nullable;

/** The checks that all functions share. Each takes the name of what it checks, as it stands after "the". */
final class NppChecks {
    private NppChecks() {}

    static <T> T present(@Nullable T argument, String name) throws Refusal {
        if (argument == null) {
            throw new Refusal(NPP_NULL_POINTER_ERROR, "The " + name + " is null.");
        }
        return argument;
    }

    static String text(NppiSize size) {
        return size.width() + "x" + size.height();
    }

    static void notNegative(NppiSize roi) throws Refusal {
        if (roi.width() < 0 || roi.height() < 0) {
            throw new Refusal(NPP_SIZE_ERROR, "The ROI is " + text(roi) + ", but no side may be negative.");
        }
    }

    static String shortStep(String name, int step, long least) {
        return "The step of the " + name + " is " + step + ", but the least that works is " + least + ".";
    }

    /** NppChecks the step and the alignment of an image whose rows have this many pixels. */
    static void rows(String name, NppPointer pointer, int step, int width, PixelType type, Layout layout)
            throws Refusal {
        int pixelBytes = type.bytes() * layout.channels();
        if (step < (long) width * pixelBytes) {
            throw new Refusal(
                    NPP_STEP_ERROR,
                    shortStep(name, step, (long) width * pixelBytes) + " A step counts bytes, and a row has " + width
                            + " pixels of " + pixelBytes + ".");
        }
        int unit = layout.channels() == 4 ? pixelBytes : type.bytes();
        if (step % unit != 0) {
            throw new Refusal(
                    NPP_NOT_EVEN_STEP_ERROR,
                    "The step of the " + name + " is " + step + ", but must be a multiple of " + unit + " bytes.");
        }
        aligned(name, pointer, unit);
    }

    static void aligned(String name, NppPointer pointer, int unit) throws Refusal {
        if (pointer.offset() % unit != 0) {
            throw new Refusal(
                    NPP_ALIGNMENT_ERROR,
                    "The " + name + " starts at byte " + pointer.offset()
                            + " of its allocation, but must start at a multiple of " + unit + ".");
        }
    }

    /**
     * NppChecks that a call may use the bytes from {@code before} the pointer up to {@code after} it.
     *
     * @param advice ends the explanation if they leave the allocation
     */
    static void usable(String name, NppPointer pointer, NppPointer destination, long before, long after, String advice)
            throws Refusal {
        DeviceMemory block = pointer.block().memory();
        if (!block.isOpen()) {
            throw new Refusal(
                    NPP_INVALID_DEVICE_POINTER_ERROR,
                    "The allocation of the " + name + ", or its device, is closed. Close it after its last use.");
        }
        if (block.device() != destination.block().memory().device()) {
            throw new Refusal(
                    NPP_INVALID_DEVICE_POINTER_ERROR,
                    "The " + name + " is on " + block.device() + ", and the destination on another Device object, "
                            + destination.block().memory().device() + ". Allocate everything for a call on one.");
        }
        if (pointer.offset() < before || pointer.offset() > block.bytes() - after) {
            throw new Refusal(
                    NPP_OUT_OFF_RANGE_ERROR,
                    "The " + name + " needs " + (before == 0 ? "" : before + " bytes before its pointer and ") + after
                            + " bytes from its pointer on, but that is at byte " + pointer.offset()
                            + " of an allocation of " + block.bytes() + ". " + advice);
        }
    }

    /** NppChecks that rows from the pointer on may be used. */
    static void usableRows(String name, NppPointer pointer, NppPointer destination, int step, long rowBytes, int rows)
            throws Refusal {
        usable(name, pointer, destination, 0, (rows - 1L) * step + rowBytes, "Check its step and the ROI.");
    }
}
