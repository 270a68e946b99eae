package filtersmith.internal.copy;

import static java.util.Objects.requireNonNull;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.copy.Extent.Holder;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;

/** Copies between an image and the byte[], short[], float[] or double[] of its type. Steps count elements. */
public final class ArrayCopies {
    private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

    private ArrayCopies() {}

    /** Returns the step of an array that must hold exactly such an image. */
    public static int tightStep(Object array, PixelType type, Layout layout, int width, int height) {
        return new Extent(Holder.ARRAY, type, layout, width, height).tightStep(lengthOf(array));
    }

    /** Returns the length of an array that holds this image with no gaps. */
    public static int length(View view) {
        long length = (long) view.width() * view.height() * view.layout().channels();
        if (length > MAX_LENGTH) {
            throw new IllegalStateException("The " + view.shape() + " image has " + length
                    + " samples, more than a Java array holds. Copy it one roi at a time.");
        }
        return (int) length;
    }

    public static void upload(Object array, int offset, int step, Backend backend, View view) {
        Extent.of(Holder.ARRAY, view).checkRows(lengthOf(array), offset, step);
        if (array instanceof byte[] bytes) {
            backend.upload(ByteBuffer.wrap(bytes).position(offset), step, view.rows());
            return;
        }
        int count = view.width() * view.layout().channels();
        Staging.upload(backend, view, (y, row) -> toBytes(array, offset + y * step, count, row));
    }

    public static void download(Backend backend, View view, Object array, int offset, int step) {
        Extent.of(Holder.ARRAY, view).checkRows(lengthOf(array), offset, step);
        if (array instanceof byte[] bytes) {
            backend.download(view.rows(), ByteBuffer.wrap(bytes).position(offset), step);
            return;
        }
        int count = view.width() * view.layout().channels();
        Staging.download(backend, view, (y, row) -> fromBytes(row, array, offset + y * step, count));
    }

    static void toBytes(Object array, int start, int count, ByteBuffer row) {
        if (array instanceof byte[] bytes) {
            row.put(0, bytes, start, count);
        } else if (array instanceof short[] shorts) {
            row.asShortBuffer().put(shorts, start, count);
        } else if (array instanceof float[] floats) {
            row.asFloatBuffer().put(floats, start, count);
        } else {
            row.asDoubleBuffer().put((double[]) array, start, count);
        }
    }

    static void fromBytes(ByteBuffer row, Object array, int start, int count) {
        if (array instanceof byte[] bytes) {
            row.get(0, bytes, start, count);
        } else if (array instanceof short[] shorts) {
            row.asShortBuffer().get(shorts, start, count);
        } else if (array instanceof float[] floats) {
            row.asFloatBuffer().get(floats, start, count);
        } else {
            row.asDoubleBuffer().get((double[]) array, start, count);
        }
    }

    private static int lengthOf(Object array) {
        return Array.getLength(requireNonNull(array, "samples"));
    }
}
