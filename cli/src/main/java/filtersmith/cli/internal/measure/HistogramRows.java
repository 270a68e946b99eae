package filtersmith.cli.internal.measure;

import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.Totals;
import filtersmith.filters.Histogram;
import filtersmith.filters.Statistics;
import filtersmith.filters.SubtractFilter;
import filtersmith.internal.backend.Rows;
import filtersmith.io.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A row for each bin of each band.
 *
 * @param bins how many there are, unless that follows from the pixel type
 */
public record HistogramRows(Optional<Integer> bins) implements TableKind {
    private static final int FLOATING_BINS = 256;

    @Override
    public List<String> columns() {
        return List.of("channel", "low", "high", "count");
    }

    @Override
    public void measure(Subject subject, Optional<Consumer<Page>> drawing, Rows rows) throws IOException {
        Page page = subject.result();
        PixelType type = Subject.typeOf(page);
        List<Image> bands = subject.bandsOf(page);
        List<Span> spans = type.isInteger()
                ? Span.ofIntegers(subject, bands, type, Subject.whiteOf(page))
                : Span.ofFinite(subject, bands);
        List<Totals<Image>> histograms = subject.measure(bands, bands.size(), (given, band) -> {
            Span span = spans.get(band);
            int usual = type.isInteger() ? (int) (span.high - span.low) : FLOATING_BINS;
            return Histogram.of(given.get(band), bins.orElse(usual), span.low, span.high);
        });
        for (int channel = 0; channel < bands.size(); channel++) {
            Span span = spans.get(channel);
            long[] counts = histograms.get(channel).toLongs();
            int count = counts.length;
            for (int bin = 0; bin < count; bin++) {
                rows.add(Map.of(
                        "channel",
                        channel,
                        "low",
                        span.edge(bin, count),
                        "high",
                        span.edge(bin + 1, count),
                        "count",
                        counts[bin]));
            }
        }
    }

    private record Span(double low, double high) {
        /** A damaged file may have samples above its white. */
        static List<Span> ofIntegers(Subject subject, List<Image> bands, PixelType type, int white) throws IOException {
            if (white == type.highest()) {
                return Collections.nCopies(bands.size(), new Span(type.lowest(), white + 1.0));
            }
            List<Span> spans = new ArrayList<>();
            for (Statistics all :
                    subject.measure(bands, bands.size(), (given, band) -> Statistics.of(given.get(band)))) {
                try (all) {
                    spans.add(new Span(type.lowest(), (all.max() > white ? type.highest() : white) + 1.0));
                }
            }
            return spans;
        }

        static List<Span> ofFinite(Subject subject, List<Image> bands) throws IOException {
            List<Span> spans = new ArrayList<>();
            for (Statistics finite : subject.measure(bands, bands.size(), (given, band) -> finite(given.get(band)))) {
                try (finite) {
                    spans.add(around(finite));
                }
            }
            return spans;
        }

        /** An infinity less itself is NaN, which statistics leave out. */
        private static Statistics finite(Image band) {
            try (Image zero = SubtractFilter.of().run(List.of(band, band));
                    Image kept = SubtractFilter.of().run(List.of(band, zero))) {
                return Statistics.of(kept);
            }
        }

        /** As in NumPy, a flat band gets a width of 1. */
        private static Span around(Statistics finite) {
            if (finite.count() == 0) {
                return new Span(0, 1);
            }
            double margin = finite.min() == finite.max() ? Math.max(0.5, Math.ulp(finite.min())) : 0;
            return new Span(finite.min() - margin, finite.max() + margin);
        }

        double edge(int index, int bins) {
            return index == bins ? high : low + index * ((high - low) / bins);
        }
    }
}
