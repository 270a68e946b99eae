package filtersmith.cli.internal.measure;

import filtersmith.Image;
import filtersmith.Measured;
import filtersmith.Measurement;
import filtersmith.MeasuringFilter;
import filtersmith.Region;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.KernelFit;
import filtersmith.internal.backend.Rows;
import filtersmith.io.Page;
import filtersmith.io.ValidSamples;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.FilterDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a user's measuring kernel gathers: a row for each channel, or for each of its bins. */
public record KernelRows(MeasuringFilter<?> kernel) implements TableKind {
    /** An accumulator of such a name gets an underscore. */
    static final Set<String> OTHER_COLUMNS = Set.of("file", "page", "plane", "channel", "bin");

    @Override
    public List<String> columns() {
        List<AccumulatorDefinition> accumulators =
                kernel.definition().kernels().get(0).accumulators();
        boolean hasBins = accumulators.stream().anyMatch(AccumulatorDefinition::isBinned);
        return Stream.concat(
                        hasBins ? Stream.of("channel", "bin") : Stream.of("channel"),
                        accumulators.stream().flatMap(Gathered::columnsOf))
                .toList();
    }

    @Override
    public void measure(Subject subject, Optional<Consumer<Page>> drawing, Rows rows) throws IOException {
        Page result = subject.result();
        List<Page> pages =
                Stream.concat(Stream.of(result), subject.spare(result).stream()).toList();
        List<ValidSamples> valid = pages.stream().map(subject::samplesOf).toList();
        int band = 0;
        for (int part = 0; part < result.images().size(); part++) {
            List<Image> inputs = inputs(pages, part, subject);
            int bands = Math.min(3, inputs.get(0).layout().channels());
            FilterDefinition definition = kernel.definition();
            int channels = definition.output().layoutIn(inputs.get(0).layout()).filteredChannels();
            boolean byBand = channels == bands
                    && definition.kernels().stream()
                            .noneMatch(each -> each.traits().namesChannels());
            Map<BitSet, List<List<Gathered>>> known = new HashMap<>();
            for (int channel = 0; channel < channels; channel++) {
                BitSet skipped =
                        byBand ? skipped(valid, band + channel, 1, inputs) : skipped(valid, band, bands, inputs);
                addRows(
                        known.computeIfAbsent(skipped, same -> gather(inputs, same, channels))
                                .get(channel),
                        band + channel,
                        rows);
            }
            band += bands;
        }
    }

    private List<Image> inputs(List<Page> pages, int part, Subject subject) {
        List<Image> inputs = new ArrayList<>();
        for (Page page : pages) {
            Image own = page.images().get(Math.min(part, page.images().size() - 1));
            inputs.add(
                    inputs.isEmpty()
                            ? KernelFit.fitted(
                                    own, kernel.definition(), page.metadata().white(), subject::own)
                            : own);
        }
        return inputs;
    }

    /** Returns the pixels at which the kernel would read something missing in these bands. A gray input serves all. */
    private BitSet skipped(List<ValidSamples> valid, int first, int count, List<Image> inputs) {
        BitSet skipped = new BitSet();
        for (int input = 0; input < valid.size(); input++) {
            ValidSamples samples = valid.get(input);
            BitSet missing = new BitSet();
            IntStream.range(first, first + count)
                    .forEach(band -> missing.or(
                            samples.missing(Math.min(band, samples.bands().size() - 1))));
            if (missing.isEmpty()) {
                continue;
            }
            if (!kernel.isLocal()) {
                throw new Failure(
                        "It has no-data or transparent pixels, which only a kernel of windows can be kept from,"
                                + " with no @X, @Y or size. Change "
                                + kernel.definition().name()
                                + ", crop those pixels away, or give --alpha drop to count transparent ones.");
            }
            skipped.or(ValidRegions.reading(
                    missing, kernel.footprint(input).orElseThrow(), kernel.border(), inputs.get(input)));
        }
        return skipped;
    }

    /** Windows on a region read their real neighbours, so the regions together give what their pixels would in the whole. */
    private List<List<Gathered>> gather(List<Image> inputs, BitSet skipped, int channels) {
        List<AccumulatorDefinition> accumulators =
                kernel.definition().kernels().get(0).accumulators();
        List<List<Gathered>> all = Stream.generate(
                        () -> accumulators.stream().map(Gathered::new).toList())
                .limit(channels)
                .toList();
        for (Region region : ValidRegions.around(skipped, inputs.get(0).size())) {
            List<Measured<?>> parts = measured(inputs, region);
            for (int channel = 0; channel < channels; channel++) {
                for (int index = 0; index < parts.size(); index++) {
                    all.get(channel).get(index).add(parts.get(index).channel(channel), region);
                }
            }
        }
        return all;
    }

    private List<Measured<?>> measured(List<Image> inputs, Region region) {
        List<Image> parts = inputs.stream()
                .map(image -> image.roi(region.x(), region.y(), region.width(), region.height()))
                .toList();
        return List.copyOf(((Measurement<?>) kernel.run(parts)).parts());
    }

    private static void addRows(List<Gathered> all, int channel, Rows rows) throws IOException {
        int bins = all.stream().mapToInt(Gathered::bins).max().orElse(0);
        for (int bin = 0; bin < Math.max(1, bins); bin++) {
            Map<String, Object> row =
                    new LinkedHashMap<>(bins > 0 ? Map.of("channel", channel, "bin", bin) : Map.of("channel", channel));
            for (Gathered gathered : all) {
                gathered.addTo(row, bin);
            }
            rows.add(row);
        }
    }
}
