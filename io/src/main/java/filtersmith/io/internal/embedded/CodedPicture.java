package filtersmith.io.internal.embedded;

import filtersmith.io.internal.pixels.Picture;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * A lossy file without its metadata, which can be written again as long as the pixels are its own.
 *
 * @param checksum that of its samples, which tells most other pictures apart without decoding it
 */
public record CodedPicture(ByteBuffer file, long checksum) {
    public static long checksumOf(Picture picture) {
        CRC32C checksum = new CRC32C();
        checksum.update(picture.array());
        return checksum.getValue();
    }
}
