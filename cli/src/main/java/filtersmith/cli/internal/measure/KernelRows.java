package filtersmith.cli.internal.measure;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.Measured;
import filtersmith.Measurement;
import filtersmith.MeasuringFilter;
import filtersmith.Place;
import filtersmith.Region;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.KernelFit;
import filtersmith.internal.backend.Rows;
import filtersmith.io.Page;
import filtersmith.io.ValidSamples;
import filtersmith.spi.AccumulatorDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a user's measuring kernel gathers: a row for each channel, or for each of its bins. */
public record KernelRows(MeasuringFilter<?> kernel) implements TableKind {

    @Override
    public List<String> columns() {
        return KernelTotals.columnsOf(accumulators());
    }

    private List<AccumulatorDefinition> accumulators() {
        return kernel.definition().kernels().get(0).accumulators();
    }

    @Override
    public void measure(Subject subject, Optional<Consumer<Page>> drawing, Rows rows) throws IOException {
        Page result = subject.result();
        List<Page> pages =
                Stream.concat(Stream.of(result), subject.spare(result).stream()).toList();
        KernelTotals all = new KernelTotals();
        Optional<StreamedPages> streamed = subject.streamed();
        if (streamed.isEmpty()) {
            gather(pages, subject, new Place(0, 0), new BitSet(), all);
        } else if (kernel.isLocal() && kernel.border().mode() != Border.Mode.WRAP) {
            all = streamed.get()
                    .samples()
                    .gather(
                            Subject.sizeOf(result),
                            area -> gatherByRows(pages, subject, streamed.get(), area),
                            KernelTotals::with);
        } else {
            gatherInTiles(pages, subject, streamed.get(), all);
        }
        all.addTo(rows);
    }

    /** Takes pages, or a part of them from a corner on, whose pixels in the halo are only read. */
    private void gather(List<Page> pages, Subject subject, Place corner, BitSet halo, KernelTotals all) {
        List<ValidSamples> valid = pages.stream().map(subject::samplesOf).toList();
        int band = 0;
        for (int part = 0; part < pages.get(0).images().size(); part++) {
            List<Image> inputs = fitted(images(pages, part), pages.get(0), subject::own);
            int bands = Math.min(3, inputs.get(0).layout().channels());
            int channels = channelsFor(inputs.get(0));
            boolean byBand = channels == bands
                    && kernel.definition().kernels().stream()
                            .noneMatch(each -> each.traits().namesChannels());
            Map<BitSet, Map<Integer, List<Gathered>>> alike = new HashMap<>();
            for (int channel = 0; channel < channels; channel++) {
                BitSet skipped =
                        byBand ? skipped(valid, band + channel, 1, inputs) : skipped(valid, band, bands, inputs);
                skipped.or(halo);
                alike.computeIfAbsent(skipped, same -> new HashMap<>())
                        .put(channel, all.of(band, channel, accumulators()));
            }
            // Windows on a region read their real neighbours, so the regions together give what their pixels would in
            // the whole.
            alike.forEach((skipped, totals) -> ValidRegions.around(
                            skipped, inputs.get(0).size())
                    .forEach(region -> add(
                            measured(inputs.stream()
                                    .map(image -> image.roi(region.x(), region.y(), region.width(), region.height()))
                                    .toList()),
                            new Region(
                                    corner.x() + region.x(), corner.y() + region.y(), region.width(), region.height()),
                            totals)));
            band += bands;
        }
    }

    private KernelTotals gatherByRows(List<Page> pages, Subject subject, StreamedPages streamed, Region area)
            throws IOException {
        KernelTotals all = new KernelTotals();
        Image like = pages.get(0).images().get(0);
        int reach = IntStream.range(0, pages.size())
                .mapToObj(input -> kernel.footprint(input).orElseThrow())
                .mapToInt(window -> Math.max(window.width(), window.height()))
                .max()
                .orElseThrow();
        int left = Math.max(0, area.x() - reach);
        int width = (int) Math.min(like.width(), (long) area.x() + area.width() + reach) - left;
        int end = area.y() + area.height();
        int rows = Math.max(reach, streamed.rowsAtOnce(pages) - 2 * reach);
        for (long y = area.y(); y < end; y += rows) {
            long below = Math.min(end, y + rows);
            int top = (int) Math.max(0, y - reach);
            int height = (int) Math.min(like.height(), below + reach) - top;
            BitSet halo = new BitSet();
            halo.set(0, width * height);
            for (int row = (int) y - top; row < below - top; row++) {
                int first = row * width + area.x() - left;
                halo.clear(first, first + area.width());
            }
            List<Page> parts = new ArrayList<>();
            try {
                for (Page page : pages) {
                    parts.add(streamed.rasterOf(page).read(new Region(left, top, width, height), like.device()));
                }
                try (Subject part = subject.ofPart(parts.get(0))) {
                    gather(parts, part, new Place(left, top), halo, all);
                }
            } finally {
                parts.forEach(Page::close);
            }
            streamed.reached((double) (top + height) / like.height());
        }
        return all;
    }

    private void gatherInTiles(List<Page> pages, Subject subject, StreamedPages streamed, KernelTotals all)
            throws IOException {
        for (Page page : pages) {
            if (streamed.samples().lacksSamples(page)) {
                throw cannotSkip();
            }
        }
        int band = 0;
        for (int part = 0; part < pages.get(0).images().size(); part++) {
            List<Image> inputs = images(pages, part);
            Map<Integer, List<Gathered>> totals = new HashMap<>();
            for (int channel = 0; channel < channelsFor(inputs.get(0)); channel++) {
                totals.put(channel, all.of(band, channel, accumulators()));
            }
            add(
                    subject.measure(inputs, 1, (given, only) -> measured(fitted(given, pages.get(0), made -> made)))
                            .get(0),
                    new Region(0, 0, inputs.get(0).width(), inputs.get(0).height()),
                    totals);
            band += Math.min(3, inputs.get(0).layout().channels());
        }
    }

    private int channelsFor(Image input) {
        return kernel.definition().output().layoutIn(input.layout()).filteredChannels();
    }

    private static void add(List<Measured<?>> parts, Region region, Map<Integer, List<Gathered>> totals) {
        totals.forEach((channel, gathered) -> {
            for (int index = 0; index < parts.size(); index++) {
                gathered.get(index).add(parts.get(index).channel(channel), region);
            }
        });
    }

    private static List<Image> images(List<Page> pages, int part) {
        return pages.stream()
                .map(page -> page.images().get(Math.min(part, page.images().size() - 1)))
                .toList();
    }

    private List<Image> fitted(List<Image> images, Page first, UnaryOperator<Image> owner) {
        List<Image> inputs = new ArrayList<>(images);
        inputs.set(
                0,
                KernelFit.fitted(
                        images.get(0), kernel.definition(), first.metadata().white(), owner));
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
                throw cannotSkip();
            }
            skipped.or(ValidRegions.reading(
                    missing, kernel.footprint(input).orElseThrow(), kernel.border(), inputs.get(input)));
        }
        return skipped;
    }

    private Failure cannotSkip() {
        if (kernel.isLocal()) {
            return new Failure("It has no-data or transparent pixels, and is too large to be measured around them with"
                    + " --border wrap. Give another border, or a larger --budget.");
        }
        return new Failure("It has no-data or transparent pixels, which only a kernel of windows can be kept from,"
                + " with no @X, @Y or size. Change " + kernel.definition().name()
                + ", crop those pixels away, or give --alpha drop to count transparent ones.");
    }

    private List<Measured<?>> measured(List<Image> inputs) {
        return List.copyOf(((Measurement<?>) kernel.run(inputs)).parts());
    }
}
