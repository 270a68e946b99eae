package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Shape;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * An 8-bit video frame on a device: full-size luma, and chroma of half the width and height, rounded up. The frame does
 * not know its colour matrix or range; a conversion names them.
 *
 * <p>A copy checks every plane first: a mismatch throws an IllegalArgumentException and writes nothing. The positions
 * of buffers do not move.
 */
public final class Yuv420Image implements AutoCloseable {
    /** The order of a frame's planes. */
    public enum Format {
        /** Three planes: Y, U, V. Also known as yuv420p. */
        I420("Y", "U", "V"),
        /** Three planes: Y, V, U. */
        YV12("Y", "V", "U"),
        /** Two planes: Y, then pairs of U and V. */
        NV12("Y", "UV"),
        /** Two planes: Y, then pairs of V and U. */
        NV21("Y", "VU");

        @SuppressWarnings("ImmutableEnumChecker") // List.of
        private final List<String> planes;

        Format(String... planes) {
            this.planes = List.of(planes);
        }

        /** Returns the bytes of a frame whose rows and planes have no gaps. */
        public long frameBytes(int width, int height) {
            Shape.checkSize(width, height);
            return (long) width * height + 2L * half(width) * half(height);
        }
    }

    /**
     * One plane in the caller's memory.
     *
     * @param bytes its first row starts at the position; the last row needs no padding
     * @param step the bytes from the start of one row to the next
     */
    public record Plane(ByteBuffer bytes, int step) {
        /** Refuses a null buffer. */
        public Plane {
            requireNonNull(bytes, "bytes");
        }
    }

    private final Format format;
    private final List<Image> owners;
    private final List<Image> planes;

    private Yuv420Image(Format format, List<Image> owners) {
        this.format = format;
        this.owners = owners;
        this.planes = owners.stream().map(Image::borrowed).toList();
    }

    Yuv420Image withPlanes(List<Image> others) {
        return new Yuv420Image(format, others);
    }

    /** Returns a new frame filled with zeros, which the caller closes. */
    public static Yuv420Image allocate(Format format, int width, int height, Device device) {
        return create(format, width, height, device, true, frame -> {});
    }

    /** Returns a copy of exactly one frame, whose rows and planes have no gaps. */
    public static Yuv420Image from(byte[] frame, Format format, int width, int height, Device device) {
        return from(ByteBuffer.wrap(requireNonNull(frame, "frame")), format, width, height, device);
    }

    /** Returns a copy of a buffer's remaining bytes, which are exactly one frame with no gaps. */
    public static Yuv420Image from(ByteBuffer frame, Format format, int width, int height, Device device) {
        checkLength(frame, requireNonNull(format, "format"), width, height);
        return create(format, width, height, device, false, image -> image.copyFrom(frame));
    }

    /** Returns a copy of planes that have their own steps, given in the format's order. */
    public static Yuv420Image from(List<Plane> planes, Format format, int width, int height, Device device) {
        return create(format, width, height, device, false, image -> image.copyFrom(planes));
    }

    private static Yuv420Image create(
            Format format, int width, int height, Device device, boolean zeroed, Consumer<Yuv420Image> fill) {
        int count = requireNonNull(format, "format").planes.size();
        requireNonNull(device, "device");
        List<Image> owners = new ArrayList<>();
        try {
            owners.add(plane(PixelType.U8, width, height, device, zeroed));
            while (owners.size() < count) {
                owners.add(plane(count == 2 ? PixelType.U16 : PixelType.U8, half(width), half(height), device, zeroed));
            }
            Yuv420Image image = new Yuv420Image(format, owners);
            fill.accept(image);
            return image;
        } catch (RuntimeException | Error e) {
            owners.forEach(Image::close);
            throw e;
        }
    }

    private static Image plane(PixelType type, int width, int height, Device device, boolean zeroed) {
        return Image.create(type, Layout.C1, width, height, device, zeroed);
    }

    private static int half(int size) {
        return size - size / 2;
    }

    /** Returns the order of the planes. */
    public Format format() {
        return format;
    }

    /** Returns the number of columns of luma. */
    public int width() {
        return luma().width();
    }

    /** Returns the number of rows of luma. */
    public int height() {
        return luma().height();
    }

    /** Returns the device that holds the frame. */
    public Device device() {
        return luma().device();
    }

    /** Returns the Y plane, which shares this frame's pixels and needs no closing. */
    public Image8uC1 luma() {
        return (Image8uC1) planes.get(0);
    }

    /**
     * Returns the planes in the format's order. They share this frame's pixels and need no closing. Each is an {@link
     * Image8uC1}, except that interleaved chroma is an {@link Image16uC1} with the first of each pair in the low byte.
     */
    public List<Image> planes() {
        return planes;
    }

    /** Fills this frame from an array of exactly its size. */
    public void copyFrom(byte[] frame) {
        copyFrom(ByteBuffer.wrap(requireNonNull(frame, "frame")));
    }

    /** Fills this frame from a buffer's remaining bytes, which must be exactly its size. */
    public void copyFrom(ByteBuffer frame) {
        copyFrom(split(frame));
    }

    /** Fills this frame from planes in the format's order. */
    public void copyFrom(List<Plane> source) {
        check(source);
        for (int i = 0; i < planes.size(); i++) {
            planes.get(i).copyFrom(inMemoryOrder(source.get(i)), source.get(i).step());
        }
    }

    /** Copies this frame into an array of exactly its size. */
    public void copyTo(byte[] frame) {
        copyTo(ByteBuffer.wrap(requireNonNull(frame, "frame")));
    }

    /** Copies this frame into a buffer's remaining bytes, which must be exactly its size. */
    public void copyTo(ByteBuffer frame) {
        copyTo(split(frame));
    }

    /** Copies this frame into planes in the format's order. The bytes between their rows are left alone. */
    public void copyTo(List<Plane> destination) {
        check(destination);
        if (destination.stream().anyMatch(plane -> plane.bytes().isReadOnly())) {
            throw new IllegalArgumentException("A buffer is read-only. Copy the frame into writable ones.");
        }
        for (int i = 0; i < planes.size(); i++) {
            Plane plane = destination.get(i);
            planes.get(i).copyTo(inMemoryOrder(plane), plane.step());
        }
    }

    /** Returns a copy of the frame, with no gaps. */
    public byte[] toArray() {
        long bytes = format.frameBytes(width(), height());
        if (bytes > Integer.MAX_VALUE - 8) {
            throw new IllegalStateException("No array holds the " + bytes + " bytes of a "
                    + name(format, width(), height()) + ". Copy regions of its planes.");
        }
        byte[] frame = new byte[(int) bytes];
        copyTo(frame);
        return frame;
    }

    /** Frees the planes. Closing twice does nothing. */
    @Override
    public void close() {
        owners.forEach(Image::close);
    }

    @Override
    public String toString() {
        return name(format, width(), height()) + " on " + device();
    }

    private static String name(Format format, int width, int height) {
        return width + "x" + height + " " + format + " frame";
    }

    /** A pair of chroma samples is two bytes, whatever order the caller's buffer has for numbers. */
    private static ByteBuffer inMemoryOrder(Plane plane) {
        return plane.bytes().duplicate().order(ByteOrder.LITTLE_ENDIAN);
    }

    private static long rowBytes(Image plane) {
        return (long) plane.width() * plane.type().bytes();
    }

    private static void checkLength(ByteBuffer frame, Format format, int width, int height) {
        long bytes = format.frameBytes(width, height);
        if (requireNonNull(frame, "frame").remaining() != bytes) {
            throw new IllegalArgumentException("A " + name(format, width, height) + " takes exactly " + bytes
                    + " bytes, but " + frame.remaining()
                    + " were given. Check the size; if rows are padded, pass each plane with its step.");
        }
    }

    private List<Plane> split(ByteBuffer frame) {
        checkLength(frame, format, width(), height());
        List<Plane> parts = new ArrayList<>();
        int start = frame.position();
        for (Image plane : planes) {
            int step = (int) rowBytes(plane);
            parts.add(new Plane(frame.slice(start, step * plane.height()), step));
            start += step * plane.height();
        }
        return parts;
    }

    private void check(List<Plane> given) {
        if (requireNonNull(given, "planes").size() != planes.size()) {
            throw new IllegalArgumentException(format + " has " + planes.size() + " planes ("
                    + String.join(", ", format.planes) + "), but " + given.size() + " were given.");
        }
        for (int i = 0; i < planes.size(); i++) {
            Plane plane = requireNonNull(given.get(i), "plane");
            long row = rowBytes(planes.get(i));
            long needed = (planes.get(i).height() - 1L) * plane.step() + row;
            if (plane.step() < row) {
                throw refusal(i, "has a step of " + plane.step() + ", but the least that works is " + row + ".");
            }
            if (plane.bytes().remaining() < needed) {
                throw refusal(
                        i,
                        "needs " + needed + " bytes with a step of " + plane.step() + ", but its buffer has "
                                + plane.bytes().remaining() + ". Check the step and the size.");
            }
        }
    }

    private IllegalArgumentException refusal(int plane, String problem) {
        return new IllegalArgumentException(
                "The " + format.planes.get(plane) + " plane of a " + name(format, width(), height()) + " " + problem);
    }
}
