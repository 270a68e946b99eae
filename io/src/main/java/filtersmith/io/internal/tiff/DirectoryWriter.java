package filtersmith.io.internal.tiff;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes a chain of directories, little-endian. Long values that are equal, such as the profile of every page, are stored once. */
final class DirectoryWriter {
    /** The room for the header of either kind of file. */
    static final int HEADER_BYTES = 16;

    /** Shorter values are repeated, since editors may change them in place. */
    private static final int SHARED_BYTES = 256;

    private final OutputStream out;
    private final boolean big;
    private final Map<TiffField, Long> stored = new HashMap<>();
    private long position;

    /** Takes a stream whose next byte lies at the given position of the file, and the notes that lie before that. */
    DirectoryWriter(OutputStream out, long position, boolean big, Optional<MakerNote> placed) {
        this.out = out;
        this.position = position;
        this.big = big;
        placed.ifPresent(note -> stored.put(note.field(), (long) note.offset()));
    }

    /** Returns a whole structure of one directory, with the given data at {@link #HEADER_BYTES}. */
    static byte[] toBytes(TagDirectory tags, byte[] data) throws IOException {
        return toBytes(tags, data, Optional.empty());
    }

    /** Returns a whole structure of one directory, with any maker's notes at their place. */
    static byte[] toBytes(TagDirectory tags, Optional<MakerNote> note) throws IOException {
        return toBytes(tags, note.map(MakerNote::afterHeader).orElse(new byte[0]), note);
    }

    private static byte[] toBytes(TagDirectory tags, byte[] data, Optional<MakerNote> note) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(data.length + 512);
        bytes.write(new byte[HEADER_BYTES]);
        bytes.write(data);
        byte[] header = new DirectoryWriter(bytes, bytes.size(), false, note).write(List.of(tags));
        byte[] whole = bytes.toByteArray();
        System.arraycopy(header, 0, whole, 0, HEADER_BYTES);
        return whole;
    }

    long position() {
        return position;
    }

    /** Writes the directories, and returns the header that leads to them. */
    byte[] write(List<TagDirectory> chain) throws IOException {
        long first = writeChain(chain);
        ByteBuffer header = allocate(HEADER_BYTES).put((byte) 'I').put((byte) 'I');
        header.putShort((short) (big ? TiffInput.BIG : TiffInput.CLASSIC));
        if (big) {
            header.putInt(Long.BYTES);
        }
        putWord(header, first);
        return bytesOf(header);
    }

    private long writeChain(List<TagDirectory> chain) throws IOException {
        List<ByteBuffer> tables = new ArrayList<>();
        for (TagDirectory tags : chain) {
            tables.add(writeValues(tags));
        }
        long first = append(new byte[0]);
        for (int i = 0; i < tables.size(); i++) {
            ByteBuffer table = tables.get(i);
            putWord(table, i + 1 < tables.size() ? position + table.capacity() : 0);
            append(bytesOf(table));
        }
        return first;
    }

    /** Returns the directory's table, which still lacks the offset of the next. */
    private ByteBuffer writeValues(TagDirectory tags) throws IOException {
        SortedMap<Integer, TiffField> fields = new TreeMap<>(tags.fields());
        for (Map.Entry<Integer, TagDirectory> child : tags.children().entrySet()) {
            fields.put(child.getKey(), TiffField.integers(TiffField.LONG8, writeChain(List.of(child.getValue()))));
        }
        int word = big ? Long.BYTES : Integer.BYTES;
        ByteBuffer table = allocate((big ? Long.BYTES : Short.BYTES) + fields.size() * (4 + 2 * word) + word);
        if (big) {
            table.putLong(fields.size());
        } else {
            table.putShort((short) fields.size());
        }
        for (Map.Entry<Integer, TiffField> entry : fields.entrySet()) {
            TiffField field = big ? entry.getValue() : narrowed(entry.getValue());
            table.putShort(entry.getKey().shortValue()).putShort((short) field.type());
            putWord(table, field.count());
            if (field.bytes().capacity() <= word) {
                table.put(Arrays.copyOf(field.toArray(), word));
            } else if (field.bytes().capacity() < SHARED_BYTES && !stored.containsKey(field)) {
                putWord(table, append(field.toArray()));
            } else {
                Long offset = stored.get(field);
                if (offset == null) {
                    offset = append(field.toArray());
                    stored.put(field, offset);
                }
                putWord(table, offset);
            }
        }
        return table;
    }

    /** Only BigTIFF has 64-bit integers. */
    private static TiffField narrowed(TiffField field) {
        return field.type() < TiffField.LONG8
                ? field
                : TiffField.integers(
                        TiffField.LONG,
                        IntStream.range(0, field.count())
                                .mapToLong(i -> (long) field.number(i))
                                .toArray());
    }

    /** Writes at the next even offset, and returns that. */
    private long append(byte[] bytes) throws IOException {
        if (position % 2 != 0) {
            out.write(0);
            position++;
        }
        out.write(bytes);
        position += bytes.length;
        return position - bytes.length;
    }

    private void putWord(ByteBuffer into, long value) {
        if (big) {
            into.putLong(value);
        } else {
            into.putInt((int) value);
        }
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @SuppressWarnings("ByteBufferBackingArray") // All come from allocate.
    private static byte[] bytesOf(ByteBuffer buffer) {
        return buffer.array();
    }
}
