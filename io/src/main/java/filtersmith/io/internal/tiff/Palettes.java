package filtersmith.io.internal.tiff;

import filtersmith.io.DisplayTable;
import filtersmith.io.Metadata;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.pixels.Picture;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a table that only shows data from the palette of a picture, whose indices mean nothing. */
final class Palettes {
    /** The largest step between neighbours in a table such as viridis or fire, as a share of white. */
    private static final double SMOOTH_STEP = 1.0 / 16;

    private static final int WHITE = 65_535;
    private static final int BYTE_VALUES = 256;

    private Palettes() {}

    /** Returns the page's table, if it has an entry for each value. */
    static Optional<DisplayTable> of(TagDirectory tags, SampleCoding coding) {
        List<Integer> stored = tags.integers(Tags.COLOUR_MAP);
        int size = stored.size() / 3;
        if (coding.format() != SampleCoding.UNSIGNED || coding.bits() > 16 || size < 1 << coding.bits()) {
            return Optional.empty();
        }
        // Old writers store bytes, and libtiff guesses so too.
        int factor = Collections.max(stored) < BYTE_VALUES ? 257 : 1;
        List<Integer> all =
                stored.stream().map(value -> (value * factor) & WHITE).toList();
        int used = 1 << coding.bits();
        return Optional.of(new DisplayTable(
                all.subList(0, used), all.subList(size, size + used), all.subList(2 * size, 2 * size + used)));
    }

    /** Returns the tag for a table, with an entry for each value of the given bits. */
    static TiffField toField(DisplayTable table, int bits) {
        return TiffField.shorts(Stream.of(table.red(), table.green(), table.blue())
                .flatMap(colour -> resized(colour, 1 << bits).stream())
                .toList());
    }

    /** Returns data with its table, or else the colours of a picture. */
    static HostPage interpret(Picture indices, DisplayTable table, boolean measured) {
        List<List<Integer>> colours = List.of(table.red(), table.green(), table.blue());
        boolean gray = table.red().equals(table.green()) && table.red().equals(table.blue());
        int size = table.red().size();
        if (gray
                && size == BYTE_VALUES
                && IntStream.range(0, size).allMatch(i -> table.red().get(i) >> 8 == i)) {
            return new HostPage(indices, Metadata.NONE);
        }
        if (measured
                || size > BYTE_VALUES
                || !indices.bands().areUsual()
                || (size == BYTE_VALUES && colours.stream().allMatch(Palettes::isSmooth))) {
            int values = indices.type().highest() + 1;
            DisplayTable full = new DisplayTable(
                    resized(table.red(), values), resized(table.green(), values), resized(table.blue(), values));
            return new HostPage(indices, Metadata.NONE.withDisplayTable(full));
        }
        Picture shown = gray ? indices : indices.hasAlpha() ? indices.select(0, 0, 0, 1) : indices.select(0, 0, 0);
        byte[] samples = shown.array();
        for (int band = 0; band < (gray ? 1 : 3); band++) {
            int[] colour =
                    colours.get(band).stream().mapToInt(value -> value >> 8).toArray();
            for (int i = band; i < samples.length; i += shown.channels()) {
                samples[i] = (byte) colour[Byte.toUnsignedInt(samples[i])];
            }
        }
        return new HostPage(shown, Metadata.NONE);
    }

    private static boolean isSmooth(List<Integer> colour) {
        return IntStream.range(1, colour.size())
                .allMatch(i -> Math.abs(colour.get(i) - colour.get(i - 1)) <= SMOOTH_STEP * WHITE);
    }

    private static List<Integer> resized(List<Integer> colour, int size) {
        return IntStream.range(0, size)
                .mapToObj(i -> i < colour.size() ? colour.get(i) : 0)
                .toList();
    }
}
