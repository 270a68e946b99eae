package filtersmith.internal.copy;

import static java.util.Objects.requireNonNull;

import filtersmith.PixelType;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.copy.Extent.Holder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Copies between an image and a ByteBuffer's remaining bytes, in the buffer's byte order. Steps count bytes. */
public final class BufferCopies {
    private BufferCopies() {}

    /** Returns the step of a buffer that must hold exactly this image. */
    public static int tightStep(ByteBuffer buffer, View view) {
        return Extent.of(Holder.BUFFER, view).tightStep(remaining(buffer));
    }

    public static void upload(ByteBuffer buffer, int step, Backend backend, View view) {
        Extent.of(Holder.BUFFER, view).checkRows(remaining(buffer), 0, step);
        if (needsSwap(buffer, view)) {
            Staging.upload(backend, view, (y, row) -> swap(rowOf(buffer, y * step, row), row, view.type()));
        } else {
            backend.upload(buffer, step, view.rows());
        }
    }

    public static void download(Backend backend, View view, ByteBuffer buffer, int step) {
        Extent.of(Holder.BUFFER, view).checkRows(remaining(buffer), 0, step);
        if (buffer.isReadOnly()) {
            throw new IllegalArgumentException("The buffer is read-only. Copy the image into a writable one.");
        }
        if (needsSwap(buffer, view)) {
            Staging.download(backend, view, (y, row) -> swap(row, rowOf(buffer, y * step, row), view.type()));
        } else {
            backend.download(view.rows(), buffer, step);
        }
    }

    /** Refuses a buffer of wide samples whose order nobody may have chosen. */
    public static void checkOrder(ByteBuffer buffer) {
        if (buffer.isDirect() && buffer.order() == ByteOrder.BIG_ENDIAN) {
            throw new IllegalArgumentException(
                    "The direct buffer is big-endian, as Java makes every new buffer, slice"
                            + " and duplicate, though native code shares little-endian samples. Call"
                            + " order(ByteOrder.LITTLE_ENDIAN) on it. For samples that really are big-endian, use a heap buffer.");
        }
    }

    private static int remaining(ByteBuffer buffer) {
        return requireNonNull(buffer, "buffer").remaining();
    }

    private static boolean needsSwap(ByteBuffer buffer, View view) {
        return view.type().bytes() > 1 && buffer.order() == ByteOrder.BIG_ENDIAN;
    }

    private static ByteBuffer rowOf(ByteBuffer buffer, int start, ByteBuffer model) {
        return buffer.slice(buffer.position() + start, model.capacity()).order(ByteOrder.BIG_ENDIAN);
    }

    private static void swap(ByteBuffer from, ByteBuffer to, PixelType type) {
        switch (type.bytes()) {
            case Short.BYTES -> to.asShortBuffer().put(from.asShortBuffer());
            case Integer.BYTES -> to.asIntBuffer().put(from.asIntBuffer());
            default -> to.asLongBuffer().put(from.asLongBuffer());
        }
    }
}
