package filtersmith.internal.backend.heap;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The arrays of a few temporary images, kept for the next ones unless the heap runs short. */
final class SpareArrays {
    private static final int MOST_KEPT = 8;

    private final Deque<SoftReference<byte[]>> arrays = new ArrayDeque<>();

    /** Returns an array of exactly this length, if there is one. */
    synchronized byte @Nullable [] take(long length) {
        for (Iterator<SoftReference<byte[]>> kept = arrays.iterator(); kept.hasNext(); ) {
            byte[] array = kept.next().get();
            if (array != null && array.length == length) {
                kept.remove();
                return array;
            }
        }
        return null;
    }

    synchronized void keep(byte[] array) {
        if (arrays.size() == MOST_KEPT) {
            arrays.removeLast();
        }
        arrays.addFirst(new SoftReference<>(array));
    }

    synchronized void clear() {
        arrays.clear();
    }
}
