package filtersmith.benchmarks.gpu;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A CSV file of results, which is also printed as it grows. */
final class Table {
    private final Path file;
    private final List<String> lines = new ArrayList<>();

    Table(Path file, String header) {
        this.file = file;
        append(header);
    }

    /** A NaN leaves its cell empty. */
    void add(Object... cells) {
        append(Arrays.stream(cells).map(Table::text).collect(Collectors.joining(",")));
    }

    private static String text(Object cell) {
        if (cell instanceof Double number) {
            return number.isNaN() ? "" : String.format(Locale.ROOT, "%.1f", number);
        }
        return cell.toString();
    }

    private void append(String line) {
        System.out.println(line);
        lines.add(line);
        try {
            Files.write(file, lines);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file, e);
        }
    }
}
