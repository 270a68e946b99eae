package filtersmith.io.internal.tiff;

import filtersmith.io.internal.Findings;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What ImageJ keeps beside its description: labels, the ranges and tables of channels, selections and notes.
 *
 * @param parts the entries of each kind, little-endian, under the four letters of the kind
 */
record ImageJExtras(Map<String, List<byte[]>> parts) {
    static final ImageJExtras NONE = new ImageJExtras(Map.of());
    static final String INFO = "info";
    static final String PROPERTIES = "prop";
    static final String LABELS = "labl";
    static final String RANGES = "rang";
    static final String TABLES = "luts";
    static final String SELECTION = "roi ";
    static final String OVERLAY = "over";

    private static final String MAGIC = "IJIJ";
    private static final int KIND_BYTES = 8;

    static ImageJExtras of(TagDirectory tags, ByteOrder order, Findings findings) {
        List<Integer> lengths = tags.integers(Tags.IMAGEJ_LENGTHS);
        Optional<TiffField> field = tags.field(Tags.IMAGEJ_EXTRAS);
        if (lengths.isEmpty() || field.isEmpty()) {
            return NONE;
        }
        ByteBuffer all = field.get().bytes().duplicate().order(order);
        Iterator<Integer> sizes = lengths.iterator();
        Map<String, List<byte[]>> parts = new LinkedHashMap<>();
        try {
            ByteBuffer header = ByteBuffer.wrap(next(all, sizes)).order(order);
            boolean known = letters(header.getInt()).equals(MAGIC);
            while (known && header.remaining() >= KIND_BYTES) {
                String kind = letters(header.getInt());
                List<byte[]> entries = new ArrayList<>();
                for (int count = header.getInt(); count > 0; count--) {
                    byte[] entry = next(all, sizes);
                    SampleCoding.swapBytes(entry, order == ByteOrder.BIG_ENDIAN ? unitBytes(kind) : 1);
                    entries.add(entry);
                }
                parts.put(kind, entries);
            }
        } catch (NoSuchElementException | IndexOutOfBoundsException | BufferUnderflowException damaged) {
            findings.skip("ImageJ's labels, tables and selections, which are damaged");
            return NONE;
        }
        return new ImageJExtras(parts);
    }

    private static byte[] next(ByteBuffer all, Iterator<Integer> sizes) {
        byte[] entry = new byte[Objects.checkIndex(sizes.next(), all.remaining() + 1)];
        all.get(entry);
        return entry;
    }

    private static int unitBytes(String kind) {
        return switch (kind) {
            case INFO, PROPERTIES, LABELS -> Character.BYTES;
            case RANGES -> Double.BYTES;
            default -> 1;
        };
    }

    private static String letters(int kind) {
        return StandardCharsets.ISO_8859_1
                .decode(ByteBuffer.allocate(4).putInt(0, kind))
                .toString();
    }

    private static int number(String kind) {
        return StandardCharsets.ISO_8859_1.encode(kind).getInt();
    }

    List<byte[]> get(String kind) {
        return parts.getOrDefault(kind, List.of());
    }

    ImageJExtras with(String kind, List<byte[]> entries) {
        Map<String, List<byte[]>> changed = new LinkedHashMap<>(parts);
        changed.put(kind, entries);
        return new ImageJExtras(changed);
    }

    ImageJExtras without(String... kinds) {
        Map<String, List<byte[]>> changed = new LinkedHashMap<>(parts);
        Stream.of(kinds).forEach(changed::remove);
        return new ImageJExtras(changed);
    }

    void putInto(TagDirectory tags) {
        List<String> kinds =
                parts.keySet().stream().filter(kind -> !get(kind).isEmpty()).toList();
        if (kinds.isEmpty()) {
            return;
        }
        byte[] header = new byte[Integer.BYTES + KIND_BYTES * kinds.size()];
        ByteBuffer list = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN).putInt(number(MAGIC));
        List<byte[]> entries = new ArrayList<>(List.of(header));
        for (String kind : kinds) {
            list.putInt(number(kind)).putInt(get(kind).size());
            entries.addAll(get(kind));
        }
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        entries.forEach(all::writeBytes);
        long[] lengths = entries.stream().mapToLong(entry -> entry.length).toArray();
        tags.put(Tags.IMAGEJ_LENGTHS, TiffField.integers(TiffField.LONG, lengths));
        tags.put(Tags.IMAGEJ_EXTRAS, TiffField.of(TiffField.BYTE, all.toByteArray()));
    }
}
