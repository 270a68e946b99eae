package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.copy.BufferCopies;
import filtersmith.internal.graph.Shape;
import filtersmith.internal.stream.FrameRun;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** How a frame's bytes become a filter's inputs. */
final class FrameFormat {
    private final String name;
    private final int bytes;
    /** Whether samples have a byte order. */
    private final boolean wide;

    private final Function<Device, Images> allocate;

    /** The images that hold one frame on a device. */
    record Images(List<Image> inputs, Consumer<ByteBuffer> fill, Runnable free) {}

    private FrameFormat(String name, long bytes, boolean wide, Function<Device, Images> allocate) {
        this.name = name;
        this.bytes = FrameRun.checkedBytes(name, bytes);
        this.wide = wide;
        this.allocate = allocate;
    }

    static FrameFormat packed(PixelType type, Layout layout, int width, int height) {
        Shape shape = Shape.checked(type, layout, width, height);
        return new FrameFormat(shape.toString(), shape.rowBytes() * height, type.bytes() > 1, device -> {
            Image image = Image.create(type, layout, width, height, device, false);
            Consumer<ByteBuffer> fill = frame -> image.write(
                    (backend, pixels) -> BufferCopies.upload(frame, 0, (int) shape.rowBytes(), backend, pixels));
            return new Images(List.of(image), fill, image::close);
        });
    }

    static FrameFormat yuv420(Yuv420Image.Format format, int width, int height) {
        long bytes = requireNonNull(format, "format").frameBytes(width, height);
        return new FrameFormat(width + "x" + height + " " + format, bytes, false, device -> {
            Yuv420Image image = Yuv420Image.allocate(format, width, height, device);
            return new Images(image.planes(), image::copyFrom, image::close);
        });
    }

    int bytes() {
        return bytes;
    }

    Images allocate(Device device) {
        return allocate.apply(device);
    }

    /** Returns the order of a frame's samples, which its result gets too, having checked the frame. */
    @SuppressWarnings("ReferenceEquality") // the very buffer, whatever it holds
    ByteOrder orderOf(ByteBuffer frame, ByteBuffer spare) {
        if (frame.remaining() != bytes) {
            throw new IllegalArgumentException(
                    "A " + name + " frame takes exactly " + bytes + " bytes, but the source's buffer has "
                            + frame.remaining() + " remaining. Check the size, and flip() a buffer after filling it.");
        }
        // The spare starts little-endian, so any other order of it was meant.
        if (wide && frame != spare) {
            BufferCopies.checkOrder(frame);
        }
        return wide ? frame.order() : ByteOrder.LITTLE_ENDIAN;
    }
}
