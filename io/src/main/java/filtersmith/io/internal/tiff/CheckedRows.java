package filtersmith.io.internal.tiff;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;

/** The rows of a block whose codec ends in a checksum. Damage may give enough bytes, so with the last row the rest is read too. */
final class CheckedRows extends FilterInputStream {
    private static final int STEP_BYTES = 1 << 12;

    private final long needed;
    private final long padded;
    private long position;

    CheckedRows(InputStream decoder, Compression.BlockShape shape) {
        super(decoder);
        needed = (long) shape.rows() * shape.rowBytes();
        padded = (long) shape.fullRows() * shape.rowBytes();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            int count = in.read(into, offset, length);
            position += Math.max(0, count);
            if (count > 0 && position == needed) {
                readRest();
            }
            return count;
        } catch (EOFException end) {
            throw TiffInput.damaged("a strip or tile is truncated");
        } catch (ZipException e) {
            throw TiffInput.damaged("a strip or tile is not valid Deflate data (" + e.getMessage() + ")");
        }
    }

    private void readRest() throws IOException {
        byte[] rest = new byte[STEP_BYTES];
        try {
            for (int count = in.read(rest); count >= 0; count = in.read(rest)) {
                position += count;
                if (position > 2 * padded + STEP_BYTES) {
                    throw TiffInput.damaged("a strip or tile is far longer than the tags give");
                }
            }
        } catch (EOFException noChecksum) {
            // Other readers take a stream that just stops after its rows.
            if (position != needed && position != padded) {
                throw noChecksum;
            }
        }
    }
}
