package filtersmith.io.internal.tiff;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A camera maker's notes. Most count offsets from the start of the TIFF structure and share its byte order, so they hold
 * in another structure only at the same place.
 *
 * @param offset where they lie in a structure that we write
 * @param movable whether they would hold anywhere else too
 */
record MakerNote(TiffField field, int offset, boolean movable) {
    static final int TAG = 37_500;

    /** These have a byte order and an origin of their own. */
    private static final Pattern SELF_CONTAINED =
            Pattern.compile("Nikon\\x00\\x02|Apple iOS\\x00|FUJIFILM|OLYMPUS\\x00|OM SYSTEM\\x00|PENTAX \\x00");

    /** Leaves room for the rest of EXIF in the 64 KiB that JPEG has. */
    private static final int LAST_BYTE = 62_000;

    /** Returns those of an EXIF directory, if they can be carried. */
    static Optional<MakerNote> of(TiffInput in, long directory, TiffField field) throws IOException {
        boolean movable = field.bytes().capacity() <= Long.BYTES
                || SELF_CONTAINED
                        .matcher(new String(field.toArray(), StandardCharsets.ISO_8859_1))
                        .lookingAt();
        long offset = movable ? DirectoryWriter.HEADER_BYTES : in.valueOffset(directory, TAG);
        boolean fits =
                offset >= DirectoryWriter.HEADER_BYTES && offset + field.bytes().capacity() <= LAST_BYTE;
        return fits && (movable || in.order() == ByteOrder.LITTLE_ENDIAN)
                ? Optional.of(new MakerNote(field, (int) offset, movable))
                : Optional.empty();
    }

    /** Returns what follows a structure's header, up to their end. */
    byte[] afterHeader() {
        int padding = offset - DirectoryWriter.HEADER_BYTES;
        byte[] bytes = new byte[padding + field.bytes().capacity()];
        field.bytes().get(0, bytes, padding, bytes.length - padding);
        return bytes;
    }
}
