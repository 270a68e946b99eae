package filtersmith.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One line of a results file, whose cells hold no commas. */
record Result(List<String> columns, List<String> cells) {
    static List<Result> read(Path file) throws IOException {
        List<List<String>> lines = Files.readAllLines(file).stream()
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        return lines.stream()
                .skip(1)
                .map(cells -> new Result(lines.get(0), cells))
                .toList();
    }

    Result with(String column, String text) {
        List<String> changed = new ArrayList<>(cells);
        changed.set(columns.indexOf(column), text);
        return new Result(columns, changed);
    }

    String text(String column) {
        return cells.get(columns.indexOf(column));
    }

    /** An empty cell is NaN. */
    double number(String column) {
        return text(column).isEmpty() ? Double.NaN : Double.parseDouble(text(column));
    }

    double ratio(String dividend, String divisor) {
        return number(dividend) / number(divisor);
    }

    String filter() {
        return cells.get(0);
    }

    String variant() {
        return text("variant").replace('_', ' ');
    }

    double copies() {
        return ratio("ours_us", "copy_us");
    }

    double timesNpp() {
        return ratio("npp_us", "ours_us");
    }
}
