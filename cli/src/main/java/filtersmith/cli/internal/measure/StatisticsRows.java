package filtersmith.cli.internal.measure;

import filtersmith.Image;
import filtersmith.Totals;
import filtersmith.filters.Percentiles;
import filtersmith.filters.Statistics;
import filtersmith.internal.backend.Rows;
import filtersmith.io.CsvTable;
import filtersmith.io.Page;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A row for each band, which also compares it with that of a spare input. */
public record StatisticsRows(List<Double> percents) implements TableKind {
    /** Has no percentiles unless some are asked for. */
    private record BandSummary(Statistics statistics, List<Totals<Image>> percentiles) {}

    @Override
    public List<String> columns() {
        return List.of("channel", "count", "min", "max", "mean", "deviation", "sum");
    }

    @Override
    public void measure(Subject subject, Optional<Consumer<Page>> drawing, Rows rows) throws IOException {
        Page page = subject.result();
        List<Image> bands = subject.bandsOf(page);
        List<Page> spare = subject.spare(page);
        Optional<Likeness> comparison =
                spare.isEmpty() ? Optional.empty() : Optional.of(Likeness.of(subject, page, bands, spare.get(0)));
        List<BandSummary> summaries = subject.measure(bands, bands.size(), (given, band) -> summary(given.get(band)));
        for (int band = 0; band < bands.size(); band++) {
            Map<String, Object> row = new LinkedHashMap<>();
            row.put("channel", band);
            try (Statistics all = summaries.get(band).statistics) {
                row.putAll(Map.of(
                        "count",
                        all.count(),
                        "min",
                        all.min(),
                        "max",
                        all.max(),
                        "mean",
                        all.mean(),
                        "deviation",
                        all.deviation(),
                        "sum",
                        all.sum()));
            }
            for (Totals<Image> percentiles : summaries.get(band).percentiles) {
                double[] values = percentiles.toDoubles();
                for (int i = 0; i < values.length; i++) {
                    row.put("p" + CsvTable.number(percents.get(i)), values[i]);
                }
            }
            if (comparison.isPresent()) {
                comparison.get().addTo(row, band);
            }
            rows.add(row);
        }
    }

    private BandSummary summary(Image band) {
        double[] wanted = percents.stream().mapToDouble(percent -> percent).toArray();
        return new BandSummary(
                Statistics.of(band), wanted.length == 0 ? List.of() : List.of(Percentiles.of(band, wanted)));
    }
}
