package filtersmith.spark;

import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Tensor;
import filtersmith.filters.ModelInput;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import filtersmith.io.PageReader;
import filtersmith.io.PageWriter;
import filtersmith.io.WriteOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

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

    private final JavaRDD<String> paths;
    private final FileTable table;

    private SparkImages(SparkSession spark, ClusterFiles cluster, JavaRDD<String> paths, JavaRDD<Row> files) {
        TaskRunner runner =
                TaskRunner.of(JavaSparkContext.fromSparkContext(spark.sparkContext()), TaskDevice.Rule.AUTO);
        this.paths = paths;
        this.table = new FileTable(spark, cluster, runner, files);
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
        ClusterFiles cluster = table.cluster();
        OutputFolder outputs = OutputFolder.create(cluster, cluster.qualified(folder), options.format(), paths);
        return table.eachFileNow(new StructType().add("output", StringType), (file, reader, device, notes) -> {
            Path output = outputs.claim(file);
            try (LocalFiles local = new LocalFiles(cluster)) {
                local.deliver(output, to -> copy(reader, device, filter, PageWriter.create(to, options), notes))
                        .forEach(notes);
            }
            return List.of(List.of(output.toString()));
        });
    }

    /** Gives a row for each file, with the filtered file as {@code content}, in the format that the options name. */
    public Dataset<Row> images(ImageFilter filter, WriteOptions options) {
        if (options.format().isEmpty()) {
            throw new IllegalArgumentException("A row has no file name. Use WriteOptions.of(format).");
        }
        return table.eachFile(new StructType().add("content", BinaryType), (file, reader, device, notes) -> {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            copy(reader, device, filter, PageWriter.create(content, options), notes)
                    .forEach(notes);
            return List.of(List.of(content.toByteArray()));
        });
    }

    /** Gives a row for each {@code page}, with its result as a tensor of one item: its {@code shape}, and little-endian {@code data}. */
    public Dataset<Row> tensors(ImageFilter filter, Tensor.Type type, Tensor.Order order) {
        return table.eachPage(
                PageTensors.COLUMNS, (page, notes) -> new PageTensors(type, order).of(page, filter, notes));
    }

    /** Does the same with a neural network's input, of three channels. */
    public Dataset<Row> tensors(ModelInput input, Tensor.Type type, Tensor.Order order) {
        return table.eachPage(PageTensors.COLUMNS, (page, notes) -> new PageTensors(type, order).of(page, input));
    }

    /** Gives a row of these columns for each {@code page}, from what a graph measures of its image. */
    public <R> Dataset<Row> measure(Graph<Image, R> graph, StructType columns, ResultRow<? super R> row) {
        return rows(columns, page -> {
            R result = graph.apply(onlyImage(page));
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
        return table.eachPage(columns, (page, notes) -> {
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

    static Image onlyImage(Page page) {
        if (page.images().size() > 1) {
            throw new IllegalArgumentException("The page's bands make "
                    + page.images().size() + " images, and this call takes one. Use rows, which gets the whole page.");
        }
        return page.image();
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
