package filtersmith.internal.copy;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Overlap;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.backend.heap.HostMemory;
import java.nio.ByteBuffer;

/** Copies between images, on one back end or two. */
public final class ImageCopies {
    private ImageCopies() {}

    public static void copy(Backend from, View source, Backend to, View destination) {
        check(source, destination);
        if (from != to && source.memory() instanceof HostMemory) {
            to.upload(bytesOf(source), source.step(), destination.rows());
        } else if (from != to && destination.memory() instanceof HostMemory) {
            from.download(source.rows(), bytesOf(destination), destination.step());
        } else if (from != to) {
            Staging.copy(from, source, to, destination);
        } else if (Overlap.between(source.rows(), destination.rows())) {
            View temporary = Views.allocateTemporary(from, source.shape());
            try {
                from.copy(source.rows(), temporary.rows());
                from.copy(temporary.rows(), destination.rows());
            } finally {
                temporary.memory().close();
            }
        } else {
            from.copy(source.rows(), destination.rows());
        }
    }

    private static ByteBuffer bytesOf(View onHost) {
        return ByteBuffer.wrap(HostMemory.arrayOf(onHost.memory())).position((int) onHost.offset());
    }

    private static void check(View source, View destination) {
        boolean sameVariant = source.type() == destination.type() && source.layout() == destination.layout();
        if (!sameVariant || source.width() != destination.width() || source.height() != destination.height()) {
            throw new IllegalArgumentException("Cannot copy a " + source.shape() + " image into a "
                    + destination.shape() + " image. "
                    + (sameVariant
                            ? "Copy a region of the larger one, with roi(x, y, width, height)."
                            : "A copy keeps the pixel type and layout; a filter with @Output converts them."));
        }
    }
}
