package filtersmith.internal.copy;

import filtersmith.PixelType;
import filtersmith.internal.Backend;
import filtersmith.internal.Samples;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import filtersmith.internal.host.SampleBytes;
import java.nio.ByteBuffer;

/** Fills an image by copies alone, so that it needs no kernel. */
public final class Fills {
    private Fills() {}

    /** Returns the alpha of an opaque pixel. */
    public static double opaqueAlpha(PixelType type) {
        return Samples.isInteger(type) ? Samples.highest(type) : 1;
    }

    /** Sets every sample to the opaque alpha: one row is uploaded, and the filled part is then doubled. */
    public static void opaque(Backend backend, View view) {
        byte[] row = new byte[Math.multiplyExact(view.width(), view.pixelBytes())];
        for (int at = 0; at < row.length; at += view.type().bytes()) {
            SampleBytes.write(row, at, view.type(), opaqueAlpha(view.type()));
        }
        backend.upload(
                ByteBuffer.wrap(row),
                row.length,
                Views.region(view, 0, 0, view.width(), 1).rows());
        for (int filled = 1; filled < view.height(); ) {
            int rows = Math.min(filled, view.height() - filled);
            backend.copy(
                    Views.region(view, 0, 0, view.width(), rows).rows(),
                    Views.region(view, 0, filled, view.width(), rows).rows());
            filled += rows;
        }
    }
}
