package filtersmith.internal.copy;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Moves an image through a small buffer, band by band, for copies that must convert their rows. */
final class Staging {
    private static final int BAND_BYTES = 1 << 21;

    /** Reads or fills one row, given as a little-endian buffer of exactly its length. */
    interface RowAction {
        void accept(int y, ByteBuffer row);
    }

    private final View view;
    private final int rowBytes;
    private final int bandRows;
    private final ByteBuffer band;

    private Staging(View view) {
        this.view = view;
        this.rowBytes = Math.multiplyExact(view.width(), view.pixelBytes());
        this.bandRows = Math.max(1, Math.min(view.height(), BAND_BYTES / rowBytes));
        this.band = ByteBuffer.allocate(bandRows * rowBytes);
    }

    static void upload(Backend backend, View view, RowAction fill) {
        Staging staging = new Staging(view);
        for (int top = 0; top < view.height(); ) {
            View part = staging.bandAt(top);
            staging.visit(top, part.height(), fill);
            backend.upload(staging.band, staging.rowBytes, part.rows());
            top += part.height();
        }
    }

    static void download(Backend backend, View view, RowAction read) {
        Staging staging = new Staging(view);
        for (int top = 0; top < view.height(); ) {
            View part = staging.bandAt(top);
            backend.download(part.rows(), staging.band, staging.rowBytes);
            staging.visit(top, part.height(), read);
            top += part.height();
        }
    }

    static void copy(Backend from, View source, Backend to, View destination) {
        Staging staging = new Staging(source);
        for (int top = 0; top < source.height(); ) {
            View part = staging.bandAt(top);
            from.download(part.rows(), staging.band, staging.rowBytes);
            View target = destination.region(0, top, part.width(), part.height());
            to.upload(staging.band, staging.rowBytes, target.rows());
            top += part.height();
        }
    }

    private View bandAt(int top) {
        return view.region(0, top, view.width(), Math.min(bandRows, view.height() - top));
    }

    private void visit(int top, int rows, RowAction action) {
        for (int row = 0; row < rows; row++) {
            action.accept(top + row, band.slice(row * rowBytes, rowBytes).order(ByteOrder.LITTLE_ENDIAN));
        }
    }
}
