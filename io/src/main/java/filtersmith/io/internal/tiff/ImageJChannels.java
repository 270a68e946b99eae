package filtersmith.io.internal.tiff;

import filtersmith.io.internal.StackChannel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Turns ImageJ's labels, tables and ranges into channels, and back. */
final class ImageJChannels {
    private static final int ENTRIES = 256;
    private static final int RANGE_BYTES = 2 * Double.BYTES;

    private ImageJChannels() {}

    /**
     * Returns the channels of a stack, or none if it says nothing of them.
     *
     * @param shown the display range in its description
     * @param channelOf gives the channel of a page
     */
    static List<StackChannel> read(ImageJExtras extras, int count, List<Double> shown, IntUnaryOperator channelOf) {
        List<byte[]> tables = extras.get(ImageJExtras.TABLES);
        byte[] ranges = extras.get(ImageJExtras.RANGES).stream().findFirst().orElse(new byte[0]);
        ByteBuffer limits = ByteBuffer.wrap(ranges).order(ByteOrder.LITTLE_ENDIAN);
        Map<Integer, String> names = names(extras, channelOf);
        List<StackChannel> channels = IntStream.range(0, count)
                .mapToObj(i -> new StackChannel(
                        names.getOrDefault(i, ""),
                        i < tables.size() ? colour(tables.get(i)) : OptionalInt.empty(),
                        i < ranges.length / RANGE_BYTES
                                ? List.of(
                                        limits.getDouble(i * RANGE_BYTES),
                                        limits.getDouble(i * RANGE_BYTES + Double.BYTES))
                                : shown))
                .toList();
        return channels.stream().allMatch(StackChannel::saysNothing) ? List.of() : channels;
    }

    /** Returns whether channels hold all that the extras say. */
    static boolean areAll(ImageJExtras extras, IntUnaryOperator channelOf) {
        return extras.without(ImageJExtras.LABELS, ImageJExtras.TABLES, ImageJExtras.RANGES)
                        .parts()
                        .isEmpty()
                && extras.get(ImageJExtras.TABLES).stream()
                        .allMatch(table -> colour(table).isPresent())
                && (extras.get(ImageJExtras.LABELS).isEmpty()
                        || !names(extras, channelOf).isEmpty());
    }

    /** Labels are names if the pages of each channel have the same. */
    private static Map<Integer, String> names(ImageJExtras extras, IntUnaryOperator channelOf) {
        Map<Integer, String> names = new HashMap<>();
        List<byte[]> labels = extras.get(ImageJExtras.LABELS);
        for (int page = 0; page < labels.size(); page++) {
            String label = new String(labels.get(page), StandardCharsets.UTF_16LE);
            if (!names.computeIfAbsent(channelOf.applyAsInt(page), channel -> label)
                    .equals(label)) {
                return Map.of();
            }
        }
        return names;
    }

    /** Returns the colour of a table that rises evenly from black. */
    private static OptionalInt colour(byte[] table) {
        if (table.length != 3 * ENTRIES) {
            return OptionalInt.empty();
        }
        int colour = IntStream.rangeClosed(1, 3)
                .map(part -> Byte.toUnsignedInt(table[part * ENTRIES - 1]))
                .reduce(0, (a, b) -> a << 8 | b);
        byte[] even = table(colour);
        return IntStream.range(0, table.length)
                        .allMatch(i -> Math.abs(Byte.toUnsignedInt(table[i]) - Byte.toUnsignedInt(even[i])) <= 1)
                ? OptionalInt.of(colour)
                : OptionalInt.empty();
    }

    private static byte[] table(int colour) {
        byte[] table = new byte[3 * ENTRIES];
        for (int i = 0; i < table.length; i++) {
            table[i] = (byte) (((colour >> (16 - i / ENTRIES * 8)) & 255) * (i % ENTRIES) / (ENTRIES - 1));
        }
        return table;
    }

    /** Adds channels to a first page that has ImageJ's description. */
    static void putInto(TagDirectory first, List<StackChannel> channels, int pages, IntUnaryOperator channelOf) {
        ImageJExtras extras = ImageJExtras.NONE;
        String lines = channels.size() > 1 ? "mode=composite\n" : "";
        if (channels.stream().anyMatch(channel -> !channel.name().isEmpty())) {
            extras = extras.with(
                    ImageJExtras.LABELS,
                    IntStream.range(0, pages)
                            .mapToObj(page -> channels.get(channelOf.applyAsInt(page))
                                    .name()
                                    .getBytes(StandardCharsets.UTF_16LE))
                            .toList());
        }
        if (channels.stream().anyMatch(channel -> channel.colour().isPresent())) {
            extras = extras.with(
                    ImageJExtras.TABLES,
                    channels.stream()
                            .map(channel -> table(channel.colour().orElse(0xFFFFFF)))
                            .toList());
        }
        if (channels.stream().noneMatch(channel -> channel.range().isEmpty())) {
            ByteBuffer ranges =
                    ByteBuffer.allocate(channels.size() * RANGE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            channels.forEach(channel -> channel.range().forEach(ranges::putDouble));
            extras = extras.with(ImageJExtras.RANGES, List.of(ranges.array()));
            lines += "min=" + channels.get(0).range().get(0) + "\nmax="
                    + channels.get(0).range().get(1) + "\n";
        }
        extras.putInto(first);
        first.put(Tags.DESCRIPTION, TiffField.text(first.text(Tags.DESCRIPTION) + lines));
    }
}
