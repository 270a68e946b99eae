package filtersmith.io;

import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.files.OutputFile;
import filtersmith.io.internal.files.Spool;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table of results, which is written whole once it is complete. Until then its rows wait in a temporary file. The CSV is
 * UTF-8, its numbers read back exactly in any locale, and a spreadsheet runs none of its texts. It is for one thread.
 */
public final class CsvTable implements Closeable {
    private static final Pattern FORMULA =
            Pattern.compile("[\\s\\p{Z}\\p{C}]*[=+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20]|[\\t\\r\\n]");

    /** Spreadsheets split at semicolons in some locales. */
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]|^ | $");

    private static final double EXACT_WHOLE = 0x1p53;

    private final Set<String> columns;
    private final Spool rows = new Spool();

    /** Begins a table with the columns that it has even if it gets no row. */
    public CsvTable(List<String> columns) throws IOException {
        this.columns = new LinkedHashSet<>(columns);
    }

    /** Adds a row of numbers and texts by their columns. A new column goes to the right, and is empty in the other rows. */
    public void add(Map<String, ?> row) throws IOException {
        columns.addAll(row.keySet());
        rows.add(columns.stream().map(column -> cell(row.get(column))).toList());
    }

    /** Puts the rows so far beyond the reach of {@link #revert}. */
    public void keep() throws IOException {
        rows.keep();
    }

    /** Takes back the rows since {@link #keep}, such as those of a file that turns out to be damaged. */
    public void revert() throws IOException {
        rows.revert();
    }

    /** Writes a file, which appears whole or not at all. */
    public void writeTo(Path file) throws IOException {
        FileProblem.run(() -> writeTo(OutputFile.open(file)));
    }

    /** Writes to a stream, which the caller closes. */
    public void writeTo(OutputStream out) throws IOException {
        writeTo(OutputFile.of(out));
    }

    private void writeTo(OutputFile file) throws IOException {
        try (file) {
            Spool.Sink line = cells -> file.stream()
                    .write((String.join(",", cells) + ",".repeat(columns.size() - cells.size()) + "\n")
                            .getBytes(StandardCharsets.UTF_8));
            line.accept(columns.stream().map(CsvTable::cell).toList());
            rows.replay(line);
            file.commit();
        }
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            return number(((Number) value).doubleValue());
        }
        if (value == null || value instanceof Number) {
            return Objects.toString(value, "");
        }
        String text = (FORMULA.matcher(value.toString()).lookingAt() ? "'" : "") + value;
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    /** Returns the text of a number in a table: a whole one has no point. */
    public static String number(double value) {
        boolean isWhole = Math.abs(value) <= EXACT_WHOLE && Double.compare((double) (long) value, value) == 0;
        return isWhole ? Long.toString((long) value) : Double.toString(value);
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
