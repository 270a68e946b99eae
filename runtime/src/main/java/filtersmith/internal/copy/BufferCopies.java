package filtersmith.internal.copy;

import static java.util.Objects.requireNonNull;

import filtersmith.PixelType;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.graph.Shape;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;

/**
 * Copies between an image and a caller's samples: the remaining elements of a buffer, or an array of the image's type.
 * A ByteBuffer serves every type, in its byte order. Offsets and steps count elements.
 */
public final class BufferCopies {
    private BufferCopies() {}

    /** Returns the step of samples that must be exactly such an image. */
    public static int tightStep(Object samples, Shape shape) {
        return new Extent(samples, shape).tightStep(bufferOf(samples).remaining());
    }

    /** Returns the length of an array that holds this image with no gaps. */
    public static int arrayLength(Shape shape) {
        long length = (long) shape.width() * shape.height() * shape.layout().channels();
        if (length > HostMemory.MAX_BYTES) {
            throw new IllegalStateException("The " + shape + " image has " + length
                    + " samples, more than a Java array holds. Copy it one roi at a time.");
        }
        return (int) length;
    }

    public static void upload(Object samples, int offset, int step, Backend backend, View view) {
        Buffer buffer = checked(samples, offset, step, view);
        if (buffer instanceof ByteBuffer bytes && !needsSwap(bytes, view.type())) {
            backend.upload(bytes, step, view.rows());
        } else {
            Staging.upload(backend, view, (y, row) -> move(rowOf(buffer, y * step, view), typed(row, view.type())));
        }
    }

    public static void download(Backend backend, View view, Object samples, int offset, int step) {
        Buffer buffer = checked(samples, offset, step, view);
        if (buffer.isReadOnly()) {
            throw new IllegalArgumentException("The buffer is read-only. Copy the image into a writable one.");
        }
        if (buffer instanceof ByteBuffer bytes && !needsSwap(bytes, view.type())) {
            backend.download(view.rows(), bytes, step);
        } else {
            Staging.download(backend, view, (y, row) -> move(typed(row, view.type()), rowOf(buffer, y * step, view)));
        }
    }

    /** Refuses a buffer of wide samples whose order nobody may have chosen. */
    public static void checkOrder(Object samples) {
        if (samples instanceof Buffer buffer && buffer.isDirect() && orderOf(buffer) == ByteOrder.BIG_ENDIAN) {
            throw new IllegalArgumentException("The direct buffer is big-endian, as Java makes every new ByteBuffer,"
                    + " slice and duplicate, though native code shares little-endian samples. Call"
                    + " order(ByteOrder.LITTLE_ENDIAN) on "
                    + (buffer instanceof ByteBuffer ? "it" : "its ByteBuffer, and then take the view")
                    + ". For samples that really are big-endian, use a heap buffer.");
        }
    }

    private static Buffer checked(Object samples, int offset, int step, View view) {
        Buffer buffer = bufferOf(samples);
        new Extent(samples, view.shape()).checkRows(buffer.remaining(), offset, step);
        // Only an array has an offset, so no caller's position moves.
        return offset == 0 ? buffer : buffer.position(offset);
    }

    private static boolean needsSwap(ByteBuffer buffer, PixelType type) {
        return type.bytes() > 1 && buffer.order() == ByteOrder.BIG_ENDIAN;
    }

    private static Buffer rowOf(Buffer buffer, int start, View view) {
        int count = view.width() * view.layout().channels();
        return buffer instanceof ByteBuffer bytes
                ? typed(
                        bytes.slice(
                                        bytes.position() + start,
                                        count * view.type().bytes())
                                .order(bytes.order()),
                        view.type())
                : buffer.slice(buffer.position() + start, count);
    }

    static Buffer bufferOf(Object samples) {
        if (samples instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        } else if (samples instanceof short[] shorts) {
            return ShortBuffer.wrap(shorts);
        } else if (samples instanceof float[] floats) {
            return FloatBuffer.wrap(floats);
        }
        return samples instanceof double[] doubles
                ? DoubleBuffer.wrap(doubles)
                : (Buffer) requireNonNull(samples, "samples");
    }

    static Buffer typed(ByteBuffer bytes, PixelType type) {
        return switch (type) {
            case U8 -> bytes;
            case U16, S16 -> bytes.asShortBuffer();
            case F32 -> bytes.asFloatBuffer();
            case F64 -> bytes.asDoubleBuffer();
        };
    }

    /** Copies between buffers of one class. That swaps bytes where their orders differ, and keeps a NaN's bits. */
    static void move(Buffer from, Buffer to) {
        if (to instanceof ByteBuffer bytes) {
            bytes.put((ByteBuffer) from);
        } else if (to instanceof ShortBuffer shorts) {
            shorts.put((ShortBuffer) from);
        } else if (to instanceof FloatBuffer floats) {
            floats.put((FloatBuffer) from);
        } else {
            ((DoubleBuffer) to).put((DoubleBuffer) from);
        }
    }

    private static ByteOrder orderOf(Buffer buffer) {
        if (buffer instanceof ByteBuffer bytes) {
            return bytes.order();
        }
        if (buffer instanceof ShortBuffer shorts) {
            return shorts.order();
        }
        return buffer instanceof FloatBuffer floats ? floats.order() : ((DoubleBuffer) buffer).order();
    }
}
