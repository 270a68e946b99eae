package filtersmith.cli.internal.measure;

import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.cli.internal.steps.HostSamples;
import filtersmith.filters.Histogram;
import filtersmith.filters.Statistics;
import filtersmith.internal.backend.Rows;
import filtersmith.io.Page;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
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
        List<Image> bands = subject.samplesOf(page).bands();
        for (int channel = 0; channel < bands.size(); channel++) {
            Image band = bands.get(channel);
            Span span = type.isInteger() ? Span.ofIntegers(band, type, Subject.whiteOf(page)) : Span.ofFinite(band);
            int count = bins.orElse(type.isInteger() ? (int) (span.high - span.low) : FLOATING_BINS);
            long[] counts = Histogram.of(band, count, span.low, span.high).toLongs();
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
        static Span ofIntegers(Image band, PixelType type, int white) {
            try (Statistics all = Statistics.of(band)) {
                return new Span(type.lowest(), (all.max() > white ? type.highest() : white) + 1.0);
            }
        }

        /** As in NumPy, a flat band gets a width of 1. */
        static Span ofFinite(Image band) {
            DoubleSummaryStatistics finite =
                    HostSamples.of(band).values().filter(Double::isFinite).summaryStatistics();
            if (finite.getCount() == 0) {
                return new Span(0, 1);
            }
            double margin = finite.getMin() == finite.getMax() ? Math.max(0.5, Math.ulp(finite.getMin())) : 0;
            return new Span(finite.getMin() - margin, finite.getMax() + margin);
        }

        double edge(int index, int bins) {
            return index == bins ? high : low + index * ((high - low) / bins);
        }
    }
}
