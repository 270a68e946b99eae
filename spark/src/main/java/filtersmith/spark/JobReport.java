package filtersmith.spark;

import static filtersmith.cli.CommandSteps.oneLine;

import filtersmith.io.CsvTable;
import filtersmith.io.PageShape;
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
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** What the command's job says on the driver: a CSV table in the files' order, and messages. */
final class JobReport {
    private final ClusterFiles cluster;
    private final OutputStream out;
    private final PrintWriter err;

    JobReport(ClusterFiles cluster, OutputStream out, PrintWriter err) {
        this.cluster = cluster;
        this.out = out;
        this.err = err;
    }

    /** Returns whether every file was written. */
    boolean ofOutputs(JavaRDD<FileReport> reports) throws IOException {
        try (CsvTable table = new CsvTable(List.of("file", "output", "device", "error"))) {
            boolean allDone = fill(table, reports.collect().iterator(), "Wrote");
            table.writeTo(out);
            return allDone;
        }
    }

    /** The driver holds one task's rows at a time. */
    static Iterator<FileReport> inOrder(JavaRDD<FileReport> reports) {
        // The iterator alone would run one task after another.
        reports.persist(StorageLevel.MEMORY_AND_DISK()).count();
        return reports.toLocalIterator();
    }

    /** Returns whether every file was measured. It starts the work once nothing stands in the table's way. */
    boolean ofMeasurements(Supplier<Iterator<FileReport>> reports, List<String> columns, @Nullable Path output)
            throws IOException {
        Path file = output == null ? null : checked(output);
        List<String> all = Stream.of(List.of("file"), columns, List.of("device", "error"))
                .flatMap(List::stream)
                .toList();
        if (Set.copyOf(all).size() < all.size()) {
            throw new IllegalArgumentException(
                    "The table has columns device and error. Rename the kernel's accumulator.");
        }
        try (CsvTable table = new CsvTable(all);
                LocalFiles local = new LocalFiles(cluster)) {
            boolean allDone = fill(table, reports.get(), "Measured");
            if (file == null) {
                table.writeTo(out);
            } else {
                local.deliver(file, draft -> {
                    table.writeTo(draft);
                    return List.of();
                });
            }
            return allDone;
        }
    }

    void ofStore(Path input, Path store, RasterOutcome<PageShape> outcome) {
        outcome.notes().forEach(note -> err.println(oneLine("Note on " + input + ": " + note)));
        err.println(oneLine("Wrote " + store + ": " + outcome.result() + ". Its tasks ran:"));
        print(outcome.devices());
    }

    private void print(Map<String, Integer> devices) {
        devices.forEach((device, count) -> err.println(count + " on " + device));
    }

    /** The table is written last, so what would stop that is looked for first. */
    private Path checked(Path table) throws IOException {
        if (!table.getName().toLowerCase(Locale.ROOT).endsWith(".csv")) {
            throw new IllegalArgumentException("The output of measure is one table. Name a .csv file.");
        }
        cluster.createFolder(table.getParent());
        return table;
    }

    private boolean fill(CsvTable table, Iterator<FileReport> reports, String verb) throws IOException {
        Map<String, String> firstWithNote = new LinkedHashMap<>();
        Map<String, Integer> withNote = new HashMap<>();
        Map<String, Integer> devices = new TreeMap<>();
        int files = 0;
        int done = 0;
        for (; reports.hasNext(); files++) {
            FileReport report = reports.next();
            report.devices().forEach((device, tasks) -> devices.merge(device, tasks, Integer::sum));
            String names = report.devices().keySet().stream()
                    .map(label -> label.replaceFirst("(?s),.*", ""))
                    .distinct()
                    .collect(Collectors.joining(" "));
            String error = report.error();
            if (error == null) {
                done++;
            } else {
                err.println("filtersmith: "
                        + oneLine(
                                error.contains(new Path(report.path()).toUri().getPath())
                                        ? error
                                        : report.path() + ": " + error));
            }
            for (Map<String, Object> own :
                    error == null ? report.rows() : List.of(Map.<String, Object>of("error", oneLine(error)))) {
                Map<String, Object> row = new LinkedHashMap<>(own);
                row.putAll(Map.of("file", report.path(), "device", names));
                table.add(row);
            }
            for (String note : report.notes()) {
                firstWithNote.putIfAbsent(note, report.path());
                withNote.merge(note, 1, Integer::sum);
            }
        }
        firstWithNote.forEach((note, first) -> {
            int more = withNote.getOrDefault(note, 1) - 1;
            err.println(oneLine("Note on " + first + (more == 0 ? "" : " and " + more + " more") + ": " + note));
        });
        err.println(verb + " " + done + " of " + files + " files. They ran:");
        print(devices);
        return done == files;
    }
}
