package filtersmith.io.internal.embedded;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;

/**
 * The resource blocks in which JPEG and PNG files keep IPTC.
 *
 * @param iptc its records, or no bytes
 * @param others the remaining blocks, without those that new pixels outdate
 */
public record PhotoshopResources(ByteBuffer iptc, ByteBuffer others) {
    private static final int SIGNATURE = 0x3842494D;
    private static final int IPTC = 0x404;

    /** The resolution, two thumbnails, the JPEG quality, copies of the profile, EXIF and XMP, and the digest of IPTC. */
    private static final Set<Integer> OUTDATED = Set.of(0x3ED, 0x409, 0x40C, 0x406, 0x40F, 0x422, 0x423, 0x424, 0x425);

    /** Returns nothing if the blocks are damaged. */
    public static Optional<PhotoshopResources> of(byte[] blocks) {
        ByteBuffer in = ByteBuffer.wrap(blocks);
        ByteBuffer iptc = ByteBuffer.allocate(0);
        ByteBuffer others = ByteBuffer.allocate(blocks.length + 1);
        try {
            for (int at = 0; at < blocks.length && blocks[at] != 0; ) {
                int id = in.getChar(at + 4);
                int start = at + 6 + even(1 + (in.get(at + 6) & 0xFF)) + Integer.BYTES;
                ByteBuffer content = in.slice(start, in.getInt(start - Integer.BYTES));
                if (id == IPTC) {
                    iptc = content;
                } else if (!OUTDATED.contains(id)) {
                    others.put(in.slice(at, start - at + content.limit())).position(even(others.position()));
                }
                at = start + even(content.limit());
            }
        } catch (IndexOutOfBoundsException damaged) {
            return Optional.empty();
        }
        return Optional.of(new PhotoshopResources(iptc, others.flip()));
    }

    /** Returns IPTC records as a block. */
    public static byte[] wrap(byte[] iptc) {
        return ByteBuffer.allocate(12 + even(iptc.length))
                .putInt(SIGNATURE)
                .putChar((char) IPTC)
                .putChar('\0')
                .putInt(iptc.length)
                .put(iptc)
                .array();
    }

    private static int even(int number) {
        return number + (number & 1);
    }
}
