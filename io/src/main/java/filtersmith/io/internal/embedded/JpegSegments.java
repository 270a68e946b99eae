package filtersmith.io.internal.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The structure of a JPEG picture.
 *
 * @param end the offset after its last byte
 */
public record JpegSegments(List<Segment> all, int end) {
    public static final int APP0 = 0xE0;
    static final int APP15 = 0xEF;
    public static final int COMMENT = 0xFE;

    /** The most that a segment holds. */
    public static final int MAX_CONTENT = 65_533;

    private static final int END_OF_IMAGE = 0xD9;

    /** The content of a segment, which shares the file's memory. */
    public record Segment(int marker, ByteBuffer content) {
        public boolean startsWith(String identifier) {
            return content.limit() >= identifier.length()
                    && content.slice(0, identifier.length()).equals(ByteBuffer.wrap(identifier.getBytes(ISO_8859_1)));
        }

        public byte[] bytesFrom(int offset) {
            byte[] bytes = new byte[Math.max(0, content.limit() - offset)];
            content.get(Math.min(offset, content.limit()), bytes);
            return bytes;
        }

        public boolean isMetadata() {
            return marker == COMMENT || (marker >= APP0 && marker <= APP15);
        }

        /** Returns whether this gives the size and the coding of the picture. */
        public boolean isFrame() {
            return (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) || marker == 0xF7;
        }
    }

    /** Walks the picture that starts at an offset. Like the decoders, it passes over what lies between segments. */
    public static JpegSegments of(byte[] file, int start) throws EOFException {
        List<Segment> all = new ArrayList<>();
        int at = start + 2;
        while (at < file.length - 1) {
            int marker = file[at + 1] & 0xFF;
            if (file[at] != (byte) 0xFF || marker < 0xC0 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD8)) {
                at++;
            } else if (marker == END_OF_IMAGE) {
                return new JpegSegments(all, at + 2);
            } else {
                int length = at > file.length - 4
                        ? 2
                        : Math.max(2, ByteBuffer.wrap(file).getChar(at + 2));
                if (length > file.length - at - 2) {
                    break;
                }
                all.add(new Segment(marker, ByteBuffer.wrap(file).slice(at + 4, length - 2)));
                at += 2 + length;
            }
        }
        throw new EOFException();
    }

    /** Returns a file that starts with these segments, without its metadata and what follows the picture. */
    public byte[] withoutMetadata(byte[] file) {
        ByteArrayOutputStream kept = new ByteArrayOutputStream(end);
        int from = 0;
        for (Segment segment : all) {
            if (segment.isMetadata()) {
                int start = segment.content.arrayOffset();
                kept.write(file, from, start - 4 - from);
                from = start + segment.content.limit();
            }
        }
        kept.write(file, from, end - from);
        return kept.toByteArray();
    }

    /** Returns the offset of the next bytes that look like the start of a picture, or -1. */
    public static int find(byte[] bytes, int from) {
        for (int at = from; at < bytes.length - 3; at++) {
            if (bytes[at] == (byte) 0xFF
                    && bytes[at + 1] == (byte) 0xD8
                    && bytes[at + 2] == (byte) 0xFF
                    && (bytes[at + 3] & 0xFF) >= 0xC0) {
                return at;
            }
        }
        return -1;
    }
}
