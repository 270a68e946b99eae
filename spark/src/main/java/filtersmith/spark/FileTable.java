package filtersmith.spark;

import filtersmith.io.CsvTable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Runs the tasks of many files, and reports on the driver: a CSV table in the files' order, and messages. */
final class FileTable {
    private final Cluster cluster;
    private final OutputStream out;
    private final PrintWriter err;
    private final Map<String, Integer> devices = new TreeMap<>();

    FileTable(Cluster cluster, OutputStream out, PrintWriter err) {
        this.cluster = cluster;
        this.out = out;
        this.err = err;
    }

    /** Returns whether every file was written. */
    boolean ofOutputs(JavaRDD<FileTasks.Report> reports) throws IOException {
        try (CsvTable table = new CsvTable(List.of("file", "output", "device", "error"))) {
            boolean allDone = fill(table, reports.collect().iterator(), "Wrote");
            table.writeTo(out);
            return allDone;
        }
    }

    /** Returns whether every file was measured. The driver holds one task's rows at a time. */
    boolean ofMeasurements(JavaRDD<FileTasks.Report> reports, List<String> columns, @Nullable String output)
            throws IOException {
        Path file = output == null ? null : checked(cluster.qualified(output));
        List<String> all = Stream.of(List.of("file"), columns, List.of("device", "error"))
                .flatMap(List::stream)
                .toList();
        if (Set.copyOf(all).size() < all.size()) {
            throw new IllegalArgumentException(
                    "The table has columns device and error. Rename the kernel's accumulator.");
        }
        reports.persist(StorageLevel.MEMORY_AND_DISK());
        try (CsvTable table = new CsvTable(all);
                LocalFiles local = new LocalFiles(cluster)) {
            // The iterator alone would run one task after another.
            reports.count();
            boolean allDone = fill(table, reports.toLocalIterator(), "Measured");
            if (file == null) {
                table.writeTo(out);
            } else {
                local.deliver(file, draft -> {
                    table.writeTo(draft);
                    return List.of();
                });
            }
            return allDone;
        } finally {
            reports.unpersist(false);
        }
    }

    /** Returns how many files each device took. */
    Map<String, Integer> devices() {
        return devices;
    }

    /** The table is written last, so what would stop that is looked for first. */
    private Path checked(Path table) throws IOException {
        if (!table.getName().toLowerCase(Locale.ROOT).endsWith(".csv")) {
            throw new IllegalArgumentException("The output of measure is one table. Name a .csv file.");
        }
        if (!cluster.filesOf(table).mkdirs(table.getParent())) {
            throw new IOException("The folder " + table.getParent() + " cannot be created.");
        }
        return table;
    }

    private boolean fill(CsvTable table, Iterator<FileTasks.Report> reports, String verb) throws IOException {
        Map<String, String> firstWithNote = new LinkedHashMap<>();
        Map<String, Integer> withNote = new HashMap<>();
        int files = 0;
        int done = 0;
        for (; reports.hasNext(); files++) {
            FileTasks.Report report = reports.next();
            devices.merge(report.device(), 1, Integer::sum);
            String error = report.error();
            if (error == null) {
                done++;
            } else {
                err.println("filtersmith: "
                        + line(
                                error.contains(new Path(report.path()).toUri().getPath())
                                        ? error
                                        : report.path() + ": " + error));
            }
            for (Map<String, Object> own :
                    error == null ? report.rows() : List.of(Map.<String, Object>of("error", line(error)))) {
                Map<String, Object> row = new LinkedHashMap<>(own);
                row.putAll(
                        Map.of("file", report.path(), "device", report.device().replaceFirst("(?s),.*", "")));
                table.add(row);
            }
            for (String note : report.notes()) {
                firstWithNote.putIfAbsent(note, report.path());
                withNote.merge(note, 1, Integer::sum);
            }
        }
        firstWithNote.forEach((note, first) -> {
            int more = withNote.getOrDefault(note, 1) - 1;
            err.println(line("Note on " + first + (more == 0 ? "" : " and " + more + " more") + ": " + note));
        });
        err.println(verb + " " + done + " of " + files + " files. They ran:");
        return done == files;
    }

    /** Control characters from a damaged file must not reach a terminal. */
    static String line(String message) {
        return message.strip().replaceAll("\\s*\\R\\s*", " ").replaceAll("\\p{Cc}", "?");
    }
}
