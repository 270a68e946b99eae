package filtersmith.io.internal.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.Set;
import javax.imageio.stream.ImageInputStream;

/** Follows the chain of a TIFF file's directories. The tag reader silently leaves out pages and tags that are cut off. */
final class TiffDirectories {
    private final ImageInputStream in;
    private final long length;
    private final boolean big;

    private TiffDirectories(ImageInputStream in, long length, boolean big) {
        this.in = in;
        this.length = length;
        this.big = big;
    }

    /** Throws an {@link EOFException} if a directory or a tag's values reach past the end. */
    static void checkComplete(ImageInputStream in, long length) throws IOException {
        in.setByteOrder(
                in.readShort() == TIFF.BYTE_ORDER_MARK_BIG_ENDIAN ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        new TiffDirectories(in, length, in.readShort() == TIFF.BIGTIFF_MAGIC).checkChain();
        in.seek(0);
    }

    private void checkChain() throws IOException {
        in.seek(wordBytes());
        Set<Long> visited = new HashSet<>();
        for (long offset = word(); offset != 0 && visited.add(offset); offset = word()) {
            in.seek(offset);
            for (long tags = big ? word() : in.readUnsignedShort(); tags > 0; tags--) {
                checkTag();
            }
        }
    }

    private void checkTag() throws IOException {
        in.skipBytes(Short.BYTES);
        int type = in.readUnsignedShort();
        double bytes = (double) word() * (type < TIFF.TYPE_LENGTHS.length ? TIFF.TYPE_LENGTHS[type] : 0);
        if (bytes <= wordBytes()) {
            in.readFully(new byte[wordBytes()]);
        } else if ((double) word() + bytes > (double) length) {
            throw new EOFException();
        }
    }

    /** Reads an offset or a count. Neither can exceed the length of a whole file. */
    private long word() throws IOException {
        long value = big ? in.readLong() : in.readUnsignedInt();
        if (value < 0 || value > length) {
            throw new EOFException();
        }
        return value;
    }

    private int wordBytes() {
        return big ? Long.BYTES : Integer.BYTES;
    }
}
