package filtersmith.internal.copy;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.SampleBytes;
import java.nio.ByteBuffer;

/** Fills an image by copies alone, so that it needs no kernel. */
public final class Fills {
    private Fills() {}

    /** Makes an AC4 image opaque black: one row is uploaded, and the filled part is then doubled. */
    public static void opaqueBlack(Backend backend, View view) {
        byte[] row = new byte[Math.multiplyExact(view.width(), view.pixelBytes())];
        for (int at = 3 * view.type().bytes(); at < row.length; at += view.pixelBytes()) {
            SampleBytes.write(row, at, view.type(), view.type().opaque());
        }
        backend.upload(
                ByteBuffer.wrap(row),
                row.length,
                view.region(0, 0, view.width(), 1).rows());
        for (int filled = 1; filled < view.height(); ) {
            int rows = Math.min(filled, view.height() - filled);
            backend.copy(
                    view.region(0, 0, view.width(), rows).rows(),
                    view.region(0, filled, view.width(), rows).rows());
            filled += rows;
        }
    }
}
