package filtersmith.io.internal.tiff;

import filtersmith.io.FileStorage;
import filtersmith.io.internal.FileProblem;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.imageio.stream.ImageInputStream;

/** Reads the directories and bytes of a TIFF or BigTIFF structure. Whatever reaches past its end is an {@link EOFException}. */
final class TiffInput {
    static final int CLASSIC = 42;
    static final int BIG = 43;

    /** The limit of libtiff. */
    private static final int MAX_TAGS = 4096;

    private final ImageInputStream in;
    private final long length;
    private final ByteOrder order;
    private final boolean big;
    private final long first;

    /** A directory, and the offset of the next one or 0. */
    record Link(TagDirectory tags, long next) {}

    TiffInput(ImageInputStream in) throws IOException {
        this.in = in;
        this.length = in.length();
        this.order = bytes(0, 1)[0] == 'M' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        this.big = buffer(2, Short.BYTES).getShort() == BIG;
        this.first = word(buffer(wordBytes(), wordBytes()));
    }

    long first() {
        return first;
    }

    long length() {
        return length;
    }

    ByteOrder order() {
        return order;
    }

    void checkInside(long offset, double count) throws EOFException {
        if (offset < 0 || count < 0 || (double) offset + count > (double) length) {
            throw new EOFException();
        }
    }

    synchronized byte[] bytes(long offset, long count) throws IOException {
        checkInside(offset, (double) count);
        byte[] bytes = new byte[Math.toIntExact(count)];
        in.seek(offset);
        in.readFully(bytes);
        return bytes;
    }

    /** Returns the file for codecs that keep places of their own in it. */
    FileStorage.Bytes shared() {
        return new FileStorage.Bytes() {
            @Override
            public long length() {
                return length;
            }

            @Override
            public void read(long position, ByteBuffer into) throws IOException {
                into.put(bytes(position, into.remaining()));
            }

            @Override
            public void close() {}
        };
    }

    /** Reads a directory with all its values. */
    TagDirectory directory(long offset) throws IOException {
        return link(offset, Integer.MAX_VALUE).tags();
    }

    /** Reads a directory without the tags whose values take more than the given bytes. */
    Link link(long offset, int maxValueBytes) throws IOException {
        int countBytes = big ? Long.BYTES : Short.BYTES;
        ByteBuffer head = buffer(offset, countBytes);
        long count = big ? head.getLong() : head.getChar();
        if (count < 0 || count > MAX_TAGS) {
            throw damaged("a directory claims " + count + " tags");
        }
        ByteBuffer table = buffer(offset + countBytes, count * (Integer.BYTES + 2L * wordBytes()) + wordBytes());
        TagDirectory tags = new TagDirectory();
        // Tags may share their values, so the file's length alone does not bound their sum.
        long budget = Math.min(2 * length, Runtime.getRuntime().maxMemory() / 4);
        for (int i = 0; i < count; i++) {
            int tag = table.getChar();
            int type = table.getChar();
            double size = (double) word(table) * TiffField.size(type);
            int inline = table.position();
            long pointer = word(table);
            if (size > wordBytes()) {
                checkInside(pointer, size);
            }
            if (size <= 0 || size > maxValueBytes || tags.has(tag)) {
                continue;
            }
            // Layers can be larger than the picture, and only their presence matters.
            int wanted = tag == Tags.PHOTOSHOP_LAYERS ? TiffField.size(type) : (int) size;
            budget -= wanted;
            if (budget < 0) {
                throw damaged("the tags of one page are larger than the file, or than a quarter of Java's memory");
            }
            byte[] values = size > wordBytes() ? bytes(pointer, wanted) : new byte[wanted];
            if (size <= wordBytes()) {
                table.get(inline, values);
            }
            // IPTC records are bytes, though Photoshop calls them longs.
            tags.put(tag, TiffField.of(tag == Tags.IPTC ? TiffField.UNDEFINED : type, values, order));
        }
        return new Link(tags, word(table));
    }

    /** Returns where the values of a tag lie, which a directory has and which are too long to lie in it. */
    long valueOffset(long directory, int tag) throws IOException {
        long entry = directory + (big ? Long.BYTES : Short.BYTES);
        while (buffer(entry, Short.BYTES).getChar() != tag) {
            entry += Integer.BYTES + 2L * wordBytes();
        }
        return word(buffer(entry + Integer.BYTES + wordBytes(), wordBytes()));
    }

    static FileProblem damaged(String how) {
        return new FileProblem("The TIFF file is damaged: " + how + ".");
    }

    private ByteBuffer buffer(long offset, long count) throws IOException {
        return ByteBuffer.wrap(bytes(offset, count)).order(order);
    }

    private long word(ByteBuffer from) {
        return big ? from.getLong() : Integer.toUnsignedLong(from.getInt());
    }

    private int wordBytes() {
        return big ? Long.BYTES : Integer.BYTES;
    }
}
