package filtersmith.spark;

import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import filtersmith.Device;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table of what tasks find in files. Each row begins with the path, and ends with the device, the notes and an error.
 *
 * @param files a path each, and perhaps the file's bytes
 */
record FileTable(SparkSession spark, ClusterFiles cluster, TaskRunner runner, JavaRDD<Row> files) {
    interface FileRows extends Serializable {
        List<List<?>> of(Path file, PageReader reader, Device device, Consumer<String> notes) throws IOException;
    }

    interface PageCells extends Serializable {
        List<List<?>> of(Page page, Consumer<String> notes) throws IOException;
    }

    Dataset<Row> eachPage(StructType columns, PageCells cells) {
        StructType numbered = joined(new StructType().add("page", IntegerType), columns);
        return eachFile(numbered, (file, reader, device, notes) -> {
            List<List<?>> rows = new ArrayList<>();
            for (int index = 0; index < reader.count(); index++) {
                try (Page page = reader.read(index, device)) {
                    for (List<?> own : cells.of(page, notes)) {
                        rows.add(Stream.concat(Stream.of(index + 1), own.stream())
                                .toList());
                    }
                }
            }
            return rows;
        });
    }

    Dataset<Row> eachFile(StructType columns, FileRows rows) {
        return spark.createDataFrame(tasks(columns, rows), framed(columns));
    }

    /** Runs the tasks at once, and keeps their rows, so that reading the table does not run them again. */
    Dataset<Row> eachFileNow(StructType columns, FileRows rows) {
        JavaRDD<Row> done = tasks(columns, rows).persist(StorageLevel.MEMORY_AND_DISK());
        done.count();
        return spark.createDataFrame(done, framed(columns));
    }

    private JavaRDD<Row> tasks(StructType columns, FileRows rows) {
        ClusterFiles shared = cluster;
        TaskRunner tasks = runner;
        List<Object> blank = Collections.nCopies(columns.size(), null);
        return files.flatMap(file -> tasks.onFile(
                        device -> rowsOf(file, shared, device, rows),
                        (device, error) -> List.of(row(file, blank, device, Set.of(), error)))
                .iterator());
    }

    private static List<Row> rowsOf(Row file, ClusterFiles cluster, TaskDevice device, FileRows rows)
            throws IOException {
        if (file.isNullAt(0)) {
            throw new IllegalArgumentException("The path is null.");
        }
        Path path = cluster.qualified(file.getString(0));
        Set<String> notes = new LinkedHashSet<>();
        try (PageReader reader = file.size() > 1 && !file.isNullAt(1)
                ? PageReader.open(new ByteArrayInputStream((byte[]) file.get(1)))
                : cluster.open(path)) {
            List<List<?>> cells = rows.of(path, reader, device.device(), notes::add);
            notes.addAll(reader.notes());
            return cells.stream()
                    .map(own -> row(file, own, device, notes, null))
                    .toList();
        }
    }

    private static Row row(Row file, List<?> cells, TaskDevice device, Set<String> notes, @Nullable String error) {
        List<@Nullable Object> all = new ArrayList<>();
        all.add(file.get(0));
        all.addAll(cells);
        Collections.addAll(all, device.label(), notes.toArray(String[]::new), error);
        return RowFactory.create(all.toArray());
    }

    private static StructType framed(StructType columns) {
        StructType last = new StructType()
                .add("device", StringType)
                .add("notes", createArrayType(StringType))
                .add("error", StringType);
        return joined(joined(new StructType().add("path", StringType), columns), last);
    }

    /** Any cell may be null, as those of a bad file are. */
    private static StructType joined(StructType first, StructType second) {
        StructType all = first;
        for (StructField field : second.fields()) {
            if (Arrays.stream(first.fieldNames()).anyMatch(field.name()::equalsIgnoreCase)) {
                throw new IllegalArgumentException(
                        "There would be two columns named " + field.name() + ". Give yours another name.");
            }
            all = all.add(field.name(), field.dataType(), true, field.metadata());
        }
        return all;
    }
}
