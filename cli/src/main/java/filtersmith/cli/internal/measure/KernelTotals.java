package filtersmith.cli.internal.measure;

import static java.util.Objects.requireNonNull;

import filtersmith.spi.AccumulatorDefinition;
import java.io.IOException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** All that a measuring kernel has gathered in a page, or in a part of one, and the rows that this makes. */
final class KernelTotals implements Serializable {
    private static final long serialVersionUID = 1;

    /** An accumulator of such a name gets an underscore. */
    static final Set<String> OTHER_COLUMNS = Set.of("file", "page", "plane", "channel", "bin");

    /** A channel of what the kernel gives for one image of a page. */
    private record PartChannel(int firstBand, int channel) implements Serializable {}

    private final LinkedHashMap<PartChannel, List<Gathered>> all = new LinkedHashMap<>();

    static List<String> columnsOf(List<AccumulatorDefinition> accumulators) {
        boolean hasBins = accumulators.stream().anyMatch(AccumulatorDefinition::isBinned);
        return Stream.concat(
                        hasBins ? Stream.of("channel", "bin") : Stream.of("channel"),
                        accumulators.stream().flatMap(Gathered::columnsOf))
                .toList();
    }

    /** Returns what each accumulator has of one channel, which has rows from now on. */
    List<Gathered> of(int firstBand, int channel, List<AccumulatorDefinition> accumulators) {
        return all.computeIfAbsent(
                new PartChannel(firstBand, channel),
                unused -> accumulators.stream().map(Gathered::new).toList());
    }

    /** Adds the totals of another part of the same page, and returns these. */
    KernelTotals with(KernelTotals others) {
        all.forEach((channel, own) -> {
            List<Gathered> theirs = requireNonNull(others.all.get(channel));
            for (int index = 0; index < own.size(); index++) {
                own.get(index).add(theirs.get(index));
            }
        });
        return this;
    }

    void addTo(TableKind.Rows rows) throws IOException {
        for (Map.Entry<PartChannel, List<Gathered>> each : all.entrySet()) {
            int channel = each.getKey().firstBand + each.getKey().channel;
            int bins = each.getValue().stream().mapToInt(Gathered::bins).max().orElse(0);
            for (int bin = 0; bin < Math.max(1, bins); bin++) {
                Map<String, Object> row = new LinkedHashMap<>(
                        bins > 0 ? Map.of("channel", channel, "bin", bin) : Map.of("channel", channel));
                for (Gathered gathered : each.getValue()) {
                    gathered.addTo(row, bin);
                }
                rows.add(row);
            }
        }
    }
}
