package filtersmith.spark;

import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.Tensor;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ModelFrame;
import filtersmith.filters.ModelInput;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import filtersmith.io.PageReader;
import filtersmith.io.PageWriter;
import filtersmith.io.WriteOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Image files, filtered and measured by Spark's tasks. It is immutable.
 *
 * <pre>{@code
 * Dataset<Row> done = SparkImages.in(spark, "hdfs:///photos").write(GaussianFilter.of(2), "hdfs:///soft");
 * done.where("error is not null").show();
 * }</pre>
 *
 * <p>Each row begins with its file's {@code path}, and ends with the {@code device}, the {@code notes} and an {@code error}. A file
 * that fails has one row, with a sentence in {@code error} and no results; the others are done. Filters must be serializable, as
 * generated ones, chains and graphs are.
 */
public final class SparkImages {
    /** Makes rows of one page, on an executor. */
    @FunctionalInterface
    public interface PageRows extends Serializable {
        /** Returns any number of rows. The page is closed afterwards. */
        List<Row> of(Page page) throws IOException;
    }

    /** Reads the numbers of a measurement, on an executor. */
    @FunctionalInterface
    public interface ResultRow<R> extends Serializable {
        /** Returns the row of one page's result. */
        Row of(R result);
    }

    private interface FileRows extends Serializable {
        List<List<?>> of(Path file, PageReader reader, Device device, Consumer<String> notes) throws IOException;
    }

    private interface PageCells extends Serializable {
        List<List<?>> of(Page page, Consumer<String> notes) throws IOException;
    }

    private static final StructType TENSOR =
            new StructType().add("shape", createArrayType(LongType)).add("data", BinaryType);

    private final SparkSession spark;
    private final ClusterFiles cluster;
    private final TaskRunner runner;
    private final JavaRDD<String> paths;

    /** A path each, and perhaps the file's bytes. */
    private final JavaRDD<Row> files;

    private SparkImages(SparkSession spark, ClusterFiles cluster, JavaRDD<String> paths, JavaRDD<Row> files) {
        this.spark = spark;
        this.cluster = cluster;
        this.runner = TaskRunner.of(JavaSparkContext.fromSparkContext(spark.sparkContext()), TaskDevice.Rule.AUTO);
        this.paths = paths;
        this.files = files;
    }

    /** Takes the images of a folder or a pattern, such as {@code s3a://scans/2024-??/*.tif}, or one file. */
    public static SparkImages in(SparkSession spark, String path) throws IOException {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        ClusterFiles cluster = ClusterFiles.of(context);
        JavaRDD<String> paths = FileListing.of(cluster, cluster.qualified(path)).spread(context);
        return new SparkImages(spark, cluster, paths, paths.map(each -> RowFactory.create(each)));
    }

    /**
     * Takes the files of a column {@code path}, or of the only column. If there is a column {@code content}, as from Spark's
     * {@code binaryFile} source, its bytes stand for the file. Each partition becomes a task.
     */
    public static SparkImages of(Dataset<?> files) {
        List<String> columns = List.of(files.columns());
        String path = columns.size() == 1 ? columns.get(0) : "path";
        if (!columns.contains(path) || !files.schema().apply(path).dataType().equals(StringType)) {
            throw new IllegalArgumentException("The files need a text column named path, but have "
                    + files.schema().simpleString() + ".");
        }
        SparkSession spark = files.sparkSession();
        Dataset<Row> names = files.select(path);
        boolean hasContent = columns.contains("content")
                && files.schema().apply("content").dataType().equals(BinaryType);
        return new SparkImages(
                spark,
                ClusterFiles.of(JavaSparkContext.fromSparkContext(spark.sparkContext())),
                names.javaRDD().filter(row -> !row.isNullAt(0)).map(row -> row.getString(0)),
                (hasContent ? files.select(path, "content") : names).javaRDD());
    }

    /** Writes each file, filtered, under its own name into a folder. See {@link #write(ImageFilter, String, WriteOptions)}. */
    public Dataset<Row> write(ImageFilter filter, String folder) throws IOException {
        return write(filter, folder, WriteOptions.DEFAULT);
    }

    /**
     * Filters each file as {@link PageFilter} does, and writes it into a folder, whole or not at all. Unlike the other methods, it
     * runs at once.
     *
     * @return a row for each file, with its {@code output}
     */
    public Dataset<Row> write(ImageFilter filter, String folder, WriteOptions options) throws IOException {
        ClusterFiles shared = cluster;
        OutputFolder outputs = OutputFolder.create(cluster, cluster.qualified(folder), options.format(), paths);
        StructType columns = new StructType().add("output", StringType);
        JavaRDD<Row> done = eachFile(columns, (file, reader, device, notes) -> {
                    Path output = outputs.claim(file);
                    try (LocalFiles local = new LocalFiles(shared)) {
                        local.deliver(output, to -> copy(reader, device, filter, PageWriter.create(to, options), notes))
                                .forEach(notes);
                    }
                    return List.of(List.of(output.toString()));
                })
                .persist(StorageLevel.MEMORY_AND_DISK());
        done.count();
        return spark.createDataFrame(done, framed(columns));
    }

    /** Gives a row for each file, with the filtered file as {@code content}, in the format that the options name. */
    public Dataset<Row> images(ImageFilter filter, WriteOptions options) {
        if (options.format().isEmpty()) {
            throw new IllegalArgumentException("A row has no file name. Use WriteOptions.of(format).");
        }
        return table(new StructType().add("content", BinaryType), (file, reader, device, notes) -> {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            copy(reader, device, filter, PageWriter.create(content, options), notes)
                    .forEach(notes);
            return List.of(List.of(content.toByteArray()));
        });
    }

    /** Gives a row for each {@code page}, with its result as a tensor of one item: its {@code shape}, and little-endian {@code data}. */
    public Dataset<Row> tensors(ImageFilter filter, Tensor.Type type, Tensor.Order order) {
        return eachPage(TENSOR, (page, notes) -> {
            try (Page result = PageFilter.of(filter).withIndependentCalls().apply(page, notes)) {
                Image image = result.image();
                if (image.type() != type.results()) {
                    throw new IllegalArgumentException("A " + type + " tensor takes "
                            + type.results().label() + " results, but this is a " + image
                            + ". End the filter in ConvertTo" + type.results().label() + "Filter.");
                }
                try (Tensor tensor =
                        Tensor.allocate(type, order, 1, image.layout().channels(), image.size(), image.device())) {
                    // Only a kernel stores into a tensor. Adding -0 changes no float.
                    tensor.store(
                            0,
                            type.results() == PixelType.U8
                                    ? ConvertTo8uFilter.of(1, 0)
                                    : ConvertTo32fFilter.of(1, -0.0),
                            image);
                    return cellsOf(tensor);
                }
            }
        });
    }

    /** Does the same with a neural network's input, of three channels. */
    public Dataset<Row> tensors(ModelInput input, Tensor.Type type, Tensor.Order order) {
        return eachPage(TENSOR, (page, notes) -> {
            try (Tensor tensor = Tensor.allocate(
                    type, order, 1, 3, input.size(), page.image().device())) {
                input.store(List.of(ModelFrame.of(page.image())), tensor);
                return cellsOf(tensor);
            }
        });
    }

    /** Gives a row of these columns for each {@code page}, from what a graph measures of its image. */
    public <R> Dataset<Row> measure(Graph<Image, R> graph, StructType columns, ResultRow<? super R> row) {
        return rows(columns, page -> {
            R result = graph.apply(page.image());
            try {
                return List.of(row.of(result));
            } finally {
                release(result);
            }
        });
    }

    /** Gives any rows of these columns for each {@code page}, which counts from 1. The method closes the images that it makes. */
    public Dataset<Row> rows(StructType columns, PageRows rows) {
        int width = columns.size();
        return eachPage(columns, (page, notes) -> {
            List<List<?>> all = new ArrayList<>();
            for (Row row : rows.of(page)) {
                if (row.size() != width) {
                    throw new IllegalArgumentException(
                            "A row has " + row.size() + " cells, for " + width + " columns.");
                }
                all.add(IntStream.range(0, width).mapToObj(row::get).toList());
            }
            return all;
        });
    }

    private Dataset<Row> eachPage(StructType columns, PageCells cells) {
        StructType numbered = joined(new StructType().add("page", IntegerType), columns);
        return table(numbered, (file, reader, device, notes) -> {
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

    private Dataset<Row> table(StructType columns, FileRows rows) {
        return spark.createDataFrame(eachFile(columns, rows), framed(columns));
    }

    private JavaRDD<Row> eachFile(StructType columns, FileRows rows) {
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

    private static List<String> copy(
            PageReader reader, Device device, ImageFilter filter, PageWriter writer, Consumer<String> notes)
            throws IOException {
        try (writer) {
            for (int index = 0; index < reader.count(); index++) {
                try (Page page = reader.read(index, device);
                        Page result =
                                PageFilter.of(filter).withIndependentCalls().apply(page, notes)) {
                    writer.write(result);
                }
            }
            return writer.commit();
        }
    }

    private static List<List<?>> cellsOf(Tensor tensor) {
        byte[] data = new byte[Math.toIntExact(tensor.bytes())];
        tensor.copyTo(ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN));
        return List.of(List.of(tensor.shape(), data));
    }

    /** The device outlives the task. Images within a record are left to the garbage collector. */
    private static void release(Object result) {
        try {
            if (result instanceof AutoCloseable held) {
                held.close();
            }
        } catch (Exception problem) {
            throw new IllegalStateException("The graph's result cannot be closed.", problem);
        }
    }
}
