package filtersmith.cli.internal.measure;

import filtersmith.Image;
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
    @Override
    public List<String> columns() {
        return List.of("channel", "count", "min", "max", "mean", "deviation", "sum");
    }

    @Override
    public void measure(Subject subject, Optional<Consumer<Page>> drawing, Rows rows) throws IOException {
        Page page = subject.result();
        List<Image> bands = subject.samplesOf(page).bands();
        Optional<Likeness> comparison =
                subject.spare(page).stream().findFirst().map(reference -> Likeness.of(subject, page, bands, reference));
        for (int band = 0; band < bands.size(); band++) {
            Map<String, Object> row = new LinkedHashMap<>();
            row.put("channel", band);
            try (Statistics all = Statistics.of(bands.get(band))) {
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
            if (!percents.isEmpty()) {
                double[] values = Percentiles.of(
                                bands.get(band),
                                percents.stream()
                                        .mapToDouble(percent -> percent)
                                        .toArray())
                        .toDoubles();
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
}
