package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.io.internal.embedded.MetadataCollector;
import java.io.EOFException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A chunk of a WebP file. Its content is little-endian. */
record RiffChunk(String name, ByteBuffer content) {
    static final int FILE_HEADER_BYTES = 12;

    private static final int HEADER_BYTES = 8;

    RiffChunk(String name, byte[] content) {
        this(name, ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN));
    }

    /** Returns the chunks from an offset to the buffer's limit. */
    static List<RiffChunk> split(ByteBuffer bytes, int start) throws EOFException {
        ByteBuffer in = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        List<RiffChunk> chunks = new ArrayList<>();
        for (int at = start; at <= in.limit() - HEADER_BYTES; ) {
            int length = in.getInt(at + 4);
            if (length < 0 || length > in.limit() - at - HEADER_BYTES) {
                throw new EOFException();
            }
            chunks.add(new RiffChunk(
                    new String(MetadataCollector.array(in.slice(at, 4)), ISO_8859_1),
                    in.slice(at + HEADER_BYTES, length).order(ByteOrder.LITTLE_ENDIAN)));
            at += HEADER_BYTES + length + (length & 1);
        }
        return chunks;
    }

    /** Returns a WebP file of these chunks. */
    static byte[] file(List<RiffChunk> chunks) {
        int length = chunks.stream()
                .mapToInt(chunk -> HEADER_BYTES + (chunk.content.limit() + 1) / 2 * 2)
                .sum();
        ByteBuffer file = ByteBuffer.allocate(FILE_HEADER_BYTES + length).order(ByteOrder.LITTLE_ENDIAN);
        file.put("RIFF".getBytes(ISO_8859_1)).putInt(4 + length).put("WEBP".getBytes(ISO_8859_1));
        for (RiffChunk chunk : chunks) {
            file.put(chunk.name.getBytes(ISO_8859_1))
                    .putInt(chunk.content.limit())
                    .put(chunk.content.duplicate());
            file.position((file.position() + 1) / 2 * 2);
        }
        return file.array();
    }

    /** Returns a number of three bytes. */
    int triple(int offset) {
        return content.getChar(offset) | (content.get(offset + 2) & 0xFF) << 16;
    }
}
