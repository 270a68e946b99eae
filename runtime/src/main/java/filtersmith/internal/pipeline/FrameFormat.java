package filtersmith.internal.pipeline;

import static java.util.Objects.requireNonNull;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Yuv420Image;
import filtersmith.internal.Views;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** How a frame's bytes become a filter's inputs. */
public final class FrameFormat {
    /** Leaves room to align a buffer. */
    private static final int MOST_BYTES = Integer.MAX_VALUE - (1 << 16);

    private final String name;
    private final int bytes;
    private final Function<Device, Images> allocate;

    /** The images that hold one frame on a device. */
    record Images(List<Image> inputs, Consumer<ByteBuffer> fill, Runnable free) {}

    private FrameFormat(String name, long bytes, Function<Device, Images> allocate) {
        this.name = name;
        this.bytes = checkedBytes(name, bytes);
        this.allocate = allocate;
    }

    public static FrameFormat packed(PixelType type, Layout layout, int width, int height) {
        long bytes = Views.outline(requireNonNull(type, "type"), requireNonNull(layout, "layout"), width, height)
                .rows()
                .tightBytes();
        return new FrameFormat(Views.describe(type, layout, width, height), bytes, device -> {
            Image image = Image.allocate(type, layout, width, height, device);
            return new Images(List.of(image), image::copyFrom, image::close);
        });
    }

    public static FrameFormat yuv420(Yuv420Image.Format format, int width, int height) {
        long bytes = requireNonNull(format, "format").frameBytes(width, height);
        return new FrameFormat(width + "x" + height + " " + format, bytes, device -> {
            Yuv420Image image = Yuv420Image.allocate(format, width, height, device);
            return new Images(image.planes(), image::copyFrom, image::close);
        });
    }

    static int checkedBytes(String name, long bytes) {
        if (bytes > MOST_BYTES) {
            throw new IllegalArgumentException(
                    "A " + name + " frame takes " + bytes + " bytes, but a buffer holds at most " + MOST_BYTES
                            + ". Filter such an image with a TiledFilter.");
        }
        return (int) bytes;
    }

    int bytes() {
        return bytes;
    }

    Images allocate(Device device) {
        return allocate.apply(device);
    }

    void check(ByteBuffer frame) {
        if (frame.remaining() != bytes) {
            throw new IllegalArgumentException(
                    "A " + name + " frame takes exactly " + bytes + " bytes, but the source's buffer has "
                            + frame.remaining() + " remaining. Check the size, and flip() a buffer after filling it.");
        }
    }
}
