package filtersmith.io.internal.tiff;

import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.files.ScratchFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads pieces of compressed blocks that are too large to decode at once. A codec only goes forwards, so each block keeps its place.
 * One that is asked for an earlier piece than its first is from then on also copied to disk, so that time stays linear in any order.
 */
final class LongBlocks {
    private static final int STEP_BYTES = 1 << 18;

    private final Map<Long, Cursor> cursors = new HashMap<>();
    private @Nullable ScratchFile disk;

    /**
     * Returns decoded bytes.
     *
     * @param block what tells the block from others
     * @param total the length that it decodes to
     */
    synchronized byte[] read(long block, long total, FileProblem.Work<InputStream> decoder, long from, int length)
            throws IOException {
        Cursor cursor = cursors.remove(block);
        if (cursor == null || (from < cursor.position && cursor.copy < 0)) {
            boolean copies = cursor != null && from > 0;
            if (cursor != null) {
                cursor.end();
            }
            cursor = new Cursor(decoder.get(), total, copies ? disk().reserve(total) : -1);
        }
        byte[] bytes = cursor.read(from, length);
        cursors.put(block, cursor);
        return bytes;
    }

    private ScratchFile disk() throws IOException {
        if (disk == null) {
            disk = new ScratchFile();
        }
        return disk;
    }

    /** Frees all. A later read begins anew. */
    synchronized void release() throws IOException {
        for (Cursor cursor : cursors.values()) {
            cursor.end();
        }
        cursors.clear();
        if (disk != null) {
            disk.close();
            disk = null;
        }
    }

    private final class Cursor {
        private final long total;

        /** Where the copy lies on disk, or -1. */
        private final long copy;

        private InputStream decoded;
        private long position;

        Cursor(InputStream decoded, long total, long copy) {
            this.decoded = decoded;
            this.total = total;
            this.copy = copy;
        }

        byte[] read(long from, int length) throws IOException {
            long end = copy < 0 ? from : from + length;
            while (position < end) {
                next((int) Math.min(STEP_BYTES, end - position));
            }
            if (copy < 0) {
                return next(length);
            }
            byte[] bytes = new byte[length];
            disk().read(copy + from, bytes, 0, length);
            return bytes;
        }

        private byte[] next(int length) throws IOException {
            byte[] bytes = new byte[length];
            if (decoded.readNBytes(bytes, 0, length) < length) {
                throw TiffInput.damaged("a strip or tile is truncated");
            }
            if (copy >= 0) {
                disk().write(copy + position, bytes);
            }
            position += length;
            if (position == total) {
                end();
            }
            return bytes;
        }

        void end() throws IOException {
            decoded.close();
            decoded = InputStream.nullInputStream();
        }
    }
}
