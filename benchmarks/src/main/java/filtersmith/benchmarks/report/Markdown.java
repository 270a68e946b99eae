package filtersmith.benchmarks.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** A table in Markdown. */
final class Markdown {
    private final StringBuilder text = new StringBuilder();

    Markdown(String... header) {
        row(header);
        text.append('|')
                .append(String.join("", Collections.nCopies(header.length, "---|")))
                .append('\n');
    }

    /** Returns a table with a row for each filter and a column for each variant. */
    static String byVariant(List<Result> results, Function<Result, String> cell) {
        List<String> variants = results.stream().map(Result::variant).distinct().toList();
        List<String> header = new ArrayList<>(List.of("Filter"));
        header.addAll(variants);
        Markdown table = new Markdown(header.toArray(String[]::new));
        for (String filter : results.stream().map(Result::filter).distinct().toList()) {
            List<String> row = new ArrayList<>(List.of(filter));
            for (String variant : variants) {
                row.add(results.stream()
                        .filter(result -> result.filter().equals(filter)
                                && result.variant().equals(variant))
                        .map(cell)
                        .findFirst()
                        .orElse(""));
            }
            table.row(row.toArray(String[]::new));
        }
        return table.toString();
    }

    void row(String... cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
