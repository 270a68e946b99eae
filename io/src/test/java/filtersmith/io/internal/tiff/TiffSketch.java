package filtersmith.io.internal.tiff;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Builds TIFF files by hand, with none of the code under test. */
final class TiffSketch {
    private final Map<Integer, Object> tags = new TreeMap<>();
    private final List<byte[]> blocks = new ArrayList<>();

    /** A value of type RATIONAL. */
    record Fraction(int numerator, int denominator) {}

    TiffSketch(int width, int height, int bands, int bits, int photometric) {
        tag(256, width).tag(257, height).tag(277, bands).tag(262, photometric);
        tag(258, IntStream.generate(() -> bits).limit(bands).toArray());
    }

    static TiffSketch gray(int... row) {
        return new TiffSketch(row.length, 1, 1, 8, 1).block(bytes(row));
    }

    static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        IntStream.range(0, values.length).forEach(i -> bytes[i] = (byte) values[i]);
        return bytes;
    }

    static byte[] floats(float... values) {
        byte[] bytes = new byte[values.length * Float.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
        return bytes;
    }

    /** Packs one row, the highest bit first. */
    static byte[] packed(int bits, long... values) {
        byte[] bytes = new byte[(values.length * bits + 7) / 8];
        for (int bit = 0; bit < values.length * bits; bit++) {
            bytes[bit / 8] |= (byte) (((values[bit / bits] >> (bits - 1 - bit % bits)) & 1) << (7 - bit % 8));
        }
        return bytes;
    }

    TiffSketch tag(int tag, int... values) {
        return value(tag, values);
    }

    /** Takes text, bytes, doubles or a fraction. */
    TiffSketch value(int tag, Object value) {
        tags.put(tag, value);
        return this;
    }

    /** Adds a strip or tile. An empty one is left out of the file. */
    TiffSketch block(byte[] data) {
        blocks.add(data);
        return this;
    }

    byte[] file() {
        return file(ByteOrder.LITTLE_ENDIAN, this);
    }

    /** Each page's values come first, then its directory, and its blocks last. */
    static byte[] file(ByteOrder order, TiffSketch... pages) {
        ByteBuffer file = ByteBuffer.allocate(1 << 17).order(order);
        file.putShort((short) (order == ByteOrder.BIG_ENDIAN ? 0x4D4D : 0x4949))
                .putShort((short) 42)
                .putInt(0);
        int link = 4;
        for (TiffSketch page : pages) {
            int start = file.position();
            page.write(file, link, 0);
            int blocksStart = file.position();
            link = page.write(file.position(start), link, blocksStart);
            page.blocks.forEach(file::put);
        }
        byte[] bytes = new byte[file.position()];
        file.get(0, bytes);
        return bytes;
    }

    private int write(ByteBuffer file, int link, int blocksStart) {
        int[] offsets = new int[blocks.size()];
        for (int i = 0, at = blocksStart; i < offsets.length; at += blocks.get(i++).length) {
            offsets[i] = blocks.get(i).length == 0 ? 0 : at;
        }
        boolean tiled = tags.containsKey(322);
        tag(tiled ? 324 : 273, offsets);
        tag(tiled ? 325 : 279, blocks.stream().mapToInt(block -> block.length).toArray());
        ByteBuffer table = ByteBuffer.allocate(2 + 12 * tags.size()).order(file.order());
        table.putShort((short) tags.size());
        tags.forEach((tag, value) -> {
            int start = file.position();
            int type = put(
                    file,
                    value,
                    Set.of(256, 257, 273, 279, 322, 323, 324, 325, 330, 32997, 50838)
                            .contains(tag));
            int length = file.position() - start;
            int count = length / Map.of(3, 2, 4, 4, 5, 8, 12, 8).getOrDefault(type, 1);
            table.putShort(tag.shortValue()).putShort((short) type).putInt(count);
            table.putInt(length > 4 ? start : file.getInt(start));
            file.position(file.position() + 4);
        });
        file.putInt(link, file.position()).put(table.flip()).putInt(0);
        return file.position() - 4;
    }

    private static int put(ByteBuffer file, Object value, boolean wide) {
        if (value instanceof int[] numbers) {
            Arrays.stream(numbers).forEach(wide ? file::putInt : number -> file.putShort((short) number));
            return wide ? 4 : 3;
        }
        if (value instanceof double[] numbers) {
            Arrays.stream(numbers).forEach(file::putDouble);
            return 12;
        }
        if (value instanceof Fraction fraction) {
            file.putInt(fraction.numerator).putInt(fraction.denominator);
            return 5;
        }
        file.put(value instanceof byte[] bytes ? bytes : (value + "\0").getBytes(StandardCharsets.UTF_8));
        return value instanceof byte[] ? 1 : 2;
    }
}
