package filtersmith.internal.copy;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Rows;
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

    private interface BandAction {
        void accept(int top, Rows rows, ByteBuffer band);
    }

    private Staging() {}

    static void upload(Backend backend, View view, RowAction fill) {
        inBands(view, (top, rows, band) -> {
            visit(top, rows, band, fill);
            backend.upload(band, rows.rowBytes(), rows);
        });
    }

    static void download(Backend backend, View view, RowAction read) {
        inBands(view, (top, rows, band) -> {
            backend.download(rows, band, rows.rowBytes());
            visit(top, rows, band, read);
        });
    }

    static void copy(Backend from, View source, Backend to, View destination) {
        inBands(source, (top, rows, band) -> {
            from.download(rows, band, rows.rowBytes());
            to.upload(
                    band,
                    rows.rowBytes(),
                    destination.region(0, top, source.width(), rows.count()).rows());
        });
    }

    private static void inBands(View view, BandAction action) {
        int rowBytes = Math.multiplyExact(view.width(), view.pixelBytes());
        int most = Math.max(1, Math.min(view.height(), BAND_BYTES / rowBytes));
        ByteBuffer band = ByteBuffer.allocate(most * rowBytes);
        for (int top = 0, count; top < view.height(); top += count) {
            count = Math.min(most, view.height() - top);
            action.accept(top, view.region(0, top, view.width(), count).rows(), band);
        }
    }

    private static void visit(int top, Rows rows, ByteBuffer band, RowAction action) {
        int length = (int) rows.rowBytes();
        for (int row = 0; row < rows.count(); row++) {
            action.accept(top + row, band.slice(row * length, length).order(ByteOrder.LITTLE_ENDIAN));
        }
    }
}
